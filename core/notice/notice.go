// Package notice lets deep code tell the user why nothing seems to happen.
package notice

import (
	"context"
	"fmt"
	"sync"
	"time"
)

// patience is how long a user waits before being told why, and again between reports of progress.
const patience = time.Second

type listenerKey struct{}

// Counter is a context's listener, for code that has no context. Its zero value tells no one.
type Counter struct{ *listener }

// CounterOf returns the Counter of a context.
func CounterOf(ctx context.Context) Counter {
	l, _ := ctx.Value(listenerKey{}).(*listener)
	return Counter{l}
}

type listener struct {
	listen func(text string)
	mutex  sync.Mutex
	told   time.Time // of progress, or when the wait began
}

// To returns a context whose notices go to listen, from any goroutine.
func To(ctx context.Context, listen func(text string)) context.Context {
	return context.WithValue(ctx, listenerKey{}, &listener{listen: listen, told: time.Now()})
}

// Give passes text to the context's listener, if it has one.
func Give(ctx context.Context, text string) {
	if l, ok := ctx.Value(listenerKey{}).(*listener); ok {
		l.listen(text)
	}
}

// Count returns a function to call, from any goroutine, as each part of a total is done. The share
// that is done becomes a notice once a second, so a wait that is shorter than that has none.
func Count(ctx context.Context, work string, total int) (done func(part int)) {
	return CounterOf(ctx).Count(work, total)
}

// Count is the package's Count, in the Counter's context.
func (l Counter) Count(work string, total int) (done func(part int)) {
	if l.listener == nil {
		return func(int) {}
	}
	sum := 0
	return func(part int) {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		if sum += part; time.Since(l.told) >= patience {
			l.told = time.Now()
			l.listen(fmt.Sprintf("%s: %d%%", work, 100*min(sum, total)/max(total, 1)))
		}
	}
}

// Meanwhile is for work whose share cannot be counted. Until stop is called, it gives the time taken once a second.
func Meanwhile(ctx context.Context, work string) (stop func()) {
	working, end := context.WithCancel(ctx)
	var teller sync.WaitGroup
	teller.Go(func() {
		for began := time.Now(); ; {
			select {
			case <-time.After(patience):
				Give(ctx, fmt.Sprintf("%s: %s", work, time.Since(began).Round(time.Second)))
			case <-working.Done():
				return
			}
		}
	})
	return func() {
		end()
		teller.Wait()
	}
}

// Await calls try until it is done or fails. If that takes over a second, it gives text as a notice.
func Await(ctx context.Context, text string, try func() (done bool, err error)) error {
	const pause = 50 * time.Millisecond
	for began, told := time.Now(), false; ; {
		if done, err := try(); done || err != nil {
			return err
		}
		if !told && time.Since(began) > patience {
			Give(ctx, text)
			told = true
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
