package e2e_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/revision"
	"tidings/core/study"
	"tidings/plugins/rprf/expression"
)

// realReports imports the real reports, and returns the row of `export revisions` for each row of their file.
func realReports(t *testing.T) (workspace, []map[string]string) {
	path, w := realFile(t, "reports/reports_2025.csv"), newWorkspace(t)
	imported := w.load("texts", path, "--name", "reports")
	require.Equal(t, []int{1000, 0}, []int{imported.Rows + imported.Duplicates, imported.Rejected})
	resolved, original := records(w.export("revisions")), records(readCSV(t, path))
	for i, row := range original {
		code := row["Title"][strings.Index(row["Title"], "(")+1:][:6]
		var matches []map[string]string
		for _, r := range resolved {
			if r["time"] == row["WritingDate"][:10] && r["broker"] == row["OrgNameDisc"] && strings.HasPrefix(r["ticker"], code) {
				matches = append(matches, r)
			}
		}
		if len(matches) > 1 {
			matches = slices.DeleteFunc(matches, func(r map[string]string) bool { return r["title"] != row["Title"] })
		}
		require.NotEmpty(t, matches, "row %d", i)
		original[i] = matches[0]
	}
	return w, original
}

func records(rows [][]string) (all []map[string]string) {
	for _, row := range rows[1:] {
		record := map[string]string{}
		for i, name := range rows[0] {
			record[name] = row[i]
		}
		all = append(all, record)
	}
	return all
}

// The reader and the expressions were written on the file's even rows, counting from 0.
func TestHeldOutReportsAreReadRightlyAndHoldDirectionalExpressions(t *testing.T) {
	_, reports := realReports(t)
	var read, stated, right float64
	for _, label := range records(readCSV(t, "testdata/model-labelled-revisions.csv")) {
		row, _ := strconv.Atoi(label["row"])
		require.Equal(t, 1, row%2)
		want, wantErr := strconv.ParseFloat(label["revision"], 64)
		got, _ := strconv.ParseFloat(reports[row]["revision"], 64)
		isRead := reports[row]["revision_source"] == string(revision.Read)
		if wantErr == nil {
			stated++
		}
		if isRead {
			read++
		}
		if isRead && wantErr == nil && math.Abs(got-want) <= 0.5 {
			right++
		} else if isRead || wantErr == nil {
			t.Logf("row %d: labelled %q, read %v as %.2f", row, label["revision"], isRead, got)
		}
	}
	t.Logf("%v of %v revisions read are right, of %v stated", right, read, stated)
	assert.GreaterOrEqual(t, right/read, 0.95)
	assert.GreaterOrEqual(t, right/stated, 0.75)

	var set expression.Set
	require.NoError(t, set.Parse("", expression.BuiltIn))
	matcher, err := expression.Compile(set.Expressions)
	require.NoError(t, err)
	covered := 0
	for row := 1; row < len(reports); row += 2 {
		if slices.ContainsFunc(matcher.Find(reports[row]["title"]+"\n"+reports[row]["body"], nil), func(m expression.Match) bool {
			return !m.InRisk && set.Expressions[m.Expression].Sign != 0
		}) {
			covered++
		}
	}
	t.Logf("%d of 500 reports have a directional expression", covered)
	assert.GreaterOrEqual(t, covered, 450)
}

func TestTheFiveFactorsAndWFRRunOnTheRealReports(t *testing.T) {
	w, _ := realReports(t)
	w.load("prices", realFile(t, "reports/prices_baostock.csv.gz"))
	result := ask[struct {
		Name string
		Runs []study.Record
	}](w, "run", "rpst", "--texts", "reports", "--name", "mine", "--train-months", "5", "--test-months", "2",
		"--param", "cilin="+realFile(t, "lexicons/cilin.txt"))
	var names []string
	for _, run := range append(result.Runs, w.run("wfr", "--texts", "reports")) {
		names = append(names, run.Name)
		assert.Greater(t, run.Values, 500, run.Name)
	}
	assert.Equal(t, []string{"mine-rptf", "mine-rprf", "mine-rpbf", "mine-rpnn", "mine", "wfr"}, names)
	assert.Equal(t, "cilin.txt", result.Runs[2].Outside[0].Name)
}

func TestThePapersStudyOfReportsRunsAndItsScoresAreExplained(t *testing.T) {
	w := newWorkspace(t)
	w.do("demo", "--reports", "--data-only", "--stocks", "60", "--days", "190")
	runs := ask[struct{ Runs []study.Record }](w, "run", "rpst-paper", "--texts", "synthetic-reports", "--train-months", "6", "--param", "epochs=10").Runs
	require.Len(t, runs, 10)
	for _, origin := range []revision.Origin{revision.Supplied, revision.Derived, revision.Read, revision.DerivedFromProse} {
		assert.Positive(t, runs[0].Revisions.Of(string(origin)), origin)
	}
	const forecast = "我们预计公司2021年归母净利润为9亿元（前值5亿元）。"
	for _, name := range []string{"rprf", "rpbf"} {
		explain := func(text string) study.Explanation { return ask[study.Explanation](w, "explain", name, "--text", text) }
		profit, cost := explain("利润增加"), explain("成本增加")
		assert.Positive(t, *profit.Score, name)
		assert.Negative(t, *cost.Score, name)
		assert.Positive(t, profit.Terms[0].Weight, name)
		assert.Negative(t, cost.Terms[0].Weight, name)
		masked := explain("点评\n成本增加。" + forecast)
		assert.Equal(t, *cost.Score, *masked.Score, name)
		assert.Contains(t, masked.Note, "forecast sentences are left out")
	}
	for _, name := range []string{"rptf", "rprf", "rpbf", "rpnn"} {
		stock := ask[study.StockExplanation](w, "explain", name, "--ticker", "600000.SH")
		assert.Empty(t, stock.Warnings, name)
		assert.InDelta(t, stock.Samples[0].Stored, *stock.Samples[0].Score, 1e-6, name)
	}
	path := writeFile(t, "mine.txt", "theme: mine\n+ 好 = 利润.*增加\n- 坏 = 成本(增加\n")
	assert.Contains(t, w.refusal("run", "rprf", "--texts", "synthetic-reports", "--param", "expressions="+path), "mine.txt, line 3")
}
