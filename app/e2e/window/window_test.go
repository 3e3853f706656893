//go:build linux

// Package window_test drives the real window with the keyboard, on an X server of its own. Run it through make test.
package window_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/study"
)

const (
	anyScreen = ".* Tidings"
	welcome   = "Welcome .* Tidings"
	compare   = "Compare .* demo .* Tidings"
	backtest  = "Backtest .* demo .* Tidings"
	question  = "A run is in progress"
)

func TestAFirstStartLeadsToAReportAndClosingKeepsFinishedFolds(t *testing.T) {
	s := newScreen(t)
	demo, plugins, stalled := filepath.Join(s.home, "Tidings", "demo"), t.TempDir(), filepath.Join(s.home, "stalled")
	self, err := os.Executable()
	require.NoError(t, err)
	require.NoError(t, os.Symlink(self, filepath.Join(plugins, pluginProgram)))
	s.env = append(s.env, "TIDINGS_PLUGINS="+plugins, stallVariable+"="+stalled)

	window := s.start()
	s.await(welcome, nil)
	assert.NoDirExists(t, filepath.Dir(demo), "a first start creates no workspace")
	s.until("the demo's folder", exists(demo), s.press(welcome, "Return"))
	s.await(compare, nil)

	s.await("Export", s.press(compare, "ctrl+e"))
	var reports []string
	s.until("a saved report", func() bool {
		reports, _ = filepath.Glob(filepath.Join(s.home, "[^.]*.pdf"))
		return len(reports) > 0
	}, s.press("Export", "alt+s"))
	report, err := os.ReadFile(reports[0])
	require.NoError(t, err)
	assert.Regexp(t, `^%PDF-(?s:.*)%%EOF\s*$`, string(report))

	var plugin int
	s.until("the second fold", func() bool {
		written, _ := os.ReadFile(stalled)
		plugin, _ = strconv.Atoi(string(written))
		return plugin > 0
	}, nil)
	s.await(question, s.press(anyScreen, "ctrl+q"))
	s.until("the question go", func() bool { return !s.shows(question)() }, s.press(question, "alt+n"))

	// The second entry of the menu bar's second menu.
	s.await(backtest, s.press(anyScreen, "Escape", "F10", "Right", "Down", "Down", "Return"))
	require.NoError(t, syscall.Kill(plugin, 0), "the run goes on after No")

	s.await(question, s.press(anyScreen, "ctrl+q"))
	s.until("the window close", window.hasExited, s.press(question, "alt+y"))
	require.NoError(t, window.err)
	assert.ErrorIs(t, syscall.Kill(plugin, 0), syscall.ESRCH, "the plugin ends with the window")

	resume := s.command("tidings", "run", "ngram", "--texts", "synthetic-news", "--name", "demo-ngram", "--test-months", "6", "--json", "-w", demo)
	resume.Env = append(resume.Env, stallVariable+"=")
	printed, err := resume.Output()
	require.NoError(t, err)
	var record study.Record
	require.NoError(t, json.Unmarshal(printed, &record))
	assert.Equal(t, 1, record.Reused)

	window = s.start()
	s.await(compare, nil)
	s.until("an idle window close unasked", window.hasExited, s.press(anyScreen, "ctrl+q"))
	assert.NoError(t, window.err)
}

func exists(path string) func() bool {
	return func() bool {
		_, err := os.Stat(path)
		return err == nil
	}
}

// BenchmarkStart times the window from its launch until it has read the workspace and laid out its first
// screen, which it then names in its title. The workspace is TIDINGS_WORKSPACE, or else the demo's data.
func BenchmarkStart(b *testing.B) {
	s := newScreen(b)
	dir := os.Getenv("TIDINGS_WORKSPACE")
	if dir == "" {
		dir = filepath.Join(s.home, "demo")
		require.NoError(b, s.command("tidings", "demo", "--data-only", "-w", dir).Run())
	}
	for b.Loop() {
		window := s.start("-w", dir)
		s.await("Compare .* Tidings", nil)
		b.StopTimer()
		s.until("the window close", window.hasExited, s.press(anyScreen, "ctrl+q"))
		b.StartTimer()
	}
}
