package service

import (
	"context"
	"maps"
	"slices"

	"tidings/core/study"
)

func (s *Service) past(ctx context.Context) (past study.Past, err error) {
	if past.Changes, err = s.workspace.Changes(ctx); err != nil {
		return past, err
	}
	factors, err := s.workspace.Factors(ctx)
	if err != nil {
		return past, err
	}
	past.Factors = map[string]*study.Record{}
	for _, info := range factors {
		if past.Factors[info.Name], err = study.RecordOf(info); err != nil {
			return past, err
		}
	}
	past.Runs, err = s.Runs(ctx)
	return past, err
}

// OutdatedResult is a run, a blend or a classifier whose data has changed.
type OutdatedResult struct {
	Name         string `json:"name"`
	IsClassifier bool   `json:"is_classifier,omitempty"`
	study.Outdated
}

// Outdated lists the results that are stale or behind, without the settings of sweeps and the seeds of runs.
func (s *Service) Outdated(ctx context.Context) ([]OutdatedResult, error) {
	past, err := s.past(ctx)
	if err != nil {
		return nil, err
	}
	return s.outdatedIn(ctx, past)
}

func (s *Service) outdatedIn(ctx context.Context, past study.Past) ([]OutdatedResult, error) {
	results := []OutdatedResult{}
	for _, name := range slices.Sorted(maps.Keys(past.Factors)) {
		if run := past.Factors[name]; run != nil && !run.IsPart() {
			if outdated := past.OfRun(run); outdated != nil {
				results = append(results, OutdatedResult{name, false, *outdated})
			}
		}
	}
	classifiers, err := study.Classifiers(ctx, s.workspace)
	for _, c := range classifiers {
		if outdated := past.OfClassifier(c); outdated != nil {
			results = append(results, OutdatedResult{c.Name, true, *outdated})
		}
	}
	return results, err
}
