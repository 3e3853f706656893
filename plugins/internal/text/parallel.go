package text

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"tidings/plugins/sdk"
)

const itemsPerTask = 1024

// Map applies read to every item on all cores, and returns the results in order.
// It reports its progress as stage, one call at a time, and stops early if ctx ends.
func Map[Item, Result any](
	ctx context.Context, items []Item, stage string, report func(sdk.Progress), read func(Item) Result,
) ([]Result, error) {
	var (
		results   = make([]Result, len(items))
		tasks     errgroup.Group
		reporting sync.Mutex
		done      int
		start     int
	)
	tasks.SetLimit(runtime.GOMAXPROCS(0))
	for chunk := range slices.Chunk(items, itemsPerTask) {
		chunkResults := results[start:]
		start += len(chunk)
		tasks.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			for i, item := range chunk {
				chunkResults[i] = read(item)
			}
			reporting.Lock()
			defer reporting.Unlock()
			done += len(chunk)
			report(sdk.Progress{Stage: stage, Done: done, Total: len(items)})
			return nil
		})
	}
	if err := tasks.Wait(); err != nil {
		return nil, err
	}
	return results, nil
}
