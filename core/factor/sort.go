package factor

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// Sorter orders values several times faster than comparing them. It keeps its memory between calls.
type Sorter struct {
	keys, spare []uint64
	order       []int32
}

const (
	positionBits  = 32
	mostDigitBits = 11
	// fewToCount values do not pay for a radix sort's counters.
	fewToCount = 24
)

// Order appends to order the positions of the values that are not missing:
// lowest value first, and ties by position.
func (s *Sorter) Order(order []int32, values []float64) []int32 {
	before := len(order)
	order = slices.Grow(order, len(values))
	added, n := order[before:before+len(values)], 0
	for i, v := range values {
		if added[n] = int32(i); !math.IsNaN(v) {
			n++
		}
	}
	s.keys, s.spare = slices.Grow(s.keys[:0], n), slices.Grow(s.spare[:0], n)
	sortPositions(added[:n], values, s.keys[:n], s.spare[:n])
	return order[:before+n]
}

// sortPositions is a stable sort of positions by their values. It cuts the values' range into far more equal
// steps than there are values, orders the steps by a radix sort of two digits, and then each crowded step likewise.
func sortPositions(positions []int32, values []float64, keys, spare []uint64) {
	if len(positions) <= fewToCount {
		insertionSort(positions, values)
		return
	}
	low, high := extremes(positions, values)
	digitBits := uint(min((bits.Len(uint(len(positions)))+8)/2, mostDigitBits))
	scale := float64(int(1)<<(2*digitBits)-1) / (high - low)
	switch {
	case low == high:
		return
	case scale == 0 || math.IsInf(scale, 0): // the range is too wide or too narrow to divide
		slices.SortStableFunc(positions, func(a, b int32) int { return cmp.Compare(values[a], values[b]) })
		return
	}
	radixSort(positions, values, low, scale, digitBits, keys, spare)
	for to := 1; to < len(keys); to++ {
		if from := to - 1; (keys[to]^keys[from])>>positionBits == 0 {
			for to < len(keys) && (keys[to]^keys[from])>>positionBits == 0 {
				to++
			}
			sortPositions(positions[from:to], values, keys[from:to], spare[from:to])
		}
	}
}

func extremes(positions []int32, values []float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, position := range positions {
		v := values[position]
		if v < low { // min and max would also look for NaN
			low = v
		}
		if v > high {
			high = v
		}
	}
	return low, high
}

func insertionSort(positions []int32, values []float64) {
	for i, position := range positions {
		for ; i > 0 && values[positions[i-1]] > values[position]; i-- {
			positions[i] = positions[i-1]
		}
		positions[i] = position
	}
}

// radixSort orders positions by their values' steps, and leaves in keys each step above its position.
func radixSort(positions []int32, values []float64, low, scale float64, digitBits uint, keys, spare []uint64) {
	var counters [2][1 << mostDigitBits]uint32
	mask := uint64(1)<<digitBits - 1
	keys = keys[:len(positions)]
	for i, position := range positions {
		step := uint64(int64((values[position] - low) * scale))
		keys[i] = step<<positionBits | uint64(position)
		counters[0][step&mask]++
		counters[1][step>>(digitBits&63)&mask]++
	}
	scatter(spare, keys, counters[0][:mask+1], positionBits)
	scatter(keys, spare, counters[1][:mask+1], positionBits+digitBits)
	for i, key := range keys {
		positions[i] = int32(key)
	}
}

// scatter orders keys by one digit, given how many have each. On its own, it keeps everything in registers.
//
//go:noinline
func scatter(to, keys []uint64, places []uint32, shift uint) {
	total := uint32(0)
	for digit, count := range places {
		places[digit], total = total, total+count
	}
	for _, key := range keys {
		place := &places[key>>(shift&63)&uint64(len(places)-1)]
		to[*place] = key
		*place++
	}
}
