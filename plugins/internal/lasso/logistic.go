package lasso

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"tidings/plugins/internal/sparse"
)

const (
	maxNewtonSteps = 50
	maxHalvings    = 30
	minCurvature   = 1e-5 // keeps a step finite where the fit is all but certain
)

type logistic struct {
	Problem
	coefficients, logits, gradient, curvatures []float64
}

// Logistic solves for LogLoss, with each Y from 0 to 1, by proximal Newton steps.
func (p Problem) Logistic() Solver {
	l := &logistic{Problem: p, curvatures: make([]float64, len(p.Y))}
	l.moveTo(make([]float64, len(p.Penalties)), make([]float64, len(p.Y)))
	return l
}

// LogLoss is the cross-entropy of a logit against a probability y.
func LogLoss(logit, y float64) float64 {
	return math.Log1p(math.Exp(-math.Abs(logit))) + max(logit, 0) - y*logit
}

func (l *logistic) Slopes() []float64 { return l.gradient }

func (l *logistic) Solve(lambda, tolerance float64) []float64 {
	penalties, tolerances := scaled(lambda, l.Penalties), scaled(tolerance, l.Units)
	for range maxNewtonSteps {
		var working []int // the columns in the model, and those that would enter it
		solved := true
		for j, coefficient := range l.coefficients {
			unmet := violation(coefficient, l.gradient[j], penalties[j]) > tolerances[j]
			if solved = solved && !unmet; unmet || coefficient != 0 {
				working = append(working, j)
			}
		}
		if solved {
			break
		}
		q := quadratic{l.Gram(l.curvatures, working), sparse.Pick(l.coefficients, working), sparse.Pick(l.gradient, working)}
		q.descend(sparse.Pick(penalties, working), scaled(0.5, sparse.Pick(tolerances, working)))
		proposal := slices.Clone(l.coefficients)
		for i, j := range working {
			proposal[j] = q.coefficients[i]
		}
		if !l.approach(proposal, penalties) {
			break
		}
	}
	return slices.Clone(l.coefficients)
}

// approach moves to the proposal, or halves the way there until the objective does not rise.
func (l *logistic) approach(proposal, penalties []float64) bool {
	const rounding = 1e-13
	current, logits := l.objective(l.coefficients, l.logits, penalties), l.Times(proposal)
	for range maxHalvings {
		if l.objective(proposal, logits, penalties) <= current+rounding {
			l.moveTo(proposal, logits)
			return true
		}
		proposal, logits = midpoint(proposal, l.coefficients), midpoint(logits, l.logits)
	}
	return false
}

func (l *logistic) objective(coefficients, logits, penalties []float64) (value float64) {
	for i, logit := range logits {
		value += LogLoss(logit, l.Y[i])
	}
	value /= float64(len(logits))
	for j, coefficient := range coefficients {
		value += penalties[j] * math.Abs(coefficient)
	}
	return value
}

func (l *logistic) moveTo(coefficients, logits []float64) {
	n, residuals := float64(len(logits)), make([]float64, len(logits))
	for i, logit := range logits {
		probability := 1 / (1 + math.Exp(-logit))
		residuals[i], l.curvatures[i] = (probability-l.Y[i])/n, max(probability*(1-probability), minCurvature)/n
	}
	l.coefficients, l.logits, l.gradient = coefficients, logits, l.TransposeTimes(residuals)
}

func midpoint(a, b []float64) []float64 {
	floats.Add(a, b)
	return scaled(0.5, a)
}
