package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"
)

// The optimiser stops when no slope exceeds tolerance, or after maxIterations. In a basis's
// units, a slope is about the coefficient's distance from the optimum in standard errors.
const (
	tolerance     = 1e-4
	maxIterations = 500
	lbfgsMemory   = 5
)

// dataset is features with their answers.
type dataset struct {
	features
	answers []int // each sample's class
	classes int
}

// softmax turns logits into probabilities in place.
func softmax(logits []float64) {
	largest, sum := slices.Max(logits), 0.0
	for k := range logits {
		logits[k] = math.Exp(logits[k] - largest)
		sum += logits[k]
	}
	for k := range logits {
		logits[k] /= sum
	}
}

// logLoss returns the summed cross-entropy, and its slope in each sample's logits.
func (d dataset) logLoss(coefficients []float64) (loss float64, slopes []float64) {
	slopes = d.times(coefficients, d.classes)
	for i, answer := range d.answers {
		probabilities := row(slopes, i, d.classes)
		softmax(probabilities)
		loss -= math.Log(max(probabilities[answer], math.SmallestNonzeroFloat64))
		probabilities[answer]--
	}
	return loss, slopes
}

// objective returns logLoss + |W|²/2c, where W leaves out the intercepts, and fills in its gradient.
func (d dataset) objective(gradient, coefficients []float64, c float64) float64 {
	value, slopes := d.logLoss(coefficients)
	clear(gradient)
	for i, weight := range coefficients[:d.ngrams*d.classes] {
		gradient[i] = weight / c
		value += weight * gradient[i] / 2
	}
	d.addTransposeTimes(gradient, slopes, d.classes)
	return value
}

// regress minimises the objective by L-BFGS from start, which it leaves unchanged.
func (d dataset) regress(ctx context.Context, start []float64, c float64) ([]float64, error) {
	var (
		basis                  = newBasis(d, c)
		coefficients, gradient = make([]float64, len(start)), make([]float64, len(start))
		lastStep               []float64
		value                  float64
	)
	// gonum asks for the value and the gradient separately, but one pass gives both.
	evaluate := func(step []float64) float64 {
		if !slices.Equal(step, lastStep) {
			basis.move(coefficients, start, step)
			lastStep, value = append(lastStep[:0], step...), d.objective(gradient, coefficients, c)
		}
		return value
	}
	problem := optimize.Problem{
		Func: evaluate,
		Grad: func(slopes, step []float64) {
			evaluate(step)
			basis.slopes(slopes, gradient)
		},
		Status: func() (optimize.Status, error) { return optimize.NotTerminated, ctx.Err() },
	}
	settings := optimize.Settings{GradientThreshold: tolerance, MajorIterations: maxIterations}
	result, err := optimize.Minimize(problem, make([]float64, len(start)), &settings, &optimize.LBFGS{Store: lbfgsMemory})
	// On a smooth convex function, a line search fails only where rounding hides any descent.
	if err != nil && !errors.Is(err, optimize.ErrNoProgress) && !errors.Is(err, optimize.ErrLinesearcherFailure) {
		return nil, fmt.Errorf("fitting with c = %g: %w", c, err)
	}
	basis.move(coefficients, start, result.X)
	return coefficients, nil
}
