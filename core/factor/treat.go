package factor

import (
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"
)

// The functions in this file work in place on one date's values. Missing ones stay missing.

// ClipMADs is how many median absolute deviations from the median a value may lie.
const ClipMADs = 5

// Clip limits values to their median ± ClipMADs median absolute deviations. When most
// values are equal that deviation is 0 and would flatten the factor, so it does nothing and returns false.
func (s *Sorter) Clip(values []float64) bool {
	s.order = s.Order(s.order[:0], values)
	order, n := s.order, len(s.order)
	if n == 0 {
		return false
	}
	centre := median(values, order)
	// The count values nearest the centre are neighbours in the order.
	farthestOfNearest := func(count int) float64 {
		first := sort.Search(n-count, func(i int) bool { return centre-values[order[i]] <= values[order[i+count]]-centre })
		return max(centre-values[order[first]], values[order[first+count-1]]-centre)
	}
	reach := ClipMADs * (farthestOfNearest((n+1)/2) + farthestOfNearest(n/2+1)) / 2
	for i := 0; reach > 0 && values[order[i]] < centre-reach; i++ {
		values[order[i]] = centre - reach
	}
	for i := n - 1; reach > 0 && values[order[i]] > centre+reach; i-- {
		values[order[i]] = centre + reach
	}
	return reach > 0
}

// Median returns the median of values, or NaN if there are none.
func Median(values []float64) float64 { return median(values, new(Sorter).Order(nil, values)) }

func median(values []float64, order []int32) float64 {
	if len(order) == 0 {
		return math.NaN()
	}
	return (values[order[(len(order)-1)/2]] + values[order[len(order)/2]]) / 2
}

// Standardise scales values to mean 0 and sample deviation 1. Values that are all equal become 0.
func Standardise(values []float64) {
	first := slices.IndexFunc(values, func(v float64) bool { return !math.IsNaN(v) })
	if first < 0 {
		return
	}
	floats.AddConst(-values[first], values) // exact for a constant, and keeps the digits of a small spread
	var n, sum, squares float64
	for _, v := range values {
		if !math.IsNaN(v) {
			n, sum, squares = n+1, sum+v, squares+v*v
		}
	}
	if variance := (squares - sum*sum/n) / (n - 1); variance > 0 {
		floats.AddConst(-sum/n, values)
		floats.Scale(1/math.Sqrt(variance), values)
	}
}
