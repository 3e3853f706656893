package service

import (
	"context"
	"encoding/json"

	"tidings/core/host"
	"tidings/core/study"
)

// Plugins lists the plugins that can be found.
func (s *Service) Plugins(ctx context.Context) []host.Listing { return s.host.List(ctx) }

// Run makes a factor and waits for it.
func (s *Service) Run(ctx context.Context, spec study.Spec, observer study.Observer) (study.Record, error) {
	return withRunner(ctx, s, spec.Plugin, observer, func(r study.Runner) (study.Record, error) { return r.Run(ctx, spec) })
}

// withRunner keeps a plugin running for the length of one use.
func withRunner[T any](ctx context.Context, s *Service, plugin string, observer study.Observer, use func(study.Runner) (T, error)) (T, error) {
	collectSooner(20)
	process, err := s.host.Start(ctx, plugin, observer.Log)
	if err != nil {
		return *new(T), err
	}
	defer process.Close()
	return use(study.Runner{Workspace: s.workspace, Plugin: process, Report: observer.Progress})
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
