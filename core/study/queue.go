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

// Job is a run in a Queue.
type Job struct {
	ID       int      `json:"id"`
	Spec     Spec     `json:"spec"`
	State    State    `json:"state" enum:"queued,running,done,failed,cancelled"`
	Progress Progress `json:"progress"`
	Seconds  float64  `json:"seconds" doc:"Time spent running"`
	Log      []string `json:"log" doc:"The plugin's latest output"`
	Error    string   `json:"error,omitempty"`
	Record   *Record  `json:"record,omitempty"`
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
	started  time.Time
	cancel   context.CancelFunc
	finished chan struct{}
}

// NewQueue returns an empty queue whose jobs are done by run.
func NewQueue(run func(context.Context, Spec, Observer) (Record, error)) *Queue {
	return &Queue{run: run}
}

// Submit adds a job.
func (q *Queue) Submit(spec Spec) (Job, error) {
	if err := spec.Check(); err != nil {
		return Job{}, err
	}
	spec.Name = spec.RunName()
	q.mutex.Lock()
	defer q.mutex.Unlock()
	ctx, cancel := context.WithCancel(context.Background())
	e := &entry{Job: Job{ID: len(q.entries) + 1, Spec: spec, State: Queued, Log: []string{}}, cancel: cancel, finished: make(chan struct{})}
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
	return e.Job, nil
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
	record, err := q.run(ctx, e.Spec, Observer{
		Progress: func(p Progress) { q.update(func() { e.Progress = p }) },
		Log:      func(line string) { q.update(func() { e.Log = append(e.Log[max(0, len(e.Log)+1-keptLines):], line) }) },
	})
	q.update(func() {
		e.Seconds = time.Since(e.started).Seconds()
		switch {
		case err == nil:
			e.State, e.Record = Done, &record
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
