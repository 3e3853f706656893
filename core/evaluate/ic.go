// Package evaluate measures factors against later returns, and classifiers against labels.
package evaluate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"tidings/core/econ"
	"tidings/core/factor"
	"tidings/core/market"
)

// RankIC returns each date's Spearman correlation between values and forward,
// over the stocks that have both, and the number of those stocks. A date with
// fewer than minStocks, or on which either side is constant, is NaN.
func RankIC(values, forward market.Panel, minStocks int) (ic market.Series, pairs []int) {
	ic = market.Series{Dates: values.Dates, Values: make([]float64, len(values.Dates))}
	pairs = make([]int, len(values.Dates))
	market.EachRow(0, len(values.Dates), func(_ *struct{}, t int) {
		x, y := make([]float64, 0, len(values.Tickers)), make([]float64, 0, len(values.Tickers))
		returns := forward.Row(t)
		for stock, v := range values.Row(t) {
			if !math.IsNaN(v) && !math.IsNaN(returns[stock]) {
				x, y = append(x, v), append(y, returns[stock])
			}
		}
		if pairs[t], ic.Values[t] = len(x), math.NaN(); len(x) >= max(minStocks, 2) {
			ic.Values[t] = stat.Correlation(factor.Ranks(x), factor.Ranks(y), nil)
		}
	})
	return ic, pairs
}

// ICSummary sums up a series of ICs. What cannot be computed is nil.
type ICSummary struct {
	Days          int      `json:"days"`
	Mean          *float64 `json:"mean"`
	Deviation     *float64 `json:"deviation"`
	IR            *float64 `json:"ir" doc:"Mean over sample deviation, not annualised"`
	T             *float64 `json:"t" doc:"Newey-West"`
	PositiveShare *float64 `json:"positive_share"`
}

// SummariseIC sums up the dates that have an IC. lags is for the Newey-West t.
func SummariseIC(series []float64, lags int) ICSummary {
	ics := slices.DeleteFunc(slices.Clone(series), math.IsNaN)
	summary := ICSummary{Days: len(ics)}
	if len(ics) == 0 {
		return summary
	}
	mean, deviation := stat.MeanStdDev(ics, nil)
	positive := floats.Count(func(ic float64) bool { return ic > 0 }, ics)
	summary.Mean, summary.Deviation, summary.PositiveShare = econ.Number(mean), econ.Number(deviation), econ.Number(float64(positive)/float64(len(ics)))
	if deviation > 1e-12 {
		summary.IR = econ.Number(mean / deviation)
		if len(ics) > 2*lags { // with fewer, the overlap leaves nothing to estimate the error from
			summary.T = econ.Number(econ.NeweyWestT(ics, lags))
		}
	}
	return summary
}
