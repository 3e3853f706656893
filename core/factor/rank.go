package factor

import (
	"iter"

	"tidings/core/market"
)

// Ranking is a panel with each date's stocks in order.
type Ranking struct {
	market.Panel
	// Order lists, for each date, the stocks that have a value: lowest first, and ties by ticker.
	Order [][]int32
}

// Rank orders every date of a panel.
func Rank(values market.Panel) Ranking {
	r := Ranking{values, make([][]int32, len(values.Dates))}
	market.EachRow(0, len(values.Dates), func(s *Sorter, t int) { r.Order[t] = s.Order(nil, values.Row(t)) })
	return r
}

// Ties yields the groups of equal values in an order: how many lie below the group, and its members.
func Ties(values []float64, order []int32) iter.Seq2[int, []int32] {
	return func(yield func(int, []int32) bool) {
		for from, to := 0, 0; from < len(order); from = to {
			to = tieEnd(values, order, from)
			if !yield(from, order[from:to]) {
				return
			}
		}
	}
}

// tieEnd returns the first place after i in an order that holds a higher value.
func tieEnd(values []float64, order []int32, i int) int {
	v := values[order[i]]
	for i++; i < len(order) && values[order[i]] == v; i++ {
	}
	return i
}

// Ranks returns each value's rank from 1; equal values share the mean of their ranks. None may be missing.
func Ranks(values []float64) []float64 {
	ranks := make([]float64, len(values))
	RankWithin(ranks, values, new(Sorter).Order(nil, values), make([]int32, len(values)), make([]float64, 1))
	return ranks
}

// RankWithin writes the rank of each stock of an order within its group, and the size of each group.
func RankWithin(ranks, values []float64, order, groups []int32, sizes []float64) {
	clear(sizes)
	for from, to := 0, 0; from < len(order); from = to {
		if to = tieEnd(values, order, from); to == from+1 {
			stock := order[from]
			sizes[groups[stock]]++
			ranks[stock] = sizes[groups[stock]]
			continue
		}
		for _, stock := range order[from:to] {
			ranks[stock] = sizes[groups[stock]] + 1
		}
		for _, stock := range order[from:to] {
			sizes[groups[stock]]++
		}
		for _, stock := range order[from:to] {
			ranks[stock] = (ranks[stock] + sizes[groups[stock]]) / 2
		}
	}
}
