// Package lasso fits linear and logistic regressions with an L1 penalty, by coordinate descent.
package lasso

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Design is a matrix Z of regressors, known by its products. An intercept is a column like any other.
type Design interface {
	Times(coefficients []float64) []float64
	TransposeTimes(byRow []float64) []float64
	// Gram returns Z' diag(weights) Z for the given ascending columns.
	Gram(weights []float64, columns []int) *mat.Dense
}

// Problem is to minimise a mean loss plus lambda times the sum of Penalties[j] |coefficient j|.
type Problem struct {
	Design
	Y []float64
	// Penalties are 0 for the columns that go unpenalised.
	Penalties []float64
	// Units are the columns' root mean squares. Tolerances count in them, so a rare column is fitted as well as a common one.
	Units []float64
}

// Solver follows a path: each solution starts from the last.
type Solver interface {
	// Solve returns the coefficients at lambda, with no slope further than tolerance from the optimality conditions.
	Solve(lambda, tolerance float64) []float64
	// Slopes returns the gradient of the mean loss at the last solution.
	Slopes() []float64
}

// LargestLambda returns the lambda below which a penalised coefficient leaves 0.
// It leaves s at the solution without them.
func (p Problem) LargestLambda(s Solver, tolerance float64) (lambda float64) {
	s.Solve(math.MaxFloat32, tolerance)
	for j, slope := range s.Slopes() {
		if p.Penalties[j] > 0 {
			lambda = max(lambda, math.Abs(slope)/p.Penalties[j])
		}
	}
	return lambda
}

type linear struct {
	Problem
	quadratic
}

// Linear solves for the loss (y - z'b)²/2, as scikit-learn's Lasso. It reads the data once.
func (p Problem) Linear() Solver {
	n, columns := len(p.Y), make([]int, len(p.Penalties))
	for j := range columns {
		columns[j] = j
	}
	return linear{p, quadratic{
		hessian:      p.Gram(slices.Repeat([]float64{1 / float64(n)}, n), columns),
		coefficients: make([]float64, len(columns)),
		gradient:     scaled(-1/float64(n), p.TransposeTimes(p.Y)),
	}}
}

func (l linear) Solve(lambda, tolerance float64) []float64 {
	l.descend(scaled(lambda, l.Penalties), scaled(tolerance, l.Units))
	return slices.Clone(l.coefficients)
}

func (l linear) Slopes() []float64 { return l.gradient }

func scaled(by float64, v []float64) []float64 { return floats.ScaleTo(make([]float64, len(v)), by, v) }
