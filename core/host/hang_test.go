package host_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/host"
	"tidings/core/locale"
	"tidings/core/notice"
	"tidings/plugins/sdk"
)

const patience = time.Second

// startImpatient starts the puppet with the usual patience, which a loaded machine may need, and only then lowers it.
func startImpatient(t *testing.T) *host.Process {
	t.Helper()
	process := start(t.Context(), t, ignore)
	process.SetPatience(patience)
	return process
}

func act(manner string, report func(sdk.Progress)) sdk.ScoreJob {
	return sdk.ScoreJob{Job: sdk.Job{Params: []byte(manner), Report: report}}
}

func isGone(pid int) bool {
	status, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/status")
	return err != nil || strings.Contains(string(status), "State:\tZ")
}

func TestAStoppedPluginIsEnded(t *testing.T) {
	t.Parallel()
	pid := 0
	_, err := startImpatient(t).Score(t.Context(), act("hang", func(p sdk.Progress) {
		pid = p.Done
		assert.NoError(t, syscall.Kill(pid, syscall.SIGSTOP))
	}))
	assert.ErrorContains(t, err, "the plugin puppet hung, and was ended: a signal had kept it stopped")
	assert.NotRegexp(t, "hung|signal|folds", locale.Reader{Language: locale.Chinese}.Text("fold 1 of 3: "+err.Error()))
	assert.True(t, isGone(pid))
}

func TestADeadlockedPluginIsWarnedOfAndThenEnded(t *testing.T) {
	t.Parallel()
	var warning string
	_, err := startImpatient(t).Score(notice.To(t.Context(), func(text string) { warning = text }), act("hang", func(sdk.Progress) {}))
	assert.Contains(t, warning, "it may be hung")
	assert.ErrorContains(t, err, "the plugin puppet hung, and was ended: it had not computed")
	assert.NotRegexp(t, "hung|computed|folds", locale.Reader{Language: locale.Chinese}.Text("fold 1 of 3: "+err.Error()))
}

func TestAPluginThatComputesInSilenceOrReportsWhileItWaitsIsLeftAlone(t *testing.T) {
	t.Parallel()
	var both sync.WaitGroup
	for _, manner := range []string{"compute", "wait and report"} {
		process := startImpatient(t)
		both.Go(func() {
			_, err := process.Score(t.Context(), act(manner, func(sdk.Progress) {}))
			assert.NoError(t, err, manner)
		})
	}
	both.Wait()
}

func TestClosingDoesNotWaitForAStoppedPlugin(t *testing.T) {
	t.Parallel()
	process := start(t.Context(), t, ignore)
	require.NoError(t, syscall.Kill(process.Pid(), syscall.SIGSTOP))
	process.Close()
	assert.True(t, isGone(process.Pid()))
}

func TestAScriptThatIsSilentAtItsStartIsEndedWithItsChildren(t *testing.T) {
	t.Setenv("TIDINGS_PLUGIN_PATIENCE", "3s")
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "tidings-plugin-mute"), []byte("#!/bin/sh\nsleep 600 &\necho $! >&2\nwait\n"), 0o700))
	var child int
	_, err := host.Host{Dirs: []string{dir}}.Start(t.Context(), "mute", func(line string) { child, _ = strconv.Atoi(line) })
	assert.ErrorContains(t, err, "did not start, and was ended")
	require.NotZero(t, child)
	assert.Eventually(t, func() bool { return isGone(child) }, time.Minute, time.Millisecond)
}

func TestARunningPluginHasNoSocketFileAndThoseOfDeadHostsAreRemoved(t *testing.T) {
	h := puppetHost(t)
	temporary, err := os.MkdirTemp("", "") //nolint:usetesting // a socket's path must be short
	require.NoError(t, err)
	defer os.RemoveAll(temporary)
	t.Setenv("TMPDIR", temporary)
	living := filepath.Join(temporary, "tidings-"+strconv.Itoa(os.Getppid())+"-plugin-dir1")
	require.NoError(t, os.Mkdir(living, 0o700))
	require.NoError(t, os.Mkdir(filepath.Join(temporary, "tidings-99999999-plugin-dir1"), 0o700)) // over Linux's highest id
	process, err := h.Start(t.Context(), "puppet", ignore)
	require.NoError(t, err)
	defer process.Close()
	left, _ := filepath.Glob(filepath.Join(temporary, "*"))
	assert.Equal(t, []string{living}, left)
	_, err = process.Plan(t.Context(), nil, sdk.DeviceAuto)
	assert.NoError(t, err)
}
