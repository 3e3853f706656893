//go:build linux

package mishaps_test

import (
	"bufio"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/app/service"
	"tidings/core/host"
	"tidings/core/study"
	"tidings/plugins/sdk"
)

// TestMain turns the test binary into a plugin when a host starts it.
func TestMain(m *testing.M) {
	if os.Getenv(sdk.Handshake().MagicCookieKey) != "" {
		sdk.Serve(gated{})
		return
	}
	os.Exit(m.Run())
}

// gated leaves a file in its site for each fit that it begins. After the first, it waits for the file open.
type gated struct{}

func (gated) Describe() sdk.Description {
	return sdk.Description{Name: "gated", Version: "1", Schema: sdk.SchemaOf(struct{}{})}
}

func (gated) Plan(context.Context, json.RawMessage, string) (sdk.Plan, error) {
	return sdk.Plan{Fields: []sdk.Field{sdk.Title}, Target: sdk.Target{Kind: sdk.LabelOrReturn, Horizon: 5}, Aggregation: sdk.Aggregation{Kind: sdk.SameDay}}, nil
}

func (gated) Fit(_ context.Context, job sdk.FitJob) ([]sdk.Finding, error) {
	s := site{dir: filepath.Join(job.Cache, "..", "..")}
	if _, err := os.MkdirTemp(s.dir, "fit"); err != nil {
		return nil, err
	}
	for len(s.glob("fit*")) > 1 && s.glob("open") == nil {
		time.Sleep(5 * time.Millisecond)
	}
	return nil, os.WriteFile(filepath.Join(job.Artifact, "model"), make([]byte, len(job.Train)), 0o600)
}

func (gated) Score(_ context.Context, job sdk.ScoreJob) ([]sdk.Score, error) {
	model, err := os.ReadFile(filepath.Join(job.Artifact, "model"))
	scores := make([]sdk.Score, len(job.Samples))
	for i, sample := range job.Samples {
		scores[i].Value = float64(len(model) % (1 + len(job.Documents[sample.Items[0].Document].Title)))
	}
	return scores, err
}

func withGated(t *testing.T) site {
	t.Helper()
	s := demo(t)
	self, err := os.Executable()
	require.NoError(t, err)
	require.NoError(t, os.Symlink(self, s.path("tidings-plugin-gated")))
	return s
}

func (s site) await(what string, holds func() bool) {
	s.t.Helper()
	require.Eventually(s.t, holds, 5*time.Minute, 5*time.Millisecond, what)
}

func (s site) awaitSecondFit() {
	s.await("the second fit", func() bool { return len(s.glob("fit*")) == 2 })
}

func (s site) openGate() { require.NoError(s.t, os.WriteFile(s.path("open"), nil, 0o600)) }

// startUntil starts a command, and returns once it has said something.
func (s site) startUntil(says string, args ...string) *exec.Cmd {
	s.t.Helper()
	command := s.command(args...)
	stderr, err := command.StderrPipe()
	require.NoError(s.t, err)
	require.NoError(s.t, command.Start())
	for lines := bufio.NewScanner(stderr); !strings.Contains(lines.Text(), says); {
		require.True(s.t, lines.Scan(), "tidings %v ended without saying %q", args, says)
	}
	return command
}

func TestTheCommandLineImportsCleansBacksUpAndSharesFitsWhileTheWindowRuns(t *testing.T) {
	t.Parallel()
	s := withGated(t)
	window, err := service.Open(t.Context(), s.path("workspace"), host.Host{Dirs: []string{s.dir}})
	require.NoError(t, err)
	defer window.Close()
	_, err = window.Submit(t.Context(), study.Spec{Model: study.Model{Plugin: "gated"}, Name: "window", Texts: "synthetic-news", TrainMonths: 4, TestMonths: 2})
	require.NoError(t, err)
	s.awaitSecondFit()

	terminal := s.startUntil("waiting for another run", runOf("gated", "--name", "terminal")...)
	require.NoError(t, os.WriteFile(s.path("more.csv"), []byte("time,ticker,title\n2021-03-01,600000.SH,业绩预增\n"), 0o600))
	s.do("import", "texts", "more.csv")
	assert.Contains(t, s.do("clean", "--unfinished"), "is using the workspace")
	assert.Contains(t, s.do("backup", "backup.zip"), "models: 1")

	s.openGate()
	require.NoError(t, terminal.Wait())
	s.await("the window's run", func() bool { return !window.Queue.Jobs()[0].State.IsLive() })
	require.Equal(t, study.Done, window.Queue.Jobs()[0].State, window.Queue.Jobs()[0].Error)
	assert.Len(t, s.glob("fit*"), 3, "each fold is fitted once")
	whole := s.state()
	require.Contains(t, whole, "factor:window")
	assert.Equal(t, whole["factor:window"], whole["factor:terminal"])

	require.NoError(t, window.Close())
	require.NoError(t, os.RemoveAll(s.path("workspace")))
	s.do("restore", "backup.zip")
	assert.Contains(t, s.do(runOf("gated", "--name", "window", "--json")...), `"reused": 1,`)
	assert.Equal(t, whole["factor:window"], s.state()["factor:window"])
}

func TestCleaningKeepsWhatAKilledRunHasDoneUnlessToldOtherwise(t *testing.T) {
	t.Parallel()
	s := withGated(t)
	run := s.startUntil("fold 2/3, fitting", runOf("gated")...)
	s.awaitSecondFit()
	require.NoError(t, run.Process.Kill())
	require.Error(t, run.Wait())
	require.Len(t, s.glob("workspace/artifacts/*"), 3, "a fit, and a staging folder with its lock")

	assert.Regexp(t, `Unused models +1 (?s:.*)Half-made models +1 `, s.do("clean", "--unfinished", "--dry-run"))
	assert.Regexp(t, `Unused models +0 (?s:.*)Half-made models +1 (?s:.*)unfinished run "gated"`, s.do("clean"))
	assert.Len(t, s.glob("workspace/artifacts/*"), 1)
	s.openGate()
	assert.Contains(t, s.do(runOf("gated", "--json")...), `"reused": 1,`)
	s.do("runs", "delete", "--yes", "gated")
	assert.Regexp(t, `Unused models +3 `, s.do("clean"))
}

func TestCleaningRemovesOnlyWhatNoResultNeeds(t *testing.T) {
	t.Parallel()
	s := demo(t)
	kept := [][]string{
		runOf("ngram", "--max-train", "300", "--seeds", "1,2"),
		{"run", "lexicon", "--texts", "synthetic-news"},
		{"classify", "ngram", "--texts", "synthetic-news"},
	}
	s.do(runOf("ngram", "--max-train", "100")...) // replaced below
	for _, args := range kept {
		s.do(args...)
	}
	for name, age := range map[string]time.Duration{"cache/uploads/OLD": 25 * time.Hour, "cache/uploads/NEW": time.Hour, "artifacts/my notes": 0} {
		require.NoError(t, os.MkdirAll(s.path("workspace", name), 0o700))
		require.NoError(t, os.Chtimes(s.path("workspace", name), time.Time{}, time.Now().Add(-age)))
	}
	before := s.state()
	for _, args := range [][]string{{"clean", "--dry-run"}, {"clean"}} {
		assert.Regexp(t, `Unused models +3 (?s:.*)Abandoned uploads +1 `, s.do(args...))
	}
	assert.Equal(t, before, s.state())
	assert.Equal(t, []string{s.path("workspace/cache/uploads/NEW")}, s.glob("workspace/cache/*/*"))
	assert.DirExists(t, s.path("workspace/artifacts/my notes"))
	for _, args := range kept[:2] {
		assert.NotRegexp(t, "fitting|scoring", s.do(args...))
	}
	assert.NotContains(t, s.do(kept[2]...), "fitting")
}

func flipAByte(t *testing.T, path string) {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	content[len(content)/2] ^= 1
	require.NoError(t, os.WriteFile(path, content, 0o600))
}

func TestADamagedModelIsRefusedAndThenFittedAgain(t *testing.T) {
	t.Parallel()
	s := demo(t)
	s.do(runOf("ngram")...)
	before := s.state()
	for _, path := range s.glob("workspace/artifacts/*/*") {
		flipAByte(t, path)
	}
	assert.Contains(t, s.refusal("explain", "ngram", "--text", "业绩预增"), "is damaged or missing; repeat the run")
	assert.Contains(t, s.do("backup", "backup.zip"), "Damaged models left out: 3")
	s.do("restore", "backup.zip", "restored")
	assert.Equal(t, 3, strings.Count(s.do(runOf("ngram")...), "a stored model is damaged"))
	assert.Equal(t, before, s.state())
	s.do("explain", "ngram", "--text", "业绩预增")
}

func TestABackupReplacesOnlyABackupAndADamagedOneRestoresNothing(t *testing.T) {
	t.Parallel()
	s := demo(t)
	rules := s.do("rules")
	require.NoError(t, os.WriteFile(s.path("workspace/rules.toml"), []byte(rules), 0o600))
	require.NoError(t, os.WriteFile(s.path("notes.txt"), []byte("mine"), 0o600))
	assert.Contains(t, s.refusal("backup", "workspace/tidings.db"), "inside the workspace")
	assert.Contains(t, s.refusal("backup", "notes.txt"), "is not a backup")
	assert.Contains(t, s.refusal("backup", "backup.zip", "-w", "mistyped"), "is missing")
	s.do("backup", "backup.zip")
	s.do("backup", "backup.zip")
	assert.Contains(t, s.refusal("restore", "backup.zip"), "is a workspace already")
	assert.Contains(t, s.refusal("restore", "notes.txt", "out/new"), "not a Tidings backup")

	restored := newSite(t)
	restored.do("restore", s.path("backup.zip"))
	assert.Equal(t, s.state(), restored.state())
	assert.FileExists(t, restored.path("workspace/rules.toml"))

	flipAByte(t, s.path("backup.zip"))
	assert.Contains(t, s.refusal("restore", "backup.zip", "out/new"), "tidings.db is damaged")
	assert.Empty(t, s.glob("out/*"))
}
