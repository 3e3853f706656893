package factor

import (
	"errors"
	"math"

	"tidings/core/market"
)

// The control factors, which need no model. Each uses nothing after its date's close.
const (
	Reversal  = "reversal"
	Momentum  = "momentum"
	Size      = "size"
	Turnover  = "turnover"
	NewsCount = "news-count"
)

// Controls lists the control factors.
func Controls() []string { return []string{Reversal, Momentum, Size, Turnover, NewsCount} }

const (
	tradingMonth, tradingYear = 21, 252
	newsDays                  = 30
)

// Define says what a control factor is.
func Define(control string) string {
	return map[string]string{
		Reversal:  "minus the return of the last 21 trading days",
		Momentum:  "the return from 252 to 21 trading days ago",
		Size:      "log market value",
		Turnover:  "log of the mean value traded over float market value, in the last 21 trading days",
		NewsCount: "log of one plus the number of texts in the last 30 days",
	}[control]
}

// PriceControl computes a control factor other than NewsCount, for the stocks that trade on each day.
func PriceControl(control string, prices *market.Prices, universe *market.Universe) (market.Panel, error) {
	has := func(f market.Field) bool { return prices.Fields[f].Values != nil }
	var value func(t, stock int) float64
	history := 0
	switch {
	case control == Reversal || control == Momentum:
		closes, err := prices.Execute(market.SameClose)
		if err != nil {
			return market.Panel{}, err
		}
		price := closes.Price.Get
		history, value = tradingMonth, func(t, stock int) float64 { return 1 - price(t, stock)/price(t-tradingMonth, stock) }
		if control == Momentum {
			history, value = tradingYear, func(t, stock int) float64 { return price(t-tradingMonth, stock)/price(t-tradingYear, stock) - 1 }
		}
	case !universe.HasSizes:
		return market.Panel{}, errors.New("it needs float_cap or total_cap in the prices")
	case control == Size:
		value = universe.Size
	case !has(market.Amount) && !has(market.Volume):
		return market.Panel{}, errors.New("it needs amount or volume in the prices")
	default:
		daily := onTradingDays(prices, 0, func(t, stock int) float64 {
			if has(market.Amount) {
				return prices.Fields[market.Amount].Get(t, stock) / universe.FloatCap(t, stock)
			}
			return prices.Fields[market.Volume].Get(t, stock) * prices.Fields[market.Close].Get(t, stock) / universe.FloatCap(t, stock)
		})
		history, value = tradingMonth-1, func(t, stock int) float64 {
			var sum, days float64
			for day := t - tradingMonth + 1; day <= t; day++ {
				if share := daily.Get(day, stock); share > 0 {
					sum, days = sum+share, days+1
				}
			}
			return math.Log(sum / days)
		}
	}
	if history >= len(prices.Dates) {
		return market.Panel{}, errors.New("it needs a longer history of prices, being " + Define(control))
	}
	return onTradingDays(prices, history, value), nil
}

func onTradingDays(prices *market.Prices, first int, value func(t, stock int) float64) market.Panel {
	panel := market.NewPanel(prices.Dates, prices.Tickers)
	market.EachRow(first, len(prices.Dates), func(_ *struct{}, t int) {
		for stock := range prices.Tickers {
			if prices.Traded(t, stock) {
				panel.Row(t)[stock] = value(t, stock)
			}
		}
	})
	return panel
}

// CountNews computes NewsCount from an event for each text. From the first text
// until the last has aged out, a stock without news has the value 0.
func CountNews(events []Event, prices *market.Prices) market.Panel {
	counts := accumulate(events, prices.Fields[market.Close], newsDays, func(Event, int) float64 { return 1 })
	first, end := counts.Span(1)
	return onTradingDays(prices, first, func(t, stock int) float64 {
		switch count := counts.Get(t, stock); {
		case t >= end:
			return math.NaN()
		case count > 0:
			return math.Log1p(count)
		}
		return 0
	})
}
