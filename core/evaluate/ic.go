// Package evaluate measures factors against later returns, and classifiers against labels.
package evaluate

import (
	"math"
	"runtime"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"tidings/core/factor"
	"tidings/core/market"
)

// RankIC returns each date's Spearman correlation between values and forward,
// over the stocks that have both, and the number of those stocks. A date with
// fewer than minStocks, or on which either side is constant, is NaN.
func RankIC(values, forward market.Panel, minStocks int) (ic market.Series, pairs []int) {
	ic = market.Series{Dates: values.Dates, Values: make([]float64, len(values.Dates))}
	pairs = make([]int, len(values.Dates))
	eachRow(len(values.Dates), func(t int) {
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

// eachRow calls work for rows 0 to n-1, on all cores.
func eachRow(n int, work func(t int)) {
	var workers sync.WaitGroup
	stride := runtime.GOMAXPROCS(0)
	for first := range stride {
		workers.Go(func() {
			for t := first; t < n; t += stride {
				work(t)
			}
		})
	}
	workers.Wait()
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
	summary.Mean, summary.Deviation, summary.PositiveShare = Number(mean), Number(deviation), Number(float64(positive)/float64(len(ics)))
	if deviation > 1e-12 {
		summary.IR = Number(mean / deviation)
		if len(ics) > 2*lags { // with fewer, the overlap leaves nothing to estimate the error from
			summary.T = Number(NeweyWestT(ics, lags))
		}
	}
	return summary
}

// lagsFor returns the Newey-West lags when each day's return enters so many ICs
// in a row. The Bartlett weights fade, so lags that only just span the overlap
// would miss a third of the variance and overstate t by a fifth.
func lagsFor(overlap int) int { return 2 * (overlap - 1) }

// NeweyWestT returns the mean of x over its standard error, allowing for
// autocorrelation up to lags with Bartlett weights 1 - lag/(lags+1).
func NeweyWestT(x []float64, lags int) float64 {
	mean := stat.Mean(x, nil)
	centred := slices.Clone(x)
	floats.AddConst(-mean, centred)
	variance := floats.Dot(centred, centred)
	for lag := 1; lag <= lags && lag < len(x); lag++ {
		variance += 2 * (1 - float64(lag)/float64(lags+1)) * floats.Dot(centred[lag:], centred[:len(x)-lag])
	}
	return mean * float64(len(x)) / math.Sqrt(variance)
}

// Number returns a pointer to v, or nil if v is not finite, so that no NaN is ever shown.
func Number(v float64) *float64 {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return nil
	}
	return &v
}
