package study

import (
	"context"

	"tidings/core/store"
)

// Needed names the fits and stored scores on which the present factors and classifiers rest.
func Needed(ctx context.Context, workspace *store.Workspace) (scorers []string, err error) {
	factors, err := workspace.Factors(ctx)
	if err != nil {
		return nil, err
	}
	for _, factor := range factors {
		run, err := RecordOf(factor)
		if err != nil {
			return nil, err
		}
		if run == nil {
			continue
		}
		scorers = append(scorers, (&model{Identity: run.Identity}).key(trainingSet{})) // that of a plugin which does not train
		for _, fold := range run.Schedule {
			scorers = append(scorers, fold.Fits()...)
		}
	}
	classifiers, err := Classifiers(ctx, workspace)
	for _, c := range classifiers {
		scorers = append(scorers, c.Fit)
	}
	return scorers, err
}
