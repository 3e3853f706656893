package host

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"sync/atomic"
	"time"

	"tidings/core/notice"
	"tidings/plugins/sdk"
)

const patienceVariable = "TIDINGS_PLUGIN_PATIENCE"

// readPatience returns how long a plugin may give no sign of life; 0 is for ever.
func readPatience() (time.Duration, error) {
	given := cmp.Or(os.Getenv(patienceVariable), "15m")
	patience, err := time.ParseDuration(given)
	if err != nil || patience != 0 && patience < time.Second {
		return 0, fmt.Errorf("TIDINGS_PLUGIN_PATIENCE is %q; give a time such as 30m, or 0 to wait for ever", given)
	}
	return patience, nil
}

// The watchdog counts its own looks and not the clock, so time in which the machine slept, or the host was stopped too, does not count.
// By default it looks once a second.
const (
	looksInAll      = 900
	looksWhenIdle   = 60 // before a warning, or the end of a start
	looksWhenHalted = 30
)

type phase int

const (
	starting phase = iota
	working
)

// watchdog ends a plugin that hangs in a call. It asks nothing of the plugin.
type watchdog struct {
	patience time.Duration
	child    *child
	output   *output
	reports  atomic.Int64
	reason   atomic.Value
}

// verdict says why the watchdog ended the plugin, if it did.
func (w *watchdog) verdict() string {
	reason, _ := w.reason.Load().(string)
	return reason
}

// hearing makes each report of progress a sign of life.
func (w *watchdog) hearing(report func(sdk.Progress)) func(sdk.Progress) {
	return func(p sdk.Progress) {
		w.reports.Add(1)
		report(p)
	}
}

// watch looks at the plugin until stop is called.
func (w *watchdog) watch(ctx context.Context, during phase) (stop func()) {
	if w.patience == 0 {
		return func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	gone := make(chan struct{})
	go func() {
		defer close(gone)
		v := vigil{phase: during, interval: w.patience / looksInAll}
		for {
			select {
			case <-time.After(v.interval):
			case <-ctx.Done():
				return
			}
			now, known := readVitals(int(w.child.pid.Load()))
			warning, reason := v.look(signs{now, w.reports.Load() + w.output.writes.Load()}, known)
			if warning != "" {
				notice.Give(ctx, warning)
			}
			if reason != "" {
				w.reason.Store(reason)
				w.child.kill()
				return
			}
		}
	}()
	return func() {
		cancel()
		<-gone
	}
}

// signs only grow while a plugin works.
type signs struct {
	vitals
	words int64
}

// exceed reports whether more has happened since then than an idle runtime does by itself: 0.5% of a core, or 1 KB a second.
func (s signs) exceed(then signs, elapsed time.Duration) bool {
	const rounding = 20 * time.Millisecond
	return s.words != then.words || (s.cpu-then.cpu).Abs() > rounding+elapsed/200 || s.traffic < then.traffic || s.traffic-then.traffic > 1000+elapsed.Milliseconds()
}

// vigil judges one call, look by look.
type vigil struct {
	phase               phase
	interval            time.Duration
	looks, idle, halted int
	alive, last         signs // at the last sign of life, and the last look
}

// look returns a warning to give, or the reason to end the plugin. Where its vitals are not known, only its start has a limit.
func (v *vigil) look(now signs, known bool) (warning, reason string) {
	v.looks, v.idle, v.halted = v.looks+1, v.idle+1, v.halted+1
	if !known || now.exceed(v.alive, v.span(v.idle)) {
		v.idle, v.alive = 0, now
	}
	stirs := now.exceed(v.last, v.interval)
	if v.last = now; !now.stopped || stirs {
		v.halted = 0
	}
	switch {
	case v.halted >= looksWhenHalted:
		reason = fmt.Sprintf("a signal had kept it stopped for %s", v.shown(v.halted))
	case v.phase == starting && v.looks >= looksInAll:
		reason = fmt.Sprintf("it had not answered after %s; if it needs longer, raise TIDINGS_PLUGIN_PATIENCE", v.shown(v.looks))
	case v.phase == working && v.idle == looksWhenIdle:
		warning = fmt.Sprintf("the plugin has done nothing for %s; it may be hung, and will be ended if that lasts %s", v.shown(v.idle), v.shown(looksInAll))
	case stirs || now.pressed:
	case v.idle >= looksInAll || v.phase == starting && v.idle >= looksWhenIdle:
		reason = fmt.Sprintf("it had not computed, read, written or said anything for %s; if it only waits for something slow, raise TIDINGS_PLUGIN_PATIENCE", v.shown(v.idle))
	}
	return warning, reason
}

func (v *vigil) span(looks int) time.Duration { return time.Duration(looks) * v.interval }

func (v *vigil) shown(looks int) time.Duration { return v.span(looks).Round(10 * time.Millisecond) }
