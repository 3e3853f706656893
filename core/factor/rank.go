package factor

import (
	"cmp"
	"iter"
	"math"
	"slices"
)

// Ties yields the groups of equal values in rising order: how many values lie
// below the group, and the positions of its members. No value may be NaN.
func Ties(values []float64) iter.Seq2[int, []int32] {
	return func(yield func(int, []int32) bool) {
		order := sortedPositions(values)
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

// sortedPositions orders the positions of values by value. A radix sort on the
// leading 32 bits does most of it, several times faster than comparing; only
// values that agree in those bits are then compared.
func sortedPositions(values []float64) []int32 {
	keys, spare := make([]uint64, len(values)), make([]uint64, len(values))
	for i, v := range values {
		if v == 0 {
			v = 0 // not -0
		}
		bits := math.Float64bits(v)
		bits ^= uint64(int64(bits)>>63) | 1<<63 // now the bits rise as the values do
		keys[i] = bits>>32<<32 | uint64(i)
	}
	for shift := 32; shift < 64; shift += 8 {
		var next [256]int
		for _, key := range keys {
			next[uint8(key>>shift)]++
		}
		total := 0
		for digit, count := range next {
			next[digit], total = total, total+count
		}
		for _, key := range keys {
			digit := uint8(key >> shift)
			spare[next[digit]] = key
			next[digit]++
		}
		keys, spare = spare, keys
	}
	order := make([]int32, len(values))
	for from, to := 0, 0; from < len(keys); from = to {
		for ; to < len(keys) && keys[to]>>32 == keys[from]>>32; to++ {
			order[to] = int32(keys[to])
		}
		if to-from > 1 {
			slices.SortFunc(order[from:to], func(a, b int32) int { return cmp.Compare(values[a], values[b]) })
		}
	}
	return order
}
