package study

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"
)

// State is where a job is in its life.
type State string

// The states of a job.
const (
	Queued    State = "queued"
	Running   State = "running"
	Done      State = "done"
	Failed    State = "failed"
	Cancelled State = "cancelled"
)

// Job is a run, or the test of a classifier, in a Queue.
type Job struct {
	ID         int      `json:"id"`
	Spec       Spec     `json:"spec"`
	Classifier bool     `json:"classifier,omitempty" doc:"The job tests a classifier, and Spec holds only its model, name and corpus"`
	State      State    `json:"state" enum:"queued,running,done,failed,cancelled"`
	Progress   Progress `json:"progress"`
	Seconds    float64  `json:"seconds" doc:"Time spent running"`
	Log        []string `json:"log" doc:"The plugin's latest output"`
	Error      string   `json:"error,omitempty"`
	Record     *Record  `json:"record,omitempty"`
}

// Observer follows a run. Its functions may be called from any goroutine.
type Observer struct {
	Progress func(Progress)
	Log      func(line string)
}

// Queue runs jobs one at a time, in order, since each takes the whole GPU.
type Queue struct {
	run     func(context.Context, Spec, Observer) (Record, error)
	mutex   sync.Mutex
	entries []*entry
	workers sync.WaitGroup
}

type entry struct {
	Job
	do       func(context.Context, Observer) (*Record, error)
	started  time.Time
	cancel   context.CancelFunc
	finished chan struct{}
}

// NewQueue returns an empty queue whose jobs are done by run.
func NewQueue(run func(context.Context, Spec, Observer) (Record, error)) *Queue {
	return &Queue{run: run}
}

// Submit adds a run.
func (q *Queue) Submit(spec Spec) (Job, error) {
	if err := spec.Check(); err != nil {
		return Job{}, err
	}
	spec.Name = spec.RunName()
	return q.add(Job{Spec: spec}, func(ctx context.Context, observer Observer) (*Record, error) {
		record, err := q.run(ctx, spec, observer)
		return &record, err
	}), nil
}

// SubmitClassifier adds the test of a classifier, which classify will do.
func (q *Queue) SubmitClassifier(spec ClassifySpec, classify func(context.Context, ClassifySpec, Observer) (Classification, error)) (Job, error) {
	if err := spec.Check(); err != nil {
		return Job{}, err
	}
	job := Job{Spec: Spec{Model: spec.Model, Name: spec.ResultName(), Texts: spec.Texts}, Classifier: true}
	return q.add(job, func(ctx context.Context, observer Observer) (*Record, error) {
		_, err := classify(ctx, spec, observer)
		return nil, err
	}), nil
}

func (q *Queue) add(job Job, do func(context.Context, Observer) (*Record, error)) Job {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	ctx, cancel := context.WithCancel(context.Background())
	job.ID, job.State, job.Log = len(q.entries)+1, Queued, []string{}
	e := &entry{Job: job, do: do, cancel: cancel, finished: make(chan struct{})}
	var ahead *entry
	if len(q.entries) > 0 {
		ahead = q.entries[len(q.entries)-1]
	}
	q.entries = append(q.entries, e)
	q.workers.Go(func() {
		defer close(e.finished)
		defer cancel()
		if ahead != nil {
			<-ahead.finished
		}
		q.work(ctx, e)
	})
	return job
}

func (q *Queue) update(change func()) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	change()
}

func (q *Queue) work(ctx context.Context, e *entry) {
	const keptLines = 200
	begun := false
	q.update(func() {
		if begun = e.State == Queued; begun {
			e.State, e.started = Running, time.Now()
		}
	})
	if !begun {
		return
	}
	record, err := e.do(ctx, Observer{
		Progress: func(p Progress) { q.update(func() { e.Progress = p }) },
		Log:      func(line string) { q.update(func() { e.Log = append(e.Log[max(0, len(e.Log)+1-keptLines):], line) }) },
	})
	q.update(func() {
		e.Seconds = time.Since(e.started).Seconds()
		switch {
		case err == nil:
			e.State, e.Record = Done, record
		case errors.Is(ctx.Err(), context.Canceled):
			e.State = Cancelled
		default:
			e.State, e.Error = Failed, err.Error()
		}
	})
}

// Jobs returns every job, oldest first.
func (q *Queue) Jobs() []Job {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	jobs := make([]Job, len(q.entries))
	for i, e := range q.entries {
		jobs[i] = e.Job
		jobs[i].Log = slices.Clone(e.Log)
		if e.State == Running {
			jobs[i].Seconds = time.Since(e.started).Seconds()
		}
	}
	return jobs
}

// Cancel stops a job that has not ended. Its finished folds stay stored.
func (q *Queue) Cancel(id int) error {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if id < 1 || id > len(q.entries) {
		return fmt.Errorf("there is no job %d", id)
	}
	e := q.entries[id-1]
	if e.State == Queued {
		e.State = Cancelled
	}
	e.cancel()
	return nil
}

// Close cancels every job and waits for them to end.
func (q *Queue) Close() {
	for _, job := range slices.Backward(q.Jobs()) {
		_ = q.Cancel(job.ID) // the job exists
	}
	q.workers.Wait()
}
