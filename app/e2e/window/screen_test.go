//go:build linux

package window_test

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// patience bounds every wait. Only a failing test uses it up.
const patience = 3 * time.Minute

// screen is a private X server, with a home folder of its own.
type screen struct {
	t    testing.TB
	home string
	env  []string
}

func newScreen(t testing.TB) *screen {
	for _, tool := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") != "true" {
			t.Skip("this needs Xvfb and xdotool")
		}
	}
	home, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1440x900x24")
	server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	printed, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	display, err := bufio.NewReader(printed).ReadString('\n')
	require.NoError(t, err, "Xvfb did not start")
	// Nothing of the user's own desktop, language or configuration gets in.
	return &screen{t: t, home: home, env: []string{
		"DISPLAY=:" + strings.TrimSpace(display), "HOME=" + home, "LANG=C.UTF-8", "DBUS_SESSION_BUS_ADDRESS=disabled:", "NO_AT_BRIDGE=1",
		"GSETTINGS_BACKEND=memory", "PATH=" + os.Getenv("PATH"), "LD_LIBRARY_PATH=" + os.Getenv("LD_LIBRARY_PATH"),
	}}
}

// command prepares a built program to run in the home folder.
func (s *screen) command(program string, args ...string) *exec.Cmd {
	path, err := filepath.Abs(filepath.Join("../../../bin", program))
	require.NoError(s.t, err)
	require.FileExists(s.t, path, "build the programs with make first")
	command := exec.Command(path, args...)
	command.Env, command.Dir = s.env, s.home
	return command
}

// desktop is a running window.
type desktop struct {
	process *os.Process
	exited  chan struct{}
	err     error // set once exited is closed
}

func (s *screen) start(args ...string) *desktop {
	command := s.command("tidings-desktop", args...)
	log, err := os.CreateTemp(s.home, "log")
	require.NoError(s.t, err)
	defer log.Close()
	command.Stdout, command.Stderr = log, log
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	require.NoError(s.t, command.Start())
	d := &desktop{process: command.Process, exited: make(chan struct{})}
	go func() {
		d.err = command.Wait()
		close(d.exited)
	}()
	s.t.Cleanup(func() {
		_ = syscall.Kill(-d.process.Pid, syscall.SIGKILL) // with WebKit's helpers, which write to the home folder
		<-d.exited
		if printed, _ := os.ReadFile(log.Name()); s.t.Failed() {
			s.t.Logf("the window printed:\n%s", printed)
		}
	})
	return d
}

func (d *desktop) hasExited() bool {
	select {
	case <-d.exited:
		return true
	default:
		return false
	}
}

// xdotool returns nothing if no window matches, or if one closes meanwhile.
func (s *screen) xdotool(args ...string) string {
	command := exec.Command("xdotool", args...)
	command.Env = s.env
	printed, _ := command.Output()
	return string(printed)
}

// find starts a chain of xdotool commands on the visible window whose title matches.
func find(title string, then ...string) []string {
	return append([]string{"search", "--onlyvisible", "--limit", "1", "--name", "^" + title + "$"}, then...)
}

func (s *screen) shows(title string) func() bool {
	return func() bool { return s.xdotool(find(title)...) != "" }
}

// press returns a step that gives a window the focus, as a window manager would, and types into it.
func (s *screen) press(title string, keys ...string) func() {
	return func() { s.xdotool(append(find(title, "windowfocus", "%1", "key", "--window", "0"), keys...)...) }
}

// until repeats a step until its outcome shows, since a key that comes too early is lost. A step must be harmless to repeat.
func (s *screen) until(outcome string, reached func() bool, step func()) {
	s.t.Helper()
	deadline, due := time.Now().Add(patience), time.Now()
	for ; !reached(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("never saw %s; the windows are:\n%s", outcome, s.xdotool("search", "--onlyvisible", "--name", ".", "getwindowname", "%@"))
		}
		if step != nil && time.Now().After(due) {
			step()
			due = time.Now().Add(time.Second)
		}
	}
}

// await waits for a window with a title.
func (s *screen) await(title string, step func()) {
	s.t.Helper()
	s.until(title, s.shows(title), step)
}
