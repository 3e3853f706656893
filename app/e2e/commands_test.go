package e2e_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/app/service"
	"tidings/core/evaluate"
	"tidings/core/study"
)

func TestEveryFormatOfExportImportsBackToTheSameResult(t *testing.T) {
	source := smallDemo(t)
	want := source.run("lexicon", "--texts", "synthetic-news")
	wantIC := source.evaluate("lexicon", "--raw", "--new-days", "0").RankIC
	for _, format := range []string{"csv", "parquet", "xlsx"} {
		w := newWorkspace(t)
		for _, kind := range []string{"prices", "texts", "factor"} {
			path := filepath.Join(t.TempDir(), "mine."+format)
			written := ask[struct{ Rows int }](source, "export", kind, "-o", path)
			args := []string{kind, path}
			if kind == "texts" {
				args = append(args, "--label-known", "at-publication")
			}
			assert.Equal(t, written.Rows, w.load(args...).Rows, path)
			assert.Zero(t, w.load(args...).Rows, path)
		}
		got, gotIC := w.run("lexicon", "--texts", "mine"), w.evaluate("mine", "--raw").RankIC
		assert.Equal(t, source.factor("lexicon", "9999"), w.factor("lexicon", "9999"), format)
		if format == "xlsx" { // a spreadsheet keeps 15 digits, which can make or break a tie
			assert.InDelta(t, *wantIC.Mean, *gotIC.Mean, 1e-4)
		} else {
			assert.Equal(t, want.DataHash, got.DataHash, format)
			assert.Equal(t, wantIC, gotIC, format)
		}
	}
	assert.Len(t, source.export("scores"), 1+want.Samples)
}

func TestRejectedRowsAreListedWithLineAndCause(t *testing.T) {
	w := newWorkspace(t)
	path := writeFile(t, "p.csv", "日期,股票代码,last\n2021/1/4,1,10\n2021/1/5,1,-3\n2021/13/45,1,10\n")
	report := w.load("prices", path, "--column", "close=last")
	require.Equal(t, []int{1, 2}, []int{report.Rows, report.Rejected})
	assert.Equal(t, []int{3, 4}, []int{report.Rejections[0].Line, report.Rejections[1].Line})
	assert.Contains(t, w.do("import", "prices", path, "--column", "close=last"), `line 4, column 日期: "2021/13/45"`)
	assert.Equal(t, [][]string{{"date", "ticker", "close"}, {"2021-01-04", "000001.SZ", "10"}}, w.export("prices"))
}

func TestAStudyFileRunsAndItsReportShowsTheSameNumbersAsSynthetic(t *testing.T) {
	const name = "<b>词典</b> 'x'"
	w := smallDemo(t)
	file := writeFile(t, "study.toml", `
[[run]]
name = "`+name+`"
plugin = "lexicon"
texts = "synthetic-news"

[[run]]
plugin = "ngram"
texts = "synthetic-news"
train_months = 6
params = { days = 0 }
`)
	type totals struct{ Folds, Reused int }
	assert.Equal(t, totals{2, 0}, ask[totals](w, "run", file))
	assert.Equal(t, totals{2, 2}, ask[totals](w, "run", file))

	comparison := ask[evaluate.Comparison](w, "compare", name, "ngram")
	assert.Equal(t, comparison.Factors[0].OwnRankIC, w.evaluate(name, "--from", comparison.From).RankIC)
	assert.Equal(t, ask[service.Backtest](w, "backtest", name, "--strategy", "layers").Portfolios[4].Net, w.evaluate(name, "--full").Traded.Layers[4])

	folder := filepath.Join(t.TempDir(), "charts")
	w.do("report", name, "ngram", "-o", folder)
	for _, chart := range []string{"cumulative-rank-ic.png", "layers-2.svg", "coverage.csv"} {
		assert.FileExists(t, filepath.Join(folder, chart))
	}
	w.do("report", name, "ngram", "-o", filepath.Join(folder, "report.html"))
	page, err := os.ReadFile(filepath.Join(folder, "report.html"))
	require.NoError(t, err)
	assert.NotContains(t, string(page), "<b>词典")

	printed := w.do("compare", name, "ngram")
	_, row, _ := strings.Cut(printed, "Mean Rank IC")
	text := pdfText(t, w, name, "ngram")
	for _, part := range append(strings.Fields(row)[:2], "词典", "SYNTHETIC DATA") {
		assert.Contains(t, printed, part)
		assert.Contains(t, text, part)
	}
}

// pdfText writes a PDF report and reads its text back.
func pdfText(t *testing.T, w workspace, args ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "report.pdf")
	w.do(append([]string{"report", "-o", path}, args...)...)
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("install pdftotext to check the PDF's text")
	}
	text, err := exec.Command("pdftotext", path, "-").Output()
	require.NoError(t, err)
	return strings.Join(strings.Fields(string(text)), " ")
}

func TestClassifyNeedsNoPricesAndLearnsThePlantedLabels(t *testing.T) {
	w := newWorkspace(t)
	w.load("texts", writeCSV(t, generate(t, "100", "0", "1").texts), "--name", "news")
	for _, args := range [][]string{{"ngram"}, {"bert", "--preset", "scratch", "--device", "cpu"}, {"lexicon"}} {
		result := ask[study.Classification](w, append([]string{"classify", "--texts", "news"}, args...)...)
		assert.Greater(t, result.Test.MCC, 0.3, args)
		assert.Greater(t, *result.Test.AUC, 0.7, args)
	}
}

func TestAResultSaysWhenItsDataHasChangedSinceTheRun(t *testing.T) {
	w := smallDemo(t)
	isStale := func() bool { return strings.Contains(w.do("evaluate", "vendor-label"), "run it again") }
	assert.Contains(t, w.run("vendor-label", "--texts", "synthetic-news").Labels, "known at publication")
	assert.False(t, isStale())
	w.load("texts", writeCSV(t, w.export("texts")), "--name", "synthetic-news", "--label-known", "after:9")
	assert.True(t, isStale())
	assert.Contains(t, w.run("vendor-label", "--texts", "synthetic-news").Labels, "known 9 days after")
	assert.False(t, isStale())
}

func TestARealMidnightSurvivesExportAndImport(t *testing.T) {
	w := newWorkspace(t)
	w.load("texts", writeFile(t, "news.csv", "time,ticker,title\n2021-03-03T16:00:00Z,600519,midnight\n2021-03-04,600519,bare\n2021-03-04 09:00,600519,local\n"))
	assert.Equal(t, 3, w.load("texts", writeCSV(t, w.export("texts")), "--name", "news").Duplicates)
}
