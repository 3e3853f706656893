package text

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"tidings/plugins/sdk/progress"
)

const itemsPerTask = 1024

// Map applies read to every item on all cores, and returns the results in order.
// It reports its progress as stage, one call at a time, and stops early if ctx ends.
func Map[Item, Result any](
	ctx context.Context, items []Item, stage string, report func(progress.Report), read func(Item) Result,
) ([]Result, error) {
	results := make([]Result, len(items))
	err := InBatches(ctx, len(items), stage, report, func(start, end int) {
		for i := start; i < end; i++ {
			results[i] = read(items[i])
		}
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}

// InBatches is Map for work that takes many items at once: those from start up to end.
func InBatches(ctx context.Context, items int, stage string, report func(progress.Report), work func(start, end int)) error {
	var reporting sync.Mutex
	done := 0
	EachRange(items, func(start, end int) {
		if ctx.Err() != nil {
			return
		}
		work(start, end)
		reporting.Lock()
		defer reporting.Unlock()
		done += end - start
		report(progress.Report{Stage: stage, Done: done, Total: items})
	})
	return ctx.Err()
}

// EachRange divides items into ranges that do not depend on the number of cores, and works through them on all.
func EachRange(items int, work func(start, end int)) {
	Each((items+itemsPerTask-1)/itemsPerTask, func(task int) {
		work(task*itemsPerTask, min((task+1)*itemsPerTask, items))
	})
}

// Each calls work for 0 to tasks-1 on all cores, and waits for them.
func Each(tasks int, work func(task int)) {
	var (
		next    atomic.Int64
		workers sync.WaitGroup
	)
	take := func() {
		for task := next.Add(1) - 1; task < int64(tasks); task = next.Add(1) - 1 {
			work(int(task))
		}
	}
	for range min(tasks, runtime.GOMAXPROCS(0)) - 1 {
		workers.Go(take)
	}
	take()
	workers.Wait()
}
