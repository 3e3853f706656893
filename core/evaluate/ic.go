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
	x, y   []float64
	groups [][2][]int32
}

// of returns the rank correlation of two orders of the same stocks. It is NaN
// for fewer than minStocks, and where either side is constant.
func (s *spearman) of(a, b ordered, minStocks int) float64 {
	y := sized(&s.y, len(a.values))
	return s.ofRanked(a, y, factor.WriteRanks(y, b.values, b.order), minStocks)
}

// ofRanked is like of, for a second side that has been through factor.WriteRanks.
func (s *spearman) ofRanked(a ordered, y []float64, yy float64, minStocks int) float64 {
	if len(a.order) < minStocks {
		return math.NaN()
	}
	x := sized(&s.x, len(a.values))
	xx, xy := factor.WriteRanks(x, a.values, a.order), 0.0
	for _, stock := range a.order {
		xy += x[stock] * y[stock]
	}
	return rankCorrelation(len(a.order), xx, yy, xy)
}

// rankCorrelation takes each side's squared distances from the mean rank, and the
// sum of the ranks' products. Ranks are halves, so that sum is exact.
func rankCorrelation(count int, xx, yy, products float64) float64 {
	n := float64(count)
	return (products - n*(n+1)*(n+1)/4) / math.Sqrt(xx*yy)
}

// within is like of, for each of count groups.
func (s *spearman) within(a, b ordered, groupOf []int32, count, minStocks int) []float64 {
	groups, correlations := sized(&s.groups, count), make([]float64, count)
	for side, order := range [2][]int32{a.order, b.order} {
		for _, stock := range order {
			groups[groupOf[stock]][side] = append(groups[groupOf[stock]][side], stock)
		}
	}
	for g, orders := range groups {
		correlations[g] = s.of(ordered{a.values, orders[0]}, ordered{b.values, orders[1]}, minStocks)
		groups[g] = [2][]int32{orders[0][:0], orders[1][:0]}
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
