package factor

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Exposures is one date's industry dummies and other columns, ready to be
// removed from values by least squares. It keeps its memory between dates.
type Exposures struct {
	industries []int32
	weights    []float64
	unweighted bool
	// basis holds the other columns, less their industry means, orthonormal under the weights.
	basis        [][]float64
	sums, totals []float64 // by industry
}

// Reset starts again from each stock's industry, numbered from 0, and its weight. Both slices are kept.
func (e *Exposures) Reset(industries []int32, weights []float64) {
	e.industries, e.weights, e.basis = industries, weights, e.basis[:0]
	count := 0
	e.unweighted = !slices.ContainsFunc(weights, func(w float64) bool { return w != 1 })
	for _, industry := range industries {
		count = max(count, int(industry)+1)
	}
	e.sums, e.totals = make([]float64, count), make([]float64, count)
	for i, industry := range industries {
		e.totals[industry] += weights[i]
	}
}

// Add adds a column. A missing value is taken as its industry's mean, and a column that the others explain adds nothing.
func (e *Exposures) Add(column []float64) {
	grown := slices.Grow(e.basis, 1)[:len(e.basis)+1]
	grown[len(e.basis)] = append(grown[len(e.basis)][:0], column...)
	own := grown[len(e.basis)]
	if squares := e.Remove(own); squares > 0 {
		floats.Scale(1/math.Sqrt(squares), own)
		e.basis = grown
	}
}

// With calls use while some more columns are added.
func (e *Exposures) With(columns [][]float64, use func()) {
	before := len(e.basis)
	for _, column := range columns {
		e.Add(column)
	}
	use()
	e.basis = e.basis[:before]
}

// Rank returns the number of coefficients that Remove estimates.
func (e *Exposures) Rank() int {
	return len(e.basis) + floats.Count(func(total float64) bool { return total > 0 }, e.totals)
}

// Remove replaces values by their residuals, and returns the weighted sum of
// their squares. A residual that is missing, or only rounding error, becomes 0.
func (e *Exposures) Remove(values []float64) (squares float64) {
	noise := 1e-11 * e.demean(values)
	for _, column := range e.basis {
		floats.AddScaled(values, -e.Dot(column, values), column)
	}
	for i, v := range values {
		if math.Abs(v) <= noise {
			values[i], v = 0, 0
		}
		squares += e.weights[i] * v * v
	}
	return squares
}

// Dot returns the weighted sum of products.
func (e *Exposures) Dot(a, b []float64) (sum float64) {
	if e.unweighted {
		return floats.Dot(a, b[:len(a)])
	}
	b, weights := b[:len(a)], e.weights[:len(a)]
	for i, v := range a {
		sum += weights[i] * v * b[i]
	}
	return sum
}

// demean subtracts each industry's mean, and returns the largest magnitude before.
func (e *Exposures) demean(values []float64) (largest float64) {
	sums, totals, industries, weights := e.sums, slices.Clone(e.totals), e.industries[:len(values)], e.weights[:len(values)]
	clear(sums)
	for i, v := range values {
		if math.IsNaN(v) {
			totals[industries[i]] -= weights[i]
			continue
		}
		if sums[industries[i]] += weights[i] * v; math.Abs(v) > largest {
			largest = math.Abs(v)
		}
	}
	floats.Div(sums, totals)
	for i, v := range values {
		if values[i] = v - sums[industries[i]]; math.IsNaN(v) {
			values[i] = 0
		}
	}
	return largest
}
