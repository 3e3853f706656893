package factor

import "iter"

// Slice is some stocks of one layer, each with the same weight in it.
type Slice struct {
	Layer  int // from 0, lowest values first
	Stocks []int32
	// Share is how much of each stock belongs to the layer: 1 unless it is in a tie that spans layers.
	Share, Weight float64
}

// Layers cuts ordered stocks at the quantiles of their values, as pandas.qcut
// does. Tied stocks share the layers that they span, so neither order nor chance
// decides. Each layer's weights sum to 1; there must be a stock for each layer.
func Layers(values []float64, order []int32, layers int) iter.Seq[Slice] {
	return func(yield func(Slice) bool) {
		for layer, from := 0, 0; layer < layers; layer++ {
			to := (layer+1)*(len(order)-1)/layers + 1
			for at := from; at < to; {
				// The places start <= i < end share the places at <= i < min(end, to) of this layer.
				start, end := tieStart(values, order, at), tieEnd(values, order, at)
				if start == at && end <= to { // whole ties, as far as the one that crosses the next cut
					if end = tieStart(values, order, to-1); tieEnd(values, order, to-1) == to {
						end = to
					}
				}
				share := float64(min(end, to)-at) / float64(end-start)
				if !yield(Slice{layer, order[start:end], share, share / float64(to-from)}) {
					return
				}
				at = end
			}
			from = to
		}
	}
}

// tieStart returns the first place in an order that holds the same value as place i.
func tieStart(values []float64, order []int32, i int) int {
	for i > 0 && values[order[i-1]] == values[order[i]] {
		i--
	}
	return i
}
