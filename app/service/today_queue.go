package service

import (
	"context"
	"errors"
	"log"

	"tidings/core/study"
)

// listJob stands for the plugin in the job of issuing a list.
const listJob = "today"

// Issuance says what came of asking for a list.
type Issuance struct {
	Portfolio string `json:"portfolio"`
	Outcome   string `json:"outcome" locale:"text"`
}

// QueueToday has the queue do Today, and waits for that. The job is listed only until it ends:
// it is not a run to resume, and asking for the list again goes on from the folds that it finished.
func (s *Service) QueueToday(ctx context.Context, r TodayRequest) (Issuance, error) {
	p, err := s.portfolioFor(ctx, r)
	if err != nil {
		return Issuance{}, err
	}
	task := study.Task{Spec: study.Spec{Name: p.Factor, Model: study.Model{Plugin: listJob}}}
	held, err := s.workspace.HoldJob(ctx, study.Job{Task: task, State: study.Queued}, 0) // so that the factor is not renamed or deleted meanwhile
	if err != nil {
		return Issuance{}, err
	}
	var today Today
	ended := make(chan study.Job, 1)
	s.Queue.Add(held.ID, task, func(ctx context.Context, observer study.Observer) (err error) {
		today, err = s.Today(ctx, r, observer)
		return err
	}, func(job study.Job) {
		if job.State.IsLive() {
			return
		}
		if err := held.Drop(context.WithoutCancel(ctx)); err != nil { // the list matters more than the note of its job
			log.Printf("cannot forget job %d: %v", job.ID, err)
		}
		held.Release()
		ended <- job
	})
	job := <-ended
	_ = s.Queue.Cancel(job.ID) // only to wait until the queue has seen it end
	s.Queue.Forget(job.ID)
	switch job.State {
	case study.Done:
		return Issuance{p.Name, today.Outcome()}, nil
	case study.Failed:
		return Issuance{}, errors.New(job.Error)
	default:
		return Issuance{}, errors.New("the update was cancelled, and no list was issued")
	}
}
