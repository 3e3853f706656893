package study

import (
	"context"
	"fmt"
	"slices"

	"tidings/core/store"
	"tidings/plugins/sdk"
)

// Lesson is what the model of one fold found.
type Lesson struct {
	Fold     int           `json:"fold"`
	TestFrom string        `json:"test_from"`
	Findings []sdk.Finding `json:"findings"`
}

// Lessons reads the findings of each fold that has a model; of several seeds, the first's.
func (r Record) Lessons(ctx context.Context, workspace *store.Workspace) ([]Lesson, error) {
	var lessons []Lesson
	for _, fold := range r.Schedule {
		if fold.Fit != "" {
			fit, err := r.storedFit(ctx, workspace, fold.Fit)
			if err != nil {
				return nil, err
			}
			lessons = append(lessons, Lesson{fold.Number, fold.TestFrom, fit.Findings})
		}
	}
	return lessons, nil
}

func (r Record) storedFit(ctx context.Context, workspace *store.Workspace, key string) (fit FitRecord, err error) {
	stored, err := workspace.Fit(ctx, key, &fit)
	if err == nil && !stored {
		err = fmt.Errorf("a model of %q is no longer in %s; repeat the run", r.Name, workspace.ArtifactDir(key))
	}
	return fit, err
}

// FoldNumbered returns a fold that has a model or, in a sweep, a choice; 0 means the latest.
func (r Record) FoldNumbered(number int) (Fold, error) {
	if len(r.Schedule) == 0 {
		if number != 0 {
			return Fold{}, fmt.Errorf("%q has no folds, since %s does not train; leave out --fold", r.Name, r.Plugin)
		}
		return Fold{}, nil
	}
	for _, fold := range slices.Backward(r.Schedule) {
		switch {
		case fold.Skipped == "" && (number == 0 || number == fold.Number):
			return fold, nil
		case number == fold.Number:
			return fold, fmt.Errorf("fold %d of %q has no model: %s", number, r.Name, fold.Skipped)
		}
	}
	return Fold{}, fmt.Errorf("%q has folds 1 to %d, not %d", r.Name, len(r.Schedule), number)
}
