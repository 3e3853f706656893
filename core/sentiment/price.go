package sentiment

import (
	"math"

	"tidings/core/market"
)

// Price is what an index is set against.
type Price struct {
	Name, Definition string
	market.Series
}

// OwnPrice returns a subject's adjusted closes on the days that it traded. For the
// Market it compounds, from 100, the mean daily return of the stocks that traded.
func OwnPrice(prices *market.Prices, subject string) (Price, error) {
	closes, err := prices.Execute(market.SameClose)
	if err != nil {
		return Price{}, err
	}
	levels := market.Series{Dates: prices.Dates, Values: make([]float64, len(prices.Dates))}
	market.Blank(levels.Values)
	if subject != Market {
		stock := market.Find(prices.Tickers, subject)
		for t := range levels.Values {
			if stock >= 0 && closes.Tradable(t, stock) {
				levels.Values[t] = closes.Price.Get(t, stock)
			}
		}
		return Price{"price", "the close of " + subject + ", adjusted where the prices allow", levels}, nil
	}
	level := 100.0
	levels.Values[0] = level
	for t := 1; t < len(prices.Dates); t++ {
		var total, count float64
		for stock := range prices.Tickers {
			if growth := closes.Price.Get(t, stock) / closes.Price.Get(t-1, stock); closes.Tradable(t, stock) && !math.IsNaN(growth) {
				total, count = total+growth, count+1
			}
		}
		if count > 0 {
			level *= total / count
			levels.Values[t] = level
		}
	}
	return Price{"price", "all the workspace's securities in equal weights, rebalanced daily", levels}, nil
}
