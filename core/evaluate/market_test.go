package evaluate_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"tidings/core/evaluate"
	"tidings/core/market"
)

// randomMarket has weekday closes from Monday 4 January 2021 that move by 2% a day, and a factor of noise.
func randomMarket(seed uint64, stocks, days int) (*fixture, *rand.Rand) {
	random := rand.New(rand.NewPCG(seed, 1))
	f := &fixture{prices: &market.Prices{Market: market.US}, options: evaluate.Options{Horizon: 1, MinStocks: 5}}
	for stock := range stocks {
		f.prices.Tickers = append(f.prices.Tickers, fmt.Sprintf("S%04d", stock))
	}
	for day := range days {
		f.prices.Dates = append(f.prices.Dates, market.NewDate(2021, 1, 4+day/5*7+day%5))
	}
	closes := f.panel(func(int, int) float64 { return 10 })
	for cell := stocks; cell < len(closes.Values); cell++ {
		closes.Values[cell] = closes.Values[cell-stocks] * math.Exp(0.02*random.NormFloat64())
	}
	f.prices.Fields[market.Close], f.values = closes, f.panel(func(int, int) float64 { return random.NormFloat64() })
	return f, random
}

func (f *fixture) panel(value func(t, stock int) float64) market.Panel {
	panel := market.NewPanel(f.prices.Dates, f.prices.Tickers)
	for t := range panel.Dates {
		for stock := range panel.Tickers {
			panel.Row(t)[stock] = value(t, stock)
		}
	}
	return panel
}

// gain returns a stock's return between two closes, or 0 past the data.
func (f *fixture) gain(stock, from, to int) float64 {
	if closes := f.prices.Fields[market.Close]; from >= 0 && to < len(closes.Dates) {
		return closes.Get(to, stock)/closes.Get(from, stock) - 1
	}
	return 0
}

func clone(p market.Panel) market.Panel {
	p.Values = slices.Clone(p.Values)
	return p
}
