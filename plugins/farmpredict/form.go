package main

import (
	"fmt"
	"slices"

	"tidings/plugins/internal/lasso"
	"tidings/plugins/internal/tone"
	"tidings/plugins/sdk"
)

// form is the kind of regression, with the targets as it sees them.
type form struct {
	train, validation []float64
	solver            func(lasso.Problem) lasso.Solver
	loss              func(score, y float64) float64
}

func newForm(name string, data tone.Data) (form, error) {
	if name == "linear" {
		squaredError := func(score, y float64) float64 { return (score - y) * (score - y) }
		return form{data.Train.Y, data.Validation.Y, lasso.Problem.Linear, squaredError}, nil
	}
	f := form{tone.Signs(data.Train.Y), tone.Signs(data.Validation.Y), lasso.Problem.Logistic, lasso.LogLoss}
	if slices.Min(f.train) == slices.Max(f.train) {
		return f, fmt.Errorf("%w: every training target has the same sign, so the logistic form has nothing to learn; use form=linear", sdk.ErrUnfit)
	}
	return f, nil
}
