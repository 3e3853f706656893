package plugintest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"tidings/plugins/sdk"
)

// checkCancellation abandons a call, as the host does when a user withdraws a question to a plugin that stays running.
// It cancels at the job's first report of progress, or halfway if there is none.
func (t *trial) checkCancellation(ctx context.Context) error {
	const times = 10
	if err := t.restart(ctx); err != nil {
		return err
	}
	large, reports := t.scoring, false
	large.Samples, large.Report = slices.Repeat(large.Samples, times), func(sdk.Progress) { reports = true }
	began := time.Now()
	if _, err := t.score(ctx, large); err != nil {
		return fmt.Errorf("in a job of %d samples: %w", len(large.Samples), err)
	}
	takes := time.Since(began)

	call, cancel := context.WithCancel(ctx)
	defer cancel()
	if large.Report = func(sdk.Progress) { cancel() }; !reports {
		time.AfterFunc(takes/2, cancel)
	}
	_, _ = t.score(call, large) // it was cancelled, unless it finished first

	limit := t.Patience + 2*takes
	next, stop := context.WithTimeout(ctx, limit)
	defer stop()
	err := t.expect(next, t.scoring, t.all(), "after a cancelled call")
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("after a cancelled call, it did not answer the next within %s", limit.Round(time.Second))
	}
	return err
}
