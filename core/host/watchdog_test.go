package host

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func (p *Process) SetPatience(patience time.Duration) { p.watchdog.patience = patience }

func (p *Process) Pid() int { return p.child.command.Process.Pid }

func TestWhenEachMannerOfPluginIsEnded(t *testing.T) {
	const never, hours = 0, 3 * 3600
	cpu := func(perSecond time.Duration) func(int) vitals {
		return func(second int) vitals {
			return vitals{cpu: (perSecond * time.Duration(second)).Truncate(10 * time.Millisecond)}
		}
	}
	for name, c := range map[string]struct {
		phase  phase
		vitals func(second int) vitals
		ended  int
	}{
		"a silent fit with 2% of a core":  {working, cpu(20 * time.Millisecond), never},
		"a download at 5 KB a second":     {working, func(s int) vitals { return vitals{traffic: 5000 * int64(s)} }, never},
		"a fit that gets no processor":    {working, func(int) vitals { return vitals{pressed: true} }, never},
		"a pause of twenty seconds":       {working, func(s int) vitals { return vitals{cpu: time.Duration(s/21) * time.Second, stopped: s%21 != 0} }, never},
		"a deadlock in a polling runtime": {working, cpu(2 * time.Millisecond), 900},
		"a deadlock with collections":     {working, func(s int) vitals { return vitals{cpu: time.Duration(s/120) * 300 * time.Millisecond} }, 900},
		"a stop":                          {working, func(int) vitals { return vitals{stopped: true} }, 30},
		"an idle start":                   {starting, cpu(0), 60},
		"a start that spins":              {starting, cpu(time.Second), 900},
	} {
		v, ended := vigil{phase: c.phase, interval: time.Second}, never
		for second := 1; second <= hours && ended == never; second++ {
			if _, reason := v.look(signs{vitals: c.vitals(second)}, true); reason != "" {
				ended = second
			}
		}
		assert.Equal(t, c.ended, ended, name)
	}
}
