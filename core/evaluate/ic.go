package evaluate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"tidings/core/econ"
	"tidings/core/factor"
)

// ordered is one date's values by stock, and some of the stocks in their order.
type ordered struct {
	values []float64
	order  []int32
}

// among returns o without the stocks that have no value in other.
func (o ordered) among(other []float64, buffer *[]int32) ordered {
	order, n := sized(buffer, len(o.order)), 0
	for _, stock := range o.order {
		if order[n] = stock; !math.IsNaN(other[stock]) {
			n++
		}
	}
	return ordered{o.values, order[:n]}
}

// spearman computes rank correlations. It keeps its memory between calls.
type spearman struct {
	x, y, sizes, correlations []float64
	moments                   [][3]float64
	oneGroup                  []int32
}

// of returns the rank correlation of two orders of the same stocks. It is NaN
// for fewer than minStocks, and where either side is constant.
func (s *spearman) of(a, b ordered, minStocks int) float64 {
	return s.within(a, b, sized(&s.oneGroup, len(a.values)), 1, minStocks)[0]
}

// within is like of, for each of count groups. The result lasts until the next call.
func (s *spearman) within(a, b ordered, groups []int32, count, minStocks int) []float64 {
	x, y, sizes, moments := sized(&s.x, len(a.values)), sized(&s.y, len(a.values)), sized(&s.sizes, count), sized(&s.moments, count)
	factor.RankWithin(x, a.values, a.order, groups, sizes)
	factor.RankWithin(y, b.values, b.order, groups, sizes)
	clear(moments)
	for _, stock := range a.order {
		m, x, y := &moments[groups[stock]], x[stock], y[stock]
		m[0], m[1], m[2] = m[0]+x*y, m[1]+x*x, m[2]+y*y
	}
	correlations := sized(&s.correlations, count)
	for g, n := range sizes {
		m, centre := moments[g], n*(n+1)*(n+1)/4 // ranks are halves, so these sums are exact
		if correlations[g] = (m[0] - centre) / math.Sqrt((m[1]-centre)*(m[2]-centre)); n < float64(minStocks) {
			correlations[g] = math.NaN()
		}
	}
	return correlations
}

// Summary sums up a figure that each date has, such as an IC. What cannot be computed is nil.
type Summary struct {
	Days          int      `json:"days"`
	Mean          *float64 `json:"mean"`
	Deviation     *float64 `json:"deviation"`
	IR            *float64 `json:"ir" doc:"Mean over sample deviation, not annualised"`
	T             *float64 `json:"t" doc:"Newey-West"`
	PositiveShare *float64 `json:"positive_share"`
}

// summarise sums up the dates that are not missing, when each day's return enters so many dates in a row.
func summarise(series []float64, overlap int) Summary {
	terms, lags := slices.DeleteFunc(slices.Clone(series), math.IsNaN), econ.LagsFor(overlap)
	summary := Summary{Days: len(terms)}
	if len(terms) == 0 {
		return summary
	}
	mean, deviation := stat.MeanStdDev(terms, nil)
	positive := floats.Count(func(v float64) bool { return v > 0 }, terms)
	summary.Mean, summary.Deviation, summary.PositiveShare = econ.Number(mean), econ.Number(deviation), econ.Number(float64(positive)/float64(len(terms)))
	if deviation > 1e-12*math.Abs(mean) {
		summary.IR = econ.Number(mean / deviation)
		if len(terms) > 2*lags { // with fewer, the overlap leaves nothing to estimate the error from
			summary.T = econ.Number(econ.NeweyWestT(terms, lags))
		}
	}
	return summary
}

func mean(series []float64) *float64 { return summarise(series, 1).Mean }

func missing(length int) []float64 { return slices.Repeat([]float64{math.NaN()}, length) }
