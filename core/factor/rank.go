package factor

import (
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

// tieEnd returns the first place after i in an order that holds a higher value.
func tieEnd(values []float64, order []int32, i int) int {
	for i+1 < len(order) && values[order[i+1]] == values[order[i]] {
		i++
	}
	return i + 1
}

// Ranks returns each value's rank from 1; equal values share the mean of their ranks. None may be missing.
func Ranks(values []float64) []float64 {
	ranks := make([]float64, len(values))
	WriteRanks(ranks, values, new(Sorter).Order(nil, values))
	return ranks
}

// WriteRanks writes the rank of each stock of an order, and returns the sum of their squared distances from the mean rank.
func WriteRanks(ranks, values []float64, order []int32) (squares float64) {
	n := float64(len(order))
	squares = n*n*n - n
	for i := 0; i < len(order); {
		if i+1 == len(order) || values[order[i]] != values[order[i+1]] {
			ranks[order[i]] = float64(i + 1)
			i++
			continue
		}
		end := tieEnd(values, order, i)
		for _, stock := range order[i:end] {
			ranks[stock] = float64(i+end+1) / 2
		}
		tied := float64(end - i)
		squares, i = squares-(tied*tied*tied-tied), end
	}
	return squares / 12
}
