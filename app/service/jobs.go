package service

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"slices"

	"tidings/core/figure"
	"tidings/core/store"
	"tidings/core/study"
)

// Submit queues a run.
func (s *Service) Submit(ctx context.Context, spec study.Spec) (study.Job, error) {
	task, err := study.TaskOf(spec)
	if err != nil {
		return study.Job{}, err
	}
	return s.enqueue(ctx, task, 0)
}

// SubmitClassifier queues the test of a classifier.
func (s *Service) SubmitClassifier(ctx context.Context, spec study.ClassifySpec) (study.Job, error) {
	if err := spec.Check(); err != nil {
		return study.Job{}, err
	}
	return s.enqueue(ctx, study.Task{Spec: study.Spec{Model: spec.Model, Name: spec.ResultName(), Texts: spec.Texts}, Classifier: &spec}, 0)
}

// StudyRequest is a study file, and what to lay over its runs.
type StudyRequest struct {
	File  StudyFile `json:"file"`
	Name  string    `json:"name,omitempty" doc:"Of its sole blend or run, and before the names of the rest"`
	Texts string    `json:"texts,omitempty" doc:"The corpus of each run that names none"`

	Start       string `json:"start,omitempty"`
	Device      string `json:"device,omitempty"`
	TrainMonths int    `json:"train_months,omitempty"`
	TestMonths  int    `json:"test_months,omitempty"`
	MaxTrain    int    `json:"max_train,omitempty"`
	Seed        int64  `json:"seed,omitempty"`
}

// Study reads what a request asks for.
func (s *Service) Study(ctx context.Context, r StudyRequest) (study.Study, error) {
	return s.ReadStudy(ctx, r.File.Name, []byte(r.File.Content), study.Spec{
		Model: study.Model{Device: r.Device, MaxTrain: r.MaxTrain, Seed: r.Seed},
		Name:  r.Name, Texts: r.Texts, Start: r.Start, TrainMonths: r.TrainMonths, TestMonths: r.TestMonths,
	})
}

// SubmitStudy queues a study's runs and blends as one job.
func (s *Service) SubmitStudy(ctx context.Context, r StudyRequest) (study.Job, error) {
	plan, err := s.Study(ctx, r)
	if err != nil {
		return study.Job{}, err
	}
	return s.enqueue(ctx, study.Task{Spec: study.Spec{Name: cmp.Or(r.Name, r.File.Name)}, Study: &plan}, 0)
}

// enqueue stores a job until it succeeds, so that it can be resumed however it ends.
func (s *Service) enqueue(ctx context.Context, task study.Task, resumes int) (study.Job, error) {
	held, err := s.workspace.HoldJob(ctx, study.Job{Task: task, State: study.Queued}, resumes)
	if err != nil {
		return study.Job{}, err
	}
	ctx = context.WithoutCancel(ctx)
	job := s.Queue.Add(held.ID, task, s.workOf(task), func(job study.Job) {
		var err error
		if job.State == study.Done {
			err = held.Drop(ctx)
		} else {
			err = held.Save(ctx, job)
		}
		if err != nil { // the run matters more than the note of it
			log.Printf("cannot store the state of job %d: %v", job.ID, err)
		}
		if !job.State.IsLive() {
			held.Release()
		}
	})
	s.Queue.Forget(resumes)
	return job, nil
}

func (s *Service) workOf(task study.Task) study.Work {
	switch {
	case task.Classifier != nil:
		return func(ctx context.Context, observer study.Observer) error {
			_, err := s.Classify(ctx, *task.Classifier, observer)
			return err
		}
	case task.Study != nil:
		return func(ctx context.Context, observer study.Observer) error {
			_, err := s.RunStudy(ctx, *task.Study, func(name string) study.Observer {
				named := observer
				named.Progress = func(p study.Progress) {
					p.Run = name
					observer.Progress(p)
				}
				return named
			})
			return err
		}
	}
	return s.Queue.RunOf(task.Spec)
}

// storedJobs returns the jobs that some program has in hand, and those that stopped short.
func (s *Service) storedJobs(ctx context.Context) (held, stopped []study.Job, err error) {
	stored, err := s.workspace.Jobs(ctx)
	for _, row := range stored {
		var job study.Job
		if err := json.Unmarshal(row.Job, &job); err != nil {
			return nil, nil, err
		}
		if job.ID = row.ID; row.Held {
			held = append(held, job)
			continue
		}
		if job.Curves, job.Left, job.GPUs = 0, nil, nil; job.State.IsLive() {
			job.State = study.Interrupted
		}
		stopped = append(stopped, job)
	}
	return held, stopped, err
}

// Jobs returns this program's jobs and those that earlier ones left unfinished, oldest first.
func (s *Service) Jobs(ctx context.Context) ([]study.Job, error) {
	_, stopped, err := s.storedJobs(ctx)
	jobs := append(s.Queue.Jobs(), stopped...)
	slices.SortStableFunc(jobs, func(a, b study.Job) int { return cmp.Compare(a.ID, b.ID) })
	return slices.CompactFunc(jobs, func(a, b study.Job) bool { return a.ID == b.ID }), err
}

// Resume queues a job that stopped short again, under a new id. The folds that it finished are reused.
func (s *Service) Resume(ctx context.Context, id int) (study.Job, error) {
	held, stopped, err := s.storedJobs(ctx)
	for _, job := range slices.Concat(held, stopped) {
		if job.ID == id {
			return s.enqueue(ctx, job.Task, id)
		}
	}
	return study.Job{}, cmp.Or(err, store.ErrNoJob)
}

// Dismiss takes a job that has ended off the list. Its finished folds stay stored.
func (s *Service) Dismiss(ctx context.Context, id int) error {
	if err := s.workspace.DropJob(ctx, id); err != nil && !errors.Is(err, store.ErrNoJob) {
		return err
	}
	s.Queue.Forget(id)
	return nil
}

// LossesRequest names one fit of a job.
type LossesRequest struct {
	Job   int `json:"job"`
	Curve int `json:"curve,omitempty" doc:"From 1; by default the latest"`
}

// Losses is the chart of one fit, and the fits that there are to choose from.
type Losses struct {
	Curves []study.LossCurve `json:"curves"`
	Chart  figure.Chart      `json:"chart"`
}

// Losses draws the training and validation loss of a fit, as far as it has come.
func (s *Service) Losses(r LossesRequest) (Losses, error) {
	curves, err := s.Queue.Losses(r.Job)
	if err != nil {
		return Losses{}, err
	}
	number := cmp.Or(r.Curve, len(curves))
	if number < 1 || number > len(curves) {
		return Losses{}, fmt.Errorf("job %d has the losses of %d fits", r.Job, len(curves))
	}
	return Losses{curves, figure.LossChart(curves[number-1])}, nil
}
