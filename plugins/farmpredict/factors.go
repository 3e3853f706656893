package main

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"tidings/plugins/internal/sparse"
	"tidings/plugins/internal/spectrum"
	"tidings/plugins/internal/tone"
)

// negligible is the share of a variance below which what is left of it is rounding error.
const negligible = 1e-9

// centred stands for X less its column means, which would be dense.
type centred struct {
	sparse.Matrix
	means, variances []float64
}

func centre(x sparse.Matrix) centred {
	means, variances := x.Moments()
	return centred{x, means, variances}
}

func (x centred) totalVariance() float64 { return floats.Sum(x.variances) }

// factors is the model X = FB' + U of a centred X, with F'F/n = I. U is never built.
type factors struct {
	x         centred
	scores    [][]float64 // F: factor x text
	loadings  [][]float64 // B: factor x word
	variances []float64   // the diagonal of B'B, which is all of it
}

// newFactors finds k principal components, or as many as x has.
func newFactors(ctx context.Context, x centred, k int, seed int64) (factors, error) {
	const tolerance = 1e-9
	covariance := spectrum.Operator{Size: x.Columns, Times: func(v []float64) []float64 { return x.CovarianceTimes(x.means, v) }}
	leading, err := spectrum.Leading(ctx, covariance, min(k, x.Columns), tolerance, seed)
	f, total := factors{x: x}, x.totalVariance()
	for i, variance := range leading.Values {
		if total == 0 || variance <= negligible*total {
			break
		}
		direction := leading.Vectors[i]
		scores := x.Times(direction)
		floats.AddConst(-floats.Dot(x.means, direction), scores)
		floats.Scale(1/math.Sqrt(variance), scores)
		floats.Scale(math.Sqrt(variance), direction)
		f.scores, f.loadings, f.variances = append(f.scores, scores), append(f.loadings, direction), append(f.variances, variance)
	}
	return f, err
}

// leftOver returns the standard deviation of a word's column of U.
func (f factors) leftOver(word int) float64 {
	variance := f.x.variances[word]
	for _, loadings := range f.loadings {
		variance -= loadings[word] * loadings[word]
	}
	if variance <= negligible*f.x.variances[word] {
		return 0
	}
	return math.Sqrt(variance)
}

// partialCorrelations returns the correlation of each column of U with the residual of y on (1, F).
func (f factors) partialCorrelations(y []float64) []float64 {
	n, residuals := float64(len(y)), slices.Clone(y)
	floats.AddConst(-stat.Mean(y, nil), residuals)
	for _, scores := range f.scores {
		floats.AddScaled(residuals, -floats.Dot(scores, residuals)/n, scores)
	}
	deviation := math.Sqrt(floats.Dot(residuals, residuals) / n)
	correlations := f.x.TransposeTimes(residuals) // which is U' times them, as they are orthogonal to 1 and F
	for word, product := range correlations {
		correlations[word] = 0
		if scale := n * deviation * f.leftOver(word); scale > 0 {
			correlations[word] = product / scale
		}
	}
	return correlations
}

// screen returns the words with the largest partial correlations.
func (f factors) screen(y []float64, keep int) []int {
	correlations := f.partialCorrelations(y)
	return tone.Top(len(correlations), keep, func(word int) float64 { return math.Abs(correlations[word]) })
}
