package main

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"tidings/plugins/internal/sparse"
	"tidings/plugins/internal/spectrum"
)

// exactUpTo is the most words for which every eigenvalue is computed.
const exactUpTo = 200

// scree is the leading eigenvalues of the words' correlation matrix, and those values corrected for
// the noise of estimating p words from n texts (Fan, Guo and Zheng's adjusted eigenvalue thresholding).
type scree struct {
	values, corrected []float64
	threshold         float64
}

// newScree corrects the first count eigenvalues, or all but the last if there are fewer.
func newScree(ctx context.Context, x centred, count int, c float64, seed int64) (scree, error) {
	const tolerance = 1e-5 // an eigenvalue's error is about the square of its vector's
	correlation, n := correlationOf(x), float64(len(x.Rows))
	p := correlation.Size
	exact := min(count+1, p)
	if p <= exactUpTo {
		exact = p
	}
	leading, err := spectrum.Leading(ctx, correlation, exact, tolerance, seed)
	if err != nil {
		return scree{}, err
	}
	rest, err := spectrum.Remainder(ctx, correlation, leading, seed+1)
	s := scree{values: leading.Values[:max(min(count, p-1), 0)], threshold: 1 + c*math.Sqrt(float64(p)/(n-1))}
	for j, value := range s.values {
		later := leading.Values[j+1:]
		sum := 1 / ((3*value+later[0])/4 - value)
		for _, other := range later {
			sum += 1 / (other - value)
		}
		for i, node := range rest.Nodes {
			sum += rest.Weights[i] / (min(node, later[len(later)-1]) - value)
		}
		remaining := float64(p - j - 1)
		m, r := sum/remaining, remaining/(n-1)
		corrected := -1 / (-(1-r)/value + r*m)
		if value <= negligible || !(corrected > 0) { // the limit where an eigenvalue is 0 or tied
			corrected = 0
		}
		s.corrected = append(s.corrected, corrected)
	}
	return s, err
}

// correlationOf returns the correlation matrix of the words that vary.
func correlationOf(x centred) spectrum.Operator {
	var words []int
	var scales []float64
	for word, variance := range x.variances {
		if variance > 0 {
			words, scales = append(words, word), append(scales, 1/math.Sqrt(variance))
		}
	}
	return spectrum.Operator{Size: len(words), Times: func(v []float64) []float64 {
		scaled := make([]float64, x.Columns)
		for i, word := range words {
			scaled[word] = v[i] * scales[i]
		}
		product := sparse.Pick(x.CovarianceTimes(x.means, scaled), words)
		floats.Mul(product, scales)
		return product
	}}
}

// above returns the place, from 1, of the last corrected eigenvalue over the threshold, or 0 if there is none.
func (s scree) above() (k int) {
	for j, corrected := range s.corrected {
		if corrected > s.threshold {
			k = j + 1
		}
	}
	return k
}
