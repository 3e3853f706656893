package e2e_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/app/service"
	"tidings/core/backtest"
	"tidings/core/evaluate"
	"tidings/core/study"
	"tidings/studies"
)

func TestASweepsSettingsCountAsTriedAndTheirTablesKeepALockedPeriodOut(t *testing.T) {
	w := smallDemo(t)
	sweep := w.run("lexicon", "--texts", "synthetic-news", "--train-months", "3", "--grid", "negation_reach=0,4", "--grid", "window=[5,30]")
	require.Len(t, sweep.Sweep.Settings, 4)
	assert.Len(t, ask[service.Overview](w, "status").Factors, 1)
	assert.Equal(t, 4+1, ask[evaluate.Comparison](w, "compare", "lexicon").Variants)

	w.do("lock", "2021-09-01")
	settings := ask[service.Sensitivity](w, "sensitivity", "lexicon", "--top", "5").Runs[0].Settings
	for _, setting := range settings {
		assert.Equal(t, "2021-04-01", setting.From)
		assert.Less(t, setting.To, "2021-09-01")
	}
	alone := ask[backtest.Report](w, "backtest", "lexicon/negation_reach=4 window=5", "--strategy", "long-short", "--top", "5", "--from", "2021-04-01")
	assert.Equal(t, alone.Portfolios[alone.Headline].Net.Performance, *settings[2].Net)
	assert.NotEqual(t, settings[2].Net, settings[3].Net)

	w.repeatOnly(sweep.Sweep.Settings[0].Run)
	output, err := w.command("sensitivity", "lexicon").CombinedOutput()
	require.Error(t, err)
	assert.Contains(t, string(output), "repeat the sweep")
}

func TestAnExplanationGivesTheRunsOwnScoreAndItsFindingsReachAReport(t *testing.T) {
	w := smallDemo(t)
	w.run("farmpredict", "--texts", "synthetic-news", "--train-months", "6", "--param", "evidence=0", "--seeds", "1,2", "--max-train", "600")
	first := w.export("scores")[1] // date, ticker, score, fold, time, title, body
	explained := ask[service.Explanation](w, "explain", "farmpredict", "--fold", first[3], "--text", first[5]+"\n"+first[6])
	want, err := strconv.ParseFloat(first[2], 64)
	require.NoError(t, err)
	assert.InDelta(t, want, *explained.Score, 1e-12)

	path := filepath.Join(t.TempDir(), "findings.html")
	findings := ask[service.Findings](w, "findings", "farmpredict", "-o", path)
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	for _, finding := range findings.Folds[len(findings.Folds)-1].Findings {
		assert.Contains(t, string(page), finding.Labels[0])
	}
}

func TestTheShippedStudiesRun(t *testing.T) {
	w := newWorkspace(t)
	w.do("demo", "--data-only", "--stocks", "40", "--days", "130", "--news", "0.2")
	quick := map[string][]string{"han-paper": {"--param=epochs=1", "--param=width=4", "--param=hidden=2", "--param=vector_passes=1", "--param=batch_size=4096", "--param=days=2"}}
	for _, name := range studies.Names() {
		if strings.HasPrefix(name, "rpst") || name == "futures-paper" { // other tests run these, on reports and commentary
			continue
		}
		assert.NotEmpty(t, ask[struct{ Runs []study.Record }](w, append([]string{"run", name, "--texts", "synthetic-news", "--train-months", "5"}, quick[name]...)...).Runs)
	}
}
