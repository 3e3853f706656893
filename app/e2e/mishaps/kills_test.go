//go:build linux

package mishaps_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// processesOf lists the living processes in the session that a command leads.
func processesOf(leader int) (pids []int) {
	paths, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range paths {
		stat, _ := os.ReadFile(path) // it may have just ended
		fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
		if len(fields) > 3 && fields[0] != "Z" && fields[3] == strconv.Itoa(leader) {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
			pids = append(pids, pid)
		}
	}
	return pids
}

func pluginsOf(host int) []int {
	return slices.DeleteFunc(processesOf(host), func(pid int) bool { return pid == host })
}

// volley is a number of kills of the host or the plugin, spread over an operation.
type volley struct {
	operation, victim string
	kills             int
}

// tally counts the kills that made a command fail, those of them that left a log or a staging folder, and those that came too late.
type tally struct{ landed, midWrite, late int }

// kill runs an operation on a site and kills its victim after a delay. It reports whether that made it fail, and how long it ran.
func (o *operation) kill(s site, victim string, delay time.Duration) (landed bool, ran time.Duration) {
	var said strings.Builder
	command, ended := s.command(o.args...), make(chan error, 1)
	command.Stderr = &said
	require.NoError(s.t, command.Start())
	host, began := command.Process.Pid, time.Now()
	go func() {
		err := command.Wait()
		ran = time.Since(began)
		ended <- err
	}()
	time.Sleep(delay)
	if victim == "host" {
		_ = command.Process.Kill() // it may have ended
	}
	for victim == "plugin" && len(ended) == 0 {
		if plugins := pluginsOf(host); len(plugins) > 0 {
			_ = syscall.Kill(plugins[0], syscall.SIGKILL)
			break
		}
	}
	err := <-ended
	if err != nil && victim == "host" {
		require.EqualError(s.t, err, "signal: killed", said.String())
	} else if err != nil {
		require.Regexp(s.t, `the plugin \w+ crashed \(signal: killed\)|did not start`, said.String())
	}
	require.Eventually(s.t, func() bool { return len(processesOf(host)) == 0 }, time.Minute, time.Millisecond, "a process is left")
	return err != nil, ran
}

// fire gives each kill a random moment in its own slice of the operation. One that comes too late is checked too, and tried again sooner.
func fire(t *testing.T, volleys ...volley) (total tally) {
	const seed, tries = 1, 8
	start, operations := demo(t), map[string]*operation{}
	for i, v := range volleys {
		if operations[v.operation] == nil {
			operations[v.operation] = prepare(t, start, v.operation)
		}
		o, random, count := operations[v.operation], rand.New(rand.NewPCG(seed, uint64(i))), tally{}
		for k := range v.kills {
			share := (float64(k) + random.Float64()) / float64(v.kills)
			t.Run(fmt.Sprintf("%s, %s at %.0f%%", v.operation, v.victim, 100*share), func(t *testing.T) {
				for span, try := o.duration, 0; try < tries; try++ {
					s := o.start.copy(t)
					landed, ran := o.kill(s, v.victim, time.Duration(share*float64(span)))
					if log, err := os.Stat(s.path("workspace", "tidings.db-wal")); landed && (err == nil && log.Size() > 0 || s.glob("workspace/artifacts/staging-*") != nil) {
						count.midWrite++
					}
					o.requireWhole(s)
					o.requireResumes(s)
					if landed {
						count.landed++
						return
					}
					count.late, span = count.late+1, min(span, ran)*9/10
				}
			})
		}
		t.Logf("%-13s %-6s over %6s: %+v", v.operation, v.victim, o.duration.Round(time.Millisecond), count)
		total = tally{total.landed + count.landed, total.midWrite + count.midWrite, total.late + count.late}
	}
	return total
}

func TestAFewKillsLoseNothing(t *testing.T) {
	t.Parallel()
	fire(t, volley{"import texts", "host", 2}, volley{"migration", "host", 2}, volley{"ngram", "host", 2}, volley{"ngram", "plugin", 1})
}
