package service

import (
	"context"
	"encoding/json"
	"fmt"

	"tidings/core/figure"
	"tidings/core/host"
	"tidings/core/study"
)

// Plugins lists the plugins that can be found.
func (s *Service) Plugins(ctx context.Context) []host.Listing { return s.host.List(ctx) }

// Run makes a factor and waits for it.
func (s *Service) Run(ctx context.Context, spec study.Spec, observer study.Observer) (study.Record, error) {
	return s.run(ctx, spec, study.Shelf{}, observer)
}

func (s *Service) run(ctx context.Context, spec study.Spec, shelf study.Shelf, observer study.Observer) (study.Record, error) {
	return withRunner(ctx, s, spec.Plugin, observer, func(r study.Runner) (study.Record, error) {
		r.Shelf = shelf
		return r.Run(ctx, spec)
	})
}

// Outline returns the folds that a run would have, without training anything.
func (s *Service) Outline(ctx context.Context, spec study.Spec) (figure.Folds, error) {
	unobserved := study.Observer{Progress: func(study.Progress) {}, Log: func(string) {}}
	folds, err := withPlugin(ctx, s, spec.Plugin, unobserved, func(r study.Runner) ([]study.Fold, error) { return r.Outline(ctx, spec) })
	if err != nil {
		return figure.Folds{}, err
	}
	locks, err := s.workspace.Locks(ctx)
	return figure.NewFolds(folds, locks), err
}

// withRunner is withPlugin for a use of fits and scores, which no cleaning may remove meanwhile.
func withRunner[T any](ctx context.Context, s *Service, plugin string, observer study.Observer, use func(study.Runner) (T, error)) (T, error) {
	release, err := s.workspace.Use(ctx)
	if err != nil {
		return *new(T), err
	}
	defer release()
	return withPlugin(ctx, s, plugin, observer, use)
}

// withPlugin keeps a plugin running for the length of one use.
func withPlugin[T any](ctx context.Context, s *Service, plugin string, observer study.Observer, use func(study.Runner) (T, error)) (T, error) {
	collectSooner(20)
	plugins := s.host
	plugins.Yields = observer.Background
	process, err := plugins.Start(ctx, plugin, observer.Log)
	if err != nil {
		return *new(T), err
	}
	defer process.Close()
	another := func(ctx context.Context) (study.Plugin, func(), error) {
		twin, err := plugins.Start(ctx, plugin, observer.Log)
		if err == nil && !process.IsCurrent() { // its fits would be stored under the key of the first
			twin.Close()
			err = fmt.Errorf("the plugin %s was replaced or ended during the run; repeat the run", plugin)
		}
		return twin, func() { twin.Close() }, err
	}
	return use(study.Runner{Workspace: s.workspace, Plugin: process, Another: another, Report: observer.Progress})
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
