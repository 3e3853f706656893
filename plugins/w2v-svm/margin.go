package main

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"

	"tidings/plugins/internal/text"
)

// separate returns for each class the w that minimises |w|²/2 + c·Σ max(0, 1 - y·w·x)², where y is 1 in the class and -1 outside it.
// It begins at start, unless that is nil.
func separate(ctx context.Context, x *mat.Dense, classes []int, count int, c float64, start *mat.Dense) (*mat.Dense, error) {
	_, width := x.Dims()
	weights := mat.NewDense(width, count, nil)
	if start != nil {
		weights.Copy(start)
	}
	first := 0
	if count == 2 { // the two are each other's opposite
		first = 1
	}
	text.Each(count-first, func(task int) {
		class := first + task
		w := minimise(ctx, x, func(row int) bool { return classes[row] == class }, c, mat.Col(nil, class, weights))
		if weights.SetCol(class, w); count == 2 {
			weights.SetCol(0, floats.ScaleTo(w, -1, w))
		}
	})
	return weights, ctx.Err()
}

func minimise(ctx context.Context, x *mat.Dense, isMember func(row int) bool, c float64, start []float64) []float64 {
	rows, _ := x.Dims()
	var at, gradient []float64
	var loss float64
	evaluate := func(w []float64) float64 { // divided by c·rows, so that one threshold suits all sizes
		if slices.Equal(w, at) {
			return loss
		}
		penalty := 1 / (c * float64(rows))
		at, gradient, loss = slices.Clone(w), floats.ScaleTo(make([]float64, len(w)), penalty, w), penalty*floats.Dot(w, w)/2
		for row := range rows {
			y := -1.0
			if isMember(row) {
				y = 1
			}
			if gap := 1 - y*floats.Dot(w, x.RawRowView(row)); gap > 0 {
				loss += gap * gap / float64(rows)
				floats.AddScaled(gradient, -2*gap*y/float64(rows), x.RawRowView(row))
			}
		}
		return loss
	}
	problem := optimize.Problem{
		Func:   evaluate,
		Grad:   func(into, w []float64) { evaluate(w); copy(into, gradient) },
		Status: func() (optimize.Status, error) { return optimize.NotTerminated, ctx.Err() },
	}
	// On a convex loss with a gradient, a line search fails only at the optimum, which the result then holds.
	result, _ := optimize.Minimize(problem, start, &optimize.Settings{GradientThreshold: 1e-5, MajorIterations: 1000}, &optimize.LBFGS{})
	if result == nil {
		return start
	}
	return result.X
}
