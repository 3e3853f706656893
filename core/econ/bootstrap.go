package econ

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// blockLength weighs the bias of short blocks against the few degrees of freedom of
// long ones. A long series affords a twentieth of itself, which also catches slow drifts.
func blockLength(terms int, overlap float64) int {
	n := float64(terms)
	length := max(1.3*math.Cbrt(n*(overlap+1)*(overlap+1)), n/20)
	return int(min(math.Round(length), 0.4*n))
}

// blockBootstrap returns the standard error of x's mean when resamples are joined
// from circular blocks of at most half of x, and its Satterthwaite degrees of freedom.
//
// Blocks are tapered by a sine: square ones cut the dependence at every joint, and
// miss much more of the variance. They are drawn independently, so the variance over
// all resamples is that of one block's sum, and nothing need be simulated.
func blockBootstrap(x []float64, block int) (standardError, freedom float64) {
	taper := make([]float64, block)
	for i := range taper {
		taper[i] = math.Sin(math.Pi * (float64(i) + 0.5) / float64(block))
	}
	circle := slices.Concat(x, x[:block])
	floats.AddConst(-stat.Mean(x, nil), circle)
	var squares float64
	for start := range x {
		sum := floats.Dot(taper, circle[start:start+block])
		squares += sum * sum
	}

	// squares is a quadratic form in x. Its trace, and its square's, lack the part that centring removes.
	n, removed := float64(len(x)), math.Pow(floats.Sum(taper), 2)
	trace, traceOfSquare := n*floats.Dot(taper, taper)-removed, -removed*removed
	for lag := 1 - block; lag < block; lag++ {
		shift := max(lag, -lag)
		traceOfSquare += n * math.Pow(floats.Dot(taper[shift:], taper[:block-shift]), 2)
	}
	return math.Sqrt(squares / trace / n), trace * trace / traceOfSquare
}
