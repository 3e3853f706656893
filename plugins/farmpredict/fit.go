package main

import (
	"context"

	"tidings/plugins/internal/tone"
	"tidings/plugins/sdk"
)

// pastTheCap is how many more eigenvalues are corrected than may become factors. A near tie pulls a
// corrected value down, so one that fails the threshold is often followed by some that pass.
const pastTheCap = 10

// fitted is what each step of a fit yields.
type fitted struct {
	scree   scree
	factors factors
	design  design
	path    path
}

// fit learns from the training texts alone; the validation texts only choose the penalty.
func fit(ctx context.Context, data tone.Data, p params, seed int64, report func(sdk.Progress)) (f fitted, err error) {
	x := centre(data.Train.X)
	report(sdk.Progress{Stage: "counting the factors"})
	if f.scree, err = newScree(ctx, x, max(p.MaxFactors, p.Factors)+pastTheCap, p.C, seed); err != nil {
		return f, err
	}
	k := p.Factors
	if k < 0 {
		k = min(f.scree.above(), p.MaxFactors)
	}
	report(sdk.Progress{Stage: "finding the factors"})
	if f.factors, err = newFactors(ctx, x, k, seed); err != nil {
		return f, err
	}
	form, err := newForm(p.Form, data)
	if err != nil {
		return f, err
	}
	f.design = newDesign(f.factors, f.factors.screen(form.train, p.Screen))
	f.path, err = followPath(ctx, f.design, form, p, data.Validation.X, report)
	return f, err
}
