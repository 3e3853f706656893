package e2e_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/app/service"
)

const auditedCutoff = "2021-08-02"

func auditedWorkspace(t *testing.T, more ...string) workspace {
	t.Helper()
	w := newWorkspace(t)
	w.do(append([]string{"demo", "--data-only", "--stocks", "30", "--days", "200"}, more...)...)
	return w
}

func assertHonest(t *testing.T, audit service.Audit) {
	t.Helper()
	assert.True(t, audit.Passed, audit.Run)
	require.NotEmpty(t, audit.Cutoffs)
	for _, c := range audit.Cutoffs {
		assert.Zero(t, c.Moved, audit.Run)
		assert.Positive(t, c.Values, audit.Run)
		assert.Greater(t, c.LaterMoved, c.Later/2, "%s: the scrambling must reach the later values", audit.Run)
	}
}

func TestHonestRunsPassTheAuditWhichChangesNothing(t *testing.T) {
	t.Parallel()
	w := auditedWorkspace(t)
	scratch, err := os.MkdirTemp("", "") //nolint:usetesting // the test's own folder leaves too long a path for a plugin's socket
	require.NoError(t, err)
	defer os.RemoveAll(scratch)
	w.env = []string{"TMPDIR=" + scratch}
	trained := []string{"ngram", "--texts", "synthetic-news", "--train-months", "6", "--test-months", "2", "--param", "c=1"}
	w.run(append(trained, "--name", "returns", "--trade", "same-close")...)
	w.run(append(trained, "--name", "sweep", "--param", "days=0", "--grid", "window=10,30")...)
	w.run("vendor-label", "--texts", "synthetic-news")
	w.load("factor", writeCSV(t, w.export("factor", "vendor-label")), "--name", "imported")
	w.do("blend", "vendor-label", "imported", "reversal", "news-count", "--name", "blend")
	before := w.contents()
	for _, args := range [][]string{{"returns"}, {"sweep", "--cutoff", auditedCutoff}, {"blend", "--cutoff", auditedCutoff}} {
		audit := ask[service.Audit](w, append([]string{"audit"}, args...)...)
		assertHonest(t, audit)
		assert.Empty(t, audit.Warnings, "the scratch copy must give the stored values")
	}
	assert.Equal(t, before, w.contents())
	left, err := filepath.Glob(filepath.Join(scratch, "tidings-*"))
	require.NoError(t, err)
	assert.Empty(t, left)

	assert.Contains(t, w.refusal("audit", "imported"), "cannot be made again")
	w.do("lock", auditedCutoff)
	assert.Contains(t, w.refusal("audit", "vendor-label", "--cutoff", auditedCutoff), "is locked")
	for _, c := range ask[service.Audit](w, "audit", "vendor-label").Cutoffs {
		assert.Less(t, c.Cutoff.String(), auditedCutoff)
	}
}

func TestARunOnReportsPassesTheAudit(t *testing.T) {
	t.Parallel()
	w := auditedWorkspace(t, "--reports")
	w.run("wfr", "--texts", "synthetic-reports")
	assertHonest(t, ask[service.Audit](w, "audit", "wfr", "--cutoff", "2021-05-06"))
}

func TestAStaleRunIsNotTakenForALeak(t *testing.T) {
	t.Parallel()
	w := auditedWorkspace(t)
	w.run("vendor-label", "--texts", "synthetic-news")
	w.load("texts", writeFile(t, "late.csv", "time,ticker,title,label\n2021-03-01 10:00,600000,补录的新闻,1\n"), "--name", "synthetic-news", "--label-known", "at-publication")
	audit := ask[service.Audit](w, "audit", "vendor-label", "--cutoff", auditedCutoff)
	assertHonest(t, audit)
	assert.Contains(t, audit.Warnings[0], "differs from the stored factor")
}

func TestTheAuditCatchesALeakThatTheCachesWouldHide(t *testing.T) {
	t.Parallel()
	w, folder := auditedWorkspace(t), t.TempDir()
	output, err := exec.Command("go", "build", "-o", filepath.Join(folder, "tidings-plugin-leaky"), "./testdata/leaky").CombinedOutput()
	require.NoError(t, err, "%s", output)
	w.env = []string{"TIDINGS_PLUGINS=" + folder}
	for _, source := range []string{"texts", "labels", "prices"} {
		w.run("leaky", "--texts", "synthetic-news", "--param", "peeks_at="+source)
		output, err := w.command("audit", "leaky", "--cutoff", auditedCutoff, "--json").Output()
		require.Error(t, err, source)
		var audit service.Audit
		require.NoError(t, json.Unmarshal(output, &audit))
		assert.False(t, audit.Passed)
		assert.Greater(t, audit.Cutoffs[0].Moved, audit.Cutoffs[0].Values/2, source)
		assert.Empty(t, audit.Warnings)
	}
}
