// Package notice lets deep code tell the user why nothing seems to happen.
package notice

import (
	"context"
	"time"
)

type listenerKey struct{}

// To returns a context whose notices go to listen, from any goroutine.
func To(ctx context.Context, listen func(text string)) context.Context {
	return context.WithValue(ctx, listenerKey{}, listen)
}

// Give passes text to the context's listener, if it has one.
func Give(ctx context.Context, text string) {
	if listen, ok := ctx.Value(listenerKey{}).(func(string)); ok {
		listen(text)
	}
}

// Await calls try until it is done or fails. If that takes over a second, it gives text as a notice.
func Await(ctx context.Context, text string, try func() (done bool, err error)) error {
	const pause = 50 * time.Millisecond
	for began, told := time.Now(), false; ; {
		if done, err := try(); done || err != nil {
			return err
		}
		if !told && time.Since(began) > time.Second {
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
