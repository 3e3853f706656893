package service

import (
	"context"
	"encoding/json"

	"tidings/core/figure"
	"tidings/core/host"
	"tidings/core/notice"
	"tidings/core/study"
)

// Plugins lists the plugins that can be found.
func (s *Service) Plugins(ctx context.Context) []host.Listing { return s.host.List(ctx) }

// Run makes a factor and waits for it.
func (s *Service) Run(ctx context.Context, spec study.Spec, observer study.Observer) (study.Record, error) {
	return runShelved(ctx, s.launch(ctx, spec.Plugin, observer), spec, study.Shelf{})
}

func runShelved(ctx context.Context, l *launch, spec study.Spec, shelf study.Shelf) (study.Record, error) {
	return withRunner(ctx, l, func(r study.Runner) (study.Record, error) {
		r.Shelf = shelf
		return r.Run(ctx, spec)
	})
}

// Outline returns the folds that a run would have, without training anything.
func (s *Service) Outline(ctx context.Context, spec study.Spec) (figure.Folds, error) {
	defer notice.Meanwhile(ctx, "laying out the folds")()
	unobserved := study.Observer{Progress: func(study.Progress) {}, Log: func(string) {}}
	folds, err := withPlugin(s.launch(ctx, spec.Plugin, unobserved), func(r study.Runner) ([]study.Fold, error) { return r.Outline(ctx, spec) })
	if err != nil {
		return figure.Folds{}, err
	}
	locks, err := s.workspace.Locks(ctx)
	return figure.NewFolds(folds, locks), err
}

// Runs returns the record of every finished run, oldest first, including those whose name a later run took.
func (s *Service) Runs(ctx context.Context) ([]study.Record, error) {
	stored, err := s.workspace.RunRecords(ctx)
	records := make([]study.Record, len(stored))
	for i, record := range stored {
		if err := json.Unmarshal(record, &records[i]); err != nil {
			return nil, err
		}
	}
	return records, err
}
