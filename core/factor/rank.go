package factor

import (
	"iter"
	"slices"
)

// Ties yields the groups of equal values in rising order: how many values lie
// below the group, and the positions of its members. No value may be NaN.
func Ties(values []float64) iter.Seq2[int, []int32] {
	return func(yield func(int, []int32) bool) {
		order := make([]int32, len(values))
		for i := range order {
			order[i] = int32(i)
		}
		slices.SortFunc(order, func(a, b int32) int {
			switch {
			case values[a] < values[b]:
				return -1
			case values[a] > values[b]:
				return 1
			}
			return 0
		})
		for from, to := 0, 0; from < len(order); from = to {
			for to < len(order) && values[order[to]] == values[order[from]] {
				to++
			}
			if !yield(from, order[from:to]) {
				return
			}
		}
	}
}

// Ranks returns each value's rank from 1; equal values share the mean of their ranks.
func Ranks(values []float64) []float64 {
	ranks := make([]float64, len(values))
	for below, group := range Ties(values) {
		for _, i := range group {
			ranks[i] = float64(below) + float64(len(group)+1)/2
		}
	}
	return ranks
}
