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
	squares = cubeLess(len(order))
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
		squares, i = squares-cubeLess(end-i), end
	}
	return squares / 12
}

// RankProducts ranks those stocks of an order that have another rank, which the rest have as 0.
// It returns the sum of the two ranks' products, and what WriteRanks would of those stocks.
func RankProducts(values []float64, order []int32, others []float64) (products, squares float64) {
	count := 0
	for i := 0; i < len(order); {
		before, sum := count, others[order[i]]
		if count += counted(sum); i+1 == len(order) || values[order[i]] != values[order[i+1]] {
			products += float64(count) * sum
			i++
			continue
		}
		end := tieEnd(values, order, i)
		for _, stock := range order[i+1 : end] {
			count, sum = count+counted(others[stock]), sum+others[stock]
		}
		products, squares, i = products+float64(before+count+1)/2*sum, squares-cubeLess(count-before), end
	}
	return products, (squares + cubeLess(count)) / 12
}

// counted compiles without a branch, which gaps would defeat.
func counted(rank float64) int {
	if rank > 0 {
		return 1
	}
	return 0
}

// cubeLess returns n³ - n, which is 12 times the squared distances of n ranks from their mean.
func cubeLess(count int) float64 {
	n := float64(count)
	return n*n*n - n
}
