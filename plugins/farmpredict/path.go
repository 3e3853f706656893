package main

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"tidings/plugins/internal/lasso"
	"tidings/plugins/internal/sparse"
	"tidings/plugins/sdk"
)

// The path is pathSteps penalties, evenly spaced in logarithm from the largest that matters down to
// pathDepth times that. It ends once patience of them in a row have not lowered the validation loss.
const (
	pathSteps = 50
	pathDepth = 1e-3
	patience  = 6
)

// Along the path, the optimality conditions are met to within roughTolerance times the penalty. At the
// chosen penalty they are met to within fineTolerance times the target's standard deviation.
const (
	roughTolerance = 1e-3
	fineTolerance  = 1e-9
)

// path is the penalties that were tried, and the solution at the best.
type path struct {
	lambdas, losses []float64
	best            int
	coefficients    []float64 // on the columns of the design
}

// newProblem penalises each column in proportion to its standard deviation, as if it were standardised.
func newProblem(z design, y []float64, p params) lasso.Problem {
	units := slices.Repeat([]float64{1}, len(z.d))
	for _, word := range z.words {
		units = append(units, z.factors.leftOver(word))
	}
	penalties := slices.Clone(units)
	penalties[0] = 0
	if !p.PenaliseFactors {
		clear(penalties[:len(z.d)])
	}
	return lasso.Problem{Design: z, Y: y, Penalties: penalties, Units: units}
}

// followPath weakens the penalty step by step, and keeps the one with the least loss on the validation texts.
func followPath(ctx context.Context, z design, f form, p params, validation sparse.Matrix, report func(sdk.Progress)) (path, error) {
	problem, fine := newProblem(z, f.train, p), fineTolerance*stat.PopStdDev(f.train, nil)
	solver := f.solver(problem)
	largest := problem.LargestLambda(solver, fine)
	var tried path
	for step := 0; step < pathSteps && step <= tried.best+patience; step++ {
		if err := ctx.Err(); err != nil {
			return tried, err
		}
		lambda := largest * depthAt(step)
		coefficients := solver.Solve(lambda, max(roughTolerance*lambda, fine))
		m, loss := z.model(coefficients), 0.0
		for i, score := range validation.Times(m.Weights) {
			loss += f.loss(m.Base+score, f.validation[i]) / float64(len(f.validation))
		}
		if step == 0 || loss < tried.losses[tried.best] {
			tried.best = step
		}
		tried.lambdas, tried.losses = append(tried.lambdas, lambda), append(tried.losses, loss)
		report(sdk.Progress{Stage: "fitting", Done: step + 1, Total: pathSteps, Metrics: map[string]float64{"validation_loss": loss}})
	}
	if tried.best == 0 { // well above the largest penalty, so that rounding lets no word in
		tried.coefficients = solver.Solve(2*largest, fine)
	} else {
		tried.coefficients = solver.Solve(tried.lambdas[tried.best], fine)
	}
	return tried, nil
}

// depthAt returns a step's penalty as a share of the first.
func depthAt(step int) float64 { return math.Pow(pathDepth, float64(step)/(pathSteps-1)) }
