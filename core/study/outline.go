package study

import (
	"context"

	"tidings/plugins/sdk"
)

// Outline returns the folds that Run would make of a spec, or its refusal. It takes the run's own
// steps, but fits, scores and stores nothing. A sweep's folds are those of its first setting.
func (r Runner) Outline(ctx context.Context, spec Spec) ([]Fold, error) {
	if err := spec.Check(); err != nil {
		return nil, err
	}
	if err := r.inheritStart(ctx, &spec); err != nil {
		return nil, err
	}
	ctx, r.outlines, r.binary = sdk.AsOutline(ctx), true, "unread"
	if len(spec.Grid) == 0 { // without folds, the data need not be read
		m, err := r.prepare(ctx, spec.Model)
		if err != nil {
			return nil, err
		}
		if m.plan.Target.Kind == sdk.NoTarget {
			return []Fold{}, spec.completed(m.plan).checkCompleted(m.plan)
		}
	}
	in, err := r.read(ctx, spec)
	if err != nil {
		return nil, err
	}
	if len(spec.Grid) > 0 {
		return r.newSweep(spec, in).outline(ctx)
	}
	state, err := r.begin(ctx, spec, in)
	if err != nil {
		return nil, err
	}
	err = state.scoreAll(ctx)
	return state.record.Schedule, err
}

func (s *sweep) outline(ctx context.Context) (folds []Fold, err error) {
	runs, err := s.beginAll(ctx)
	if err != nil {
		return nil, err
	}
	first := runs[0]
	if err := first.scoreAll(ctx); err != nil || len(first.record.Schedule) > 0 {
		return first.record.Schedule, err
	}
	err = s.setFolds(first)
	for i, p := range s.periods {
		fold := p.fold(i+1, first.lastDay())
		fold.Test = len(between(first.samples, p.cutoff, p.end))
		folds = append(folds, fold)
	}
	return folds, err
}
