package api

import (
	"context"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"tidings/app/service"
	"tidings/core/figure"
	"tidings/core/study"
)

// Run is a finished run.
type Run struct {
	Record   study.Record  `json:"record"`
	Account  figure.Table  `json:"account" doc:"How the run was made, in the report's words"`
	Choices  *figure.Table `json:"choices,omitempty" doc:"Of a sweep"`
	Replaced bool          `json:"replaced" doc:"A later run took its name"`
}

// Cancellation names the job to stop.
type Cancellation struct {
	ID int `json:"id"`
}

func registerRuns(api huma.API, s *service.Service) {
	get(api, "jobs", func(context.Context) ([]study.Job, error) { return s.Queue.Jobs(), nil })
	post(api, "jobs", func(_ context.Context, spec study.Spec) (study.Job, error) { return s.Queue.Submit(spec) })
	post(api, "jobs/cancel", func(_ context.Context, c Cancellation) (Cancellation, error) { return c, s.Queue.Cancel(c.ID) })
	get(api, "runs", func(ctx context.Context) ([]Run, error) {
		records, err := s.Runs(ctx)
		return newestFirst(records), err
	})
}

// newestFirst leaves out the settings of sweeps and the seeds of runs.
func newestFirst(records []study.Record) []Run {
	runs := []Run{}
	taken := map[string]bool{}
	for _, record := range slices.Backward(records) {
		run := Run{Record: record, Account: figure.RunTable(record), Replaced: taken[record.Name]}
		if record.Sweep != nil {
			run.Choices = new(figure.ChoiceTable(record))
		}
		if taken[record.Name] = true; !record.IsPart() {
			runs = append(runs, run)
		}
	}
	return runs
}
