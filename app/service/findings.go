package service

import (
	"context"
	"fmt"
	"slices"

	"tidings/core/figure"
	"tidings/core/study"
)

// FoldRequest names one fold of a finished run.
type FoldRequest struct {
	Run  string `json:"run"`
	Fold int    `json:"fold,omitempty" doc:"From 1; by default the latest with a model"`
}

// Findings is what each fold of a run found, and the sheet that shows one of them in full.
type Findings struct {
	Run   string         `json:"run"`
	Fold  int            `json:"fold" doc:"The one that the sheet shows"`
	Folds []study.Lesson `json:"folds"`
	Sheet figure.Sheet   `json:"-"`
}

// Findings reads what a run's models learned.
func (s *Service) Findings(ctx context.Context, r FoldRequest) (Findings, error) {
	run, err := s.finishedRun(ctx, r.Run)
	if err != nil {
		return Findings{}, err
	}
	fold, err := run.FoldNumbered(r.Fold)
	if err != nil {
		return Findings{}, err
	}
	lessons, err := run.Lessons(ctx, s.workspace)
	if err != nil {
		return Findings{}, err
	}
	shown := slices.IndexFunc(lessons, func(l study.Lesson) bool { return l.Fold == fold.Number })
	if shown < 0 {
		return Findings{}, fmt.Errorf("%q has no findings, since %s learned nothing", run.Name, run.Plugin)
	}
	if len(lessons[shown].Findings) == 0 {
		return Findings{}, fmt.Errorf("%s reported no findings in fold %d of %q", run.Plugin, fold.Number, run.Name)
	}
	sheet, err := s.cite(ctx, figure.RunFindingsSheet(run, lessons[shown], lessons), runSources(run))
	return Findings{run.Name, fold.Number, lessons, sheet}, err
}

// finishedRun returns the record of the plugin's run that now has a name.
func (s *Service) finishedRun(ctx context.Context, name string) (study.Record, error) {
	info, err := s.workspace.FactorInfo(ctx, name)
	if err != nil {
		return study.Record{}, err
	}
	run, err := study.RecordOf(info)
	if err != nil {
		return study.Record{}, err
	}
	if run == nil || run.Binary == "" {
		return study.Record{}, fmt.Errorf("%q was not made by a plugin, so it has no model", name)
	}
	return *run, nil
}
