package plugintest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"tidings/plugins/sdk"
)

// checkCancellation does as the host does: it abandons a call of a plugin that stays, and it kills one that runs.
func (t *trial) checkCancellation(ctx context.Context) error {
	if err := t.restart(ctx); err != nil {
		return err
	}
	const times = 10
	large, reports := t.scoring, false
	large.Samples, large.Report = slices.Repeat(large.Samples, times), func(sdk.Progress) { reports = true }
	began := time.Now()
	if _, err := t.score(ctx, large); err != nil {
		return fmt.Errorf("in a job of %d samples: %w", len(large.Samples), err)
	}
	takes := time.Since(began)
	limit := t.Patience + 2*takes
	// interrupt calls stop at the job's first report, or halfway if it makes none.
	interrupt := func(ctx context.Context, stop func()) {
		if large.Report = func(sdk.Progress) { stop() }; !reports {
			defer time.AfterFunc(takes/2, stop).Stop()
		}
		_, _ = t.score(ctx, large) // it was cancelled, unless it finished first
		stop()
	}

	call, cancel := context.WithCancel(ctx)
	interrupt(call, cancel)
	next, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if err := t.expect(next, t.scoring, t.all(), "after a cancelled call"); errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("after a cancelled call, it did not answer the next within %s", limit.Round(time.Second))
	} else if err != nil {
		return err
	}

	ended, process := make(chan struct{}), t.process
	call, cancel = context.WithCancel(ctx)
	interrupt(call, func() { cancel(); t.kill() })
	t.process = nil
	go func() { process.Close(); close(ended) }()
	select {
	case <-ended:
		return nil
	case <-time.After(limit):
		return fmt.Errorf("%s after it was killed, a process of its own still ran", limit.Round(time.Second))
	}
}
