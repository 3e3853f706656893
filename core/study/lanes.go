package study

import (
	"context"
	"runtime"
	"sync"
)

// Each lane holds a fold's texts and model, so these bound the memory.
const mostLanes, mostTextsInLanes = 4, 1_000_000

// lanes says how many folds are in hand at once. It has no effect on any result.
func (r *run) lanes(texts []*text) int {
	// An update keeps to a budget fold by fold, and folds that train on another corpus may share one model.
	if !r.plan.OneCore || r.Another == nil || r.upkeep != nil || r.spec.TrainTexts != "" {
		return 1
	}
	return lanesFor(runtime.GOMAXPROCS(0), r.course.periods, texts)
}

// lanesFor gives more lanes than cores, so that an odd fold does not run alone.
func lanesFor(cores int, periods []period, texts []*text) int {
	lanes := min(cores*3/2, mostLanes, len(periods))
	for _, p := range periods {
		lanes = min(lanes, mostTextsInLanes/max(len(between(texts, p.trainFrom, p.end)), 1))
	}
	return max(lanes, 1)
}

// lane is one fold's own copy of a run.
type lane struct {
	run
	done chan struct{}
	// Progress waits in early until the folds before have finished.
	mutex  sync.Mutex
	early  []Progress
	report func(Progress)
}

// inLanes calls work for every fold, width at a time. What work
// returns is called, like the progress, in the order of the folds, and its error ends them all.
func (r *run) inLanes(ctx context.Context, width int, work func(ctx context.Context, lane *run) (keep func() error)) error {
	processes := &pool{Plugin: r.Runner.Plugin, idle: []Plugin{r.Runner.Plugin}, another: r.Another, lasting: ctx}
	defer processes.close()
	var working sync.WaitGroup
	defer working.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	lanes, keeps := make([]*lane, 0, r.folds), make([]func() error, r.folds)
	for i := range r.folds {
		for next := len(lanes); next < min(i+width, r.folds); next++ {
			l := r.newLane(next+1, processes)
			lanes = append(lanes, l)
			working.Go(func() {
				defer close(l.done)
				keeps[next] = work(ctx, &l.run)
			})
		}
		l, fitted, reused := lanes[i], r.fitted, r.reused
		l.lead(func(p Progress) {
			p.Fitted, p.Reused, p.Lanes = fitted+p.Fitted, reused+p.Reused, width
			r.Report(p)
		})
		<-l.done
		r.fold, r.fitted, r.reused, r.record.Scored = i+1, fitted+l.fitted, reused+l.reused, r.record.Scored+l.record.Scored
		if err := keeps[i](); err != nil {
			return err
		}
		lanes[i], keeps[i] = nil, nil
	}
	return nil
}

func (r *run) newLane(fold int, plugin Plugin) *lane {
	l, m := &lane{run: *r, done: make(chan struct{})}, *r.model
	m.fold, m.fitted, m.reused, m.known, m.Runner.Plugin, m.Report = fold, 0, 0, nil, plugin, l.hear
	l.model, l.record = &m, Record{}
	return l
}

func (l *lane) hear(p Progress) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.report == nil {
		l.early = append(l.early, p)
	} else {
		l.report(p)
	}
}

// lead passes on the lane's progress so far, and from now on.
func (l *lane) lead(report func(Progress)) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, p := range l.early {
		report(p)
	}
	l.early, l.report = nil, report
}
