package e2e_test

import (
	"bufio"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func smallDemo(t *testing.T) workspace {
	t.Helper()
	w := newWorkspace(t)
	w.do("demo", "--data-only", "--stocks", "50", "--days", "230")
	return w
}

func TestAMistakeNamesItsCauseAndFixAndLeavesTheWorkspaceAsItWas(t *testing.T) {
	hub := httptest.NewServer(http.NotFoundHandler())
	defer hub.Close()
	w := smallDemo(t)
	w.env = []string{"HF_ENDPOINT=" + hub.URL, "HF_HOME=" + t.TempDir(), "CUDA_VISIBLE_DEVICES="}
	w.load("texts", writeFile(t, "strangers.csv", "time,ticker,title\n2021-03-01,688999.SH,业绩预增\n"))
	good := writeFile(t, "good.csv", "date,ticker,close\n2020-01-02,600000.SH,10\n")
	before := w.contents()
	bert := []string{"run", "bert", "--texts", "synthetic-news", "--train-months", "6"}
	for name, c := range map[string]struct{ args, says []string }{
		"a missing column":   {[]string{"import", "prices", good, writeFile(t, "p.csv", "date,ticker,worth\n2020-01-03,600000.SH,10\n")}, []string{"close", "worth", "--column"}},
		"an empty file":      {[]string{"import", "texts", writeFile(t, "empty.csv", "")}, []string{"empty.csv", "empty"}},
		"another market":     {[]string{"import", "prices", writeFile(t, "p.csv", "date,ticker,close\n2020-01-03,AAPL,10\n")}, []string{"AAPL", "--market us"}},
		"no matching prices": {[]string{"run", "lexicon", "--texts", "strangers"}, []string{"688999.SH", "import prices"}},
		"too little history": {[]string{"run", "ngram", "--texts", "synthetic-news"}, []string{"too little history", "--train-months"}},
		"a missing model":    {append(bert, "--param", "model=nobody/nothing"), []string{"nobody/nothing", "folder"}},
		"a missing folder":   {append(bert, "--param", "model=/no/such/folder"), []string{"/no/such/folder"}},
		"CUDA without a GPU": {append(bert, "--preset", "scratch", "--device", "cuda"), []string{"CUDA", "cpu"}},
		"an unknown plugin":  {[]string{"run", "oracle", "--texts", "synthetic-news"}, []string{"oracle", "lexicon"}},
		"an unknown factor":  {[]string{"evaluate", "oracle"}, []string{"oracle", "tidings run"}},
	} {
		var stdout, stderr strings.Builder
		command := w.command(append(c.args[:len(c.args):len(c.args)], "--json")...)
		command.Stdout, command.Stderr = &stdout, &stderr
		assert.Error(t, command.Run(), name)
		assert.Empty(t, stdout.String(), name)
		_, message, _ := strings.Cut(stderr.String(), "tidings: ")
		t.Logf("%s: %s", name, message)
		for _, part := range c.says {
			assert.Contains(t, message, part, name)
		}
		assert.Equal(t, before, w.contents(), name)
	}
}

func TestTheDemoRefusesAWorkspaceOfRealData(t *testing.T) {
	w := newWorkspace(t)
	w.load("prices", writeFile(t, "p.csv", "date,ticker,close\n2020-01-02,600000.SH,10\n"))
	before := w.contents()
	assert.Contains(t, w.refusal("demo"), "holds your own data")
	assert.Equal(t, before, w.contents())
}

func twoFolds() []string {
	return []string{"bert", "--preset", "scratch", "--texts", "synthetic-news", "--train-months", "6", "--test-months", "3", "--device", "cpu"}
}

// untilSecondFold starts a run whose folds take turns, and returns once its second fold is training, with the plugin's process id.
func untilSecondFold(t *testing.T, w workspace) (host *exec.Cmd, plugin int, rest *bufio.Scanner) {
	t.Helper()
	w.env = []string{"GOMAXPROCS=1"}
	host = w.command(append([]string{"run"}, twoFolds()...)...)
	stderr, err := host.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, host.Start())
	rest = bufio.NewScanner(stderr)
	for !strings.Contains(rest.Text(), "fold 2/2, training") {
		require.True(t, rest.Scan(), "the run ended early")
	}
	plugins := childrenOf(host)
	require.Len(t, plugins, 1)
	return host, plugins[0], rest
}

func childrenOf(host *exec.Cmd) (pids []int) {
	statuses, _ := filepath.Glob("/proc/[0-9]*/status")
	for _, path := range statuses {
		if status, _ := os.ReadFile(path); strings.Contains(string(status), fmt.Sprintf("PPid:\t%d\n", host.Process.Pid)) {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
			pids = append(pids, pid)
		}
	}
	return pids
}

func isGone(pid int) bool {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	return err != nil || strings.Contains(string(status), "State:\tZ")
}

func TestAKilledHostLeavesNoPluginAndItsRunResumesToTheSameFactor(t *testing.T) {
	whole := smallDemo(t)
	whole.run(twoFolds()...)

	w := smallDemo(t)
	host, plugin, _ := untilSecondFold(t, w)
	require.NoError(t, syscall.Kill(plugin, syscall.SIGSTOP)) // even a plugin that cannot act must go
	require.NoError(t, host.Process.Kill())
	require.Error(t, host.Wait())
	assert.Eventually(t, func() bool { return isGone(plugin) }, 20*time.Second, 20*time.Millisecond)

	assert.Equal(t, 1, w.run(twoFolds()...).Reused)
	assert.Equal(t, whole.factor("bert", "9999"), w.factor("bert", "9999"))
}

func TestFoldsSideBySideEndWithTheirHost(t *testing.T) {
	w := smallDemo(t)
	w.env = []string{"GOMAXPROCS=2"}
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGINT} {
		host := w.command(slices.Concat([]string{"run", "--param", "epochs=100000", "--param", "patience=0"}, twoFolds())...)
		require.NoError(t, host.Start())
		assert.Eventually(t, func() bool { return len(childrenOf(host)) == 2 }, time.Minute, 20*time.Millisecond)
		plugins := childrenOf(host)
		require.NoError(t, host.Process.Signal(signal))
		require.Error(t, host.Wait())
		for _, plugin := range plugins {
			assert.Eventually(t, func() bool { return isGone(plugin) }, 20*time.Second, 20*time.Millisecond)
		}
	}
}

func TestAKilledPluginFailsOnlyItsOwnRun(t *testing.T) {
	w := smallDemo(t)
	w.run("lexicon", "--texts", "synthetic-news")
	before := w.evaluate("lexicon")
	host, plugin, rest := untilSecondFold(t, w)
	require.NoError(t, syscall.Kill(plugin, syscall.SIGKILL))
	var said strings.Builder
	for rest.Scan() {
		said.WriteString(rest.Text())
	}
	assert.Error(t, host.Wait())
	assert.Contains(t, said.String(), "fold 2 of 2: the plugin bert crashed (signal: killed)")
	assert.Equal(t, before, w.evaluate("lexicon"))
	assert.Len(t, ask[[]any](w, "runs"), 1)
	w.do("doctor")
}
