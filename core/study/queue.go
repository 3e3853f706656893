package study

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"tidings/core/gpu"
	"tidings/core/notice"
	"tidings/plugins/sdk"
)

// Observer follows a run. Its functions may be called from any goroutine.
type Observer struct {
	Progress func(Progress)
	Log      func(line string)
	// Background says that the user is doing other things meanwhile.
	Background bool
}

// Work does a job's task.
type Work func(context.Context, Observer) error

// Queue runs jobs one at a time, in order, since each takes the whole GPU.
type Queue struct {
	run      func(context.Context, Spec, Observer) (Record, error)
	mutex    sync.Mutex
	entries  []*entry
	drained  chan struct{} // closed once the latest job and all before it have ended
	workers  sync.WaitGroup
	unstored atomic.Int32
}

type entry struct {
	Job
	keep    func(Job)
	started time.Time
	counted Progress // the latest whose models are in the job's counts
	pace    pace
	losses  lossCurves
	stop    context.CancelCauseFunc
	ended   chan struct{}
}

var errClosed = errors.New("the queue was closed")

// NewQueue returns an empty queue whose plain runs are done by run.
func NewQueue(run func(context.Context, Spec, Observer) (Record, error)) *Queue {
	q := &Queue{run: run, drained: make(chan struct{})}
	close(q.drained)
	return q
}

// RunOf returns the work of a plain run.
func (q *Queue) RunOf(spec Spec) Work {
	return func(ctx context.Context, observer Observer) error {
		_, err := q.run(ctx, spec, observer)
		return err
	}
}

// Submit queues a run of which nothing is kept, for a caller that starts it again by itself, as the demo does.
func (q *Queue) Submit(spec Spec) (Job, error) {
	const pastStoredIDs = 1 << 30
	task, err := TaskOf(spec)
	if err != nil {
		return Job{}, err
	}
	return q.Add(pastStoredIDs+int(q.unstored.Add(1)), task, q.RunOf(task.Spec), func(Job) {}), nil
}

// Add queues a task. keep is given the job whenever it has trained a model, and last when it has ended, before Jobs shows that.
func (q *Queue) Add(id int, task Task, work Work, keep func(Job)) Job {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	ctx, stop := context.WithCancelCause(context.Background())
	e := &entry{Job: Job{ID: id, Task: task, State: Queued, Log: []string{}}, keep: keep, stop: stop, ended: make(chan struct{})}
	ahead, drained := q.drained, make(chan struct{})
	q.entries, q.drained = append(q.entries, e), drained
	q.workers.Go(func() {
		defer close(drained)
		select {
		case <-ahead:
		case <-ctx.Done():
		}
		q.end(ctx, e, q.work(ctx, e, work))
		<-ahead
	})
	return e.Job
}

// update changes an entry, and returns its job as it then is.
func (q *Queue) update(e *entry, change func()) Job {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	change()
	return e.Job
}

func (q *Queue) work(ctx context.Context, e *entry, work Work) error {
	const keptLines = 200
	if ctx.Err() != nil {
		return ctx.Err()
	}
	q.update(e, func() { e.State, e.started = Running, time.Now() })
	watchGPUs := sync.OnceFunc(func() { q.workers.Go(func() { q.watchGPUs(ctx, e) }) })
	ctx = notice.To(ctx, func(text string) {
		q.update(e, func() { e.Progress.Stage, e.Progress.Done, e.Progress.Total = text, 0, 0 })
	})
	return work(ctx, Observer{
		Background: true,
		Log: func(line string) {
			q.update(e, func() { e.Log = append(e.Log[max(0, len(e.Log)+1-keptLines):], line) })
		},
		Progress: func(p Progress) {
			if p.Device == sdk.DeviceCUDA {
				watchGPUs()
			}
			var fitted int
			if job := q.update(e, func() { fitted = e.Fitted; e.follow(p, time.Now()) }); job.Fitted > fitted {
				e.keep(job)
			}
		},
	})
}

func (e *entry) follow(p Progress, now time.Time) {
	if p.Run != e.Progress.Run {
		e.pace = pace{}
	}
	if p.Device != "" { // a model reports, and each counts from nothing
		if p.Run != e.counted.Run || p.Setting != e.counted.Setting {
			e.counted = Progress{}
		}
		e.Fitted, e.Reused, e.Device, e.counted = e.Fitted+p.Fitted-e.counted.Fitted, e.Reused+p.Reused-e.counted.Reused, p.Device, p
	}
	e.Progress = p
	e.pace.follow(p, now)
	e.losses.follow(p)
	e.Curves = len(e.losses)
	e.tick(now)
}

// tick brings a running job's times up to date.
func (e *entry) tick(now time.Time) {
	share := e.pace.share(now)
	if e.Study != nil {
		share = (float64(max(slices.Index(e.Factors(), e.Progress.Run), 0)) + share) / float64(len(e.Study.Runs))
	}
	e.Seconds, e.Share, e.Left = now.Sub(e.started).Seconds(), max(e.Share, share), e.pace.left(now)
}

// watchGPUs reads their memory until the job ends, so that listing the jobs starts no program.
func (q *Queue) watchGPUs(ctx context.Context, e *entry) {
	const interval = 2 * time.Second
	for ctx.Err() == nil {
		gpus, _ := gpu.Read(ctx) // without figures, none are shown
		q.update(e, func() {
			if e.State == Running {
				e.GPUs = gpus
			}
		})
		select {
		case <-time.After(interval):
		case <-ctx.Done():
		}
	}
}

func (q *Queue) end(ctx context.Context, e *entry, err error) {
	job := q.update(e, func() {
		if e.State == Running {
			e.tick(time.Now())
		}
	})
	switch job.Left, job.GPUs = nil, nil; {
	case err == nil:
		job.State, job.Share = Done, 1
	case errors.Is(context.Cause(ctx), errClosed):
		job.State = Interrupted
	case ctx.Err() != nil:
		job.State = Cancelled
	default:
		job.State, job.Error = Failed, err.Error()
	}
	e.keep(job)
	q.update(e, func() { e.Job = job })
	e.stop(nil)
	close(e.ended)
}

// Jobs returns every job, oldest first.
func (q *Queue) Jobs() []Job {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	jobs := make([]Job, len(q.entries))
	for i, e := range q.entries {
		if e.State == Running {
			e.tick(time.Now())
		}
		jobs[i] = e.Job
		jobs[i].Log = slices.Clone(e.Log)
	}
	return jobs
}

// with calls use on the entry of a job, under the lock.
func (q *Queue) with(id int, use func(*entry)) error {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	i := slices.IndexFunc(q.entries, func(e *entry) bool { return e.ID == id })
	if i < 0 {
		return fmt.Errorf("there is no job %d", id)
	}
	use(q.entries[i])
	return nil
}

// Losses returns the curves of a job's fits, oldest first.
func (q *Queue) Losses(id int) (curves []LossCurve, err error) {
	err = q.with(id, func(e *entry) {
		if curves = slices.Clone(e.losses); len(curves) > 0 { // only the last still changes
			curves[len(curves)-1].Points = slices.Clone(curves[len(curves)-1].Points)
		}
	})
	return curves, err
}

// Cancel stops a job, and waits for it to end. Its finished folds stay stored.
func (q *Queue) Cancel(id int) error {
	var found *entry
	if err := q.with(id, func(e *entry) { found = e }); err != nil {
		return err
	}
	found.stop(nil)
	<-found.ended
	return nil
}

// Forget takes a job off the list, if it has ended.
func (q *Queue) Forget(id int) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.entries = slices.DeleteFunc(q.entries, func(e *entry) bool { return e.ID == id && !e.State.IsLive() })
}

// Close interrupts every job and waits for them to end.
func (q *Queue) Close() {
	q.mutex.Lock()
	for _, e := range slices.Backward(q.entries) {
		e.stop(errClosed)
	}
	q.mutex.Unlock()
	q.workers.Wait()
}
