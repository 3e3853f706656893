package api

import (
	"context"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"tidings/app/service"
	"tidings/core/figure"
	"tidings/core/study"
)

// Run is a finished run, a blend or an imported factor.
type Run struct {
	ID       int64           `json:"id" doc:"0 for an imported factor"`
	Record   study.Record    `json:"record"`
	Account  *figure.Table   `json:"account,omitempty" doc:"How the run was made, in the report's words"`
	Choices  *figure.Table   `json:"choices,omitempty" doc:"Of a sweep"`
	LeftOut  figure.Table    `json:"left_out"`
	Replaced bool            `json:"replaced" doc:"A later run took its name"`
	Tags     []string        `json:"tags"`
	Outdated *study.Outdated `json:"outdated,omitempty" doc:"Set if its data has changed since it was made"`
}

// Cancellation names the job to stop.
type Cancellation struct {
	ID int `json:"id"`
}

// StoppedJob names the job to resume or dismiss.
type StoppedJob struct {
	ID int `json:"id"`
}

func registerRuns(api huma.API, s *service.Service) {
	get(api, "jobs", s.Jobs)
	post(api, "jobs", s.Submit)
	post(api, "jobs/study", s.SubmitStudy)
	post(api, "jobs/cancel", func(_ context.Context, c Cancellation) (Cancellation, error) { return c, s.Queue.Cancel(c.ID) })
	post(api, "jobs/resume", func(ctx context.Context, j StoppedJob) (study.Job, error) { return s.Resume(ctx, j.ID) })
	post(api, "jobs/dismiss", func(ctx context.Context, j StoppedJob) (StoppedJob, error) { return j, s.Dismiss(ctx, j.ID) })
	post(api, "jobs/losses", func(_ context.Context, r service.LossesRequest) (service.Losses, error) { return s.Losses(r) })

	get(api, "studies", func(context.Context) ([]service.StudyFile, error) { return service.ShippedStudies(), nil })
	post(api, "studies/read", s.Study)

	get(api, "runs", func(ctx context.Context) ([]Run, error) {
		entries, err := s.History(ctx)
		return newestFirst(entries), err
	})
	post(api, "runs/outline", s.Outline)
	post(api, "runs/folds", s.RunFolds)
	post(api, "runs/diff", s.DiffRuns)
	post(api, "runs/rename", s.Rename)
	post(api, "runs/tag", s.Tag)
	post(api, "runs/delete", s.Delete)
}

// newestFirst leaves out the settings of sweeps and the seeds of runs.
func newestFirst(entries []service.Entry) []Run {
	runs := []Run{}
	for _, e := range slices.Backward(entries) {
		if e.IsPart() {
			continue
		}
		run := Run{ID: e.ID, Record: e.Record, Replaced: e.Replaced, Tags: e.Tags, Outdated: e.Outdated}
		run.LeftOut = figure.Accounts([]figure.Origin{{Name: e.Name, Run: &e.Record}}, nil)[0]
		run.LeftOut.Note = ""
		if e.Plugin != study.ImportPlugin {
			run.Account = new(figure.RunTable(e.Record))
		}
		if e.Sweep != nil {
			run.Choices = new(figure.ChoiceTable(e.Record))
		}
		runs = append(runs, run)
	}
	return runs
}
