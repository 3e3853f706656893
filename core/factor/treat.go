package factor

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// The functions in this file work in place on one date's values, none of them missing.

// ClipMADs is how many median absolute deviations from the median a value may lie.
const ClipMADs = 5

// Clip limits values to their median ± ClipMADs median absolute deviations. It
// does nothing when that deviation is 0, which would flatten the factor.
func Clip(values []float64) {
	centre, deviations := Median(values), make([]float64, len(values))
	for i, v := range values {
		deviations[i] = math.Abs(v - centre)
	}
	if reach := ClipMADs * Median(deviations); reach > 0 {
		for i, v := range values {
			values[i] = min(max(v, centre-reach), centre+reach)
		}
	}
}

// Median returns the median of values, or NaN if there are none.
func Median(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	order := new(Sorter).Order(nil, values)
	return (values[order[(len(order)-1)/2]] + values[order[len(order)/2]]) / 2
}

// Neutralise replaces values by their least-squares residuals on industry
// dummies and size. Industries are numbered from 0; a missing size is taken as
// its industry's mean. A residual that is only rounding error becomes 0.
func Neutralise(values []float64, industries []int, sizes []float64) {
	if len(values) == 0 {
		return
	}
	noise := 1e-12 * floats.Norm(values, math.Inf(1))
	sizes = slices.Clone(sizes)
	demean(values, industries)
	demean(sizes, industries)
	if spread := floats.Dot(sizes, sizes); spread > 1e-18 {
		floats.AddScaled(values, -floats.Dot(sizes, values)/spread, sizes)
	}
	for i, v := range values {
		if math.Abs(v) <= noise {
			values[i] = 0
		}
	}
}

// demean subtracts each group's mean, and sets missing values to 0.
func demean(values []float64, groups []int) {
	sums, counts := make([]float64, slices.Max(groups)+1), make([]float64, slices.Max(groups)+1)
	for i, v := range values {
		if !math.IsNaN(v) {
			sums[groups[i]] += v
			counts[groups[i]]++
		}
	}
	for i, v := range values {
		if values[i] = 0; !math.IsNaN(v) {
			values[i] = v - sums[groups[i]]/counts[groups[i]]
		}
	}
}

// Standardise scales values to mean 0 and sample deviation 1, unless they are all equal.
func Standardise(values []float64) {
	if mean, deviation := stat.MeanStdDev(values, nil); deviation > 0 {
		for i, v := range values {
			values[i] = (v - mean) / deviation
		}
	}
}
