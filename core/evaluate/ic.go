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

// ranked is one side of a rank correlation. It keeps its memory between dates.
type ranked struct {
	ranks   []float64 // by stock; 0 for those left out
	count   int
	squares float64
}

func (r *ranked) rank(o ordered) {
	clear(sized(&r.ranks, len(o.values)))
	r.rankPart(o)
}

// rankPart ranks some stocks among themselves, and leaves the ranks of the rest as they are.
func (r *ranked) rankPart(o ordered) {
	r.count, r.squares = len(o.order), factor.WriteRanks(sized(&r.ranks, len(o.values)), o.values, o.order)
}

// with returns the rank correlation with an order that holds the ranked stocks, and maybe those left out.
// It is NaN for fewer than minStocks, and where either side is constant.
func (r *ranked) with(o ordered, minStocks int) float64 {
	if r.count < minStocks {
		return math.NaN()
	}
	products, squares := factor.RankProducts(o.values, o.order, r.ranks)
	return rankCorrelation(r.count, squares, r.squares, products)
}

// spearman computes rank correlations. It keeps its memory between calls.
type spearman struct {
	second ranked
	groups [][2][]int32
}

// of returns the rank correlation of two orders of the same stocks.
func (s *spearman) of(a, b ordered, minStocks int) float64 {
	s.second.rankPart(b)
	return s.second.with(a, minStocks)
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
