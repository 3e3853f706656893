package factor

import (
	"cmp"
	"math"
	"slices"
)

// Sorter orders values several times faster than comparing them. It keeps its memory between calls.
type Sorter struct {
	keys, spare []uint64
	order       []int32
}

const (
	digitBits, digits  = 11, 3
	positionBits, mask = 64 - digits*digitBits, 1<<digitBits - 1
)

// Order appends to order the positions of the values that are not missing:
// lowest value first, and ties by position.
func (s *Sorter) Order(order []int32, values []float64) []int32 {
	// A key is a value's leading bits above its position. A radix sort orders
	// those bits, and only values that agree in all of them are then compared.
	s.keys, s.spare = slices.Grow(s.keys[:0], len(values)), slices.Grow(s.spare[:0], len(values))
	keys, n := s.keys[:len(values)], 0
	for i, v := range values {
		bits := math.Float64bits(v + 0)         // not -0
		bits ^= uint64(int64(bits)>>63) | 1<<63 // now the bits rise as the values do
		keys[n] = bits>>positionBits<<positionBits | uint64(i)
		if !math.IsNaN(v) {
			n++
		}
	}
	keys, spare := keys[:n], s.spare[:n]
	if n < 128 { // too few to pay for the counters
		slices.Sort(keys)
	} else {
		var next [digits][mask + 1]uint32
		for _, key := range keys {
			next[0][key>>positionBits&mask]++
			next[1][key>>(positionBits+digitBits)&mask]++
			next[2][key>>(positionBits+2*digitBits)&mask]++
		}
		for d := range next {
			places, total, shift := &next[d], uint32(0), uint(positionBits+d*digitBits)
			for digit, count := range places {
				places[digit], total = total, total+count
			}
			scatter(spare, keys, places, shift)
			keys, spare = spare, keys
		}
	}
	before := len(order)
	order = slices.Grow(order, n)[:before+n]
	added := order[before:]
	for i, key := range keys {
		added[i] = int32(key & (1<<positionBits - 1))
	}
	for to := 1; to < n; to++ {
		if from := to - 1; (keys[to]^keys[from])>>positionBits == 0 {
			for to < n && (keys[to]^keys[from])>>positionBits == 0 {
				to++
			}
			slices.SortFunc(added[from:to], func(a, b int32) int { return cmp.Or(cmp.Compare(values[a], values[b]), int(a-b)) })
		}
	}
	return order
}

// scatter moves each key to the next place of its digit. On its own, it keeps everything in registers.
//
//go:noinline
func scatter(to, keys []uint64, places *[mask + 1]uint32, shift uint) {
	for _, key := range keys {
		place := &places[key>>(shift&63)&mask]
		to[*place] = key
		*place++
	}
}
