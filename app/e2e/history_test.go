package e2e_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/app/service"
	"tidings/core/evaluate"
	"tidings/core/figure"
)

// factorNames lists the factors that have been neither replaced nor deleted.
func (w workspace) factorNames(args ...string) (names []string) {
	for _, e := range ask[[]service.Entry](w, append([]string{"runs"}, args...)...) {
		if !e.Deleted && !e.Replaced {
			names = append(names, e.Name)
		}
	}
	return names
}

func TestRenamingAndDeletingCarryPartsAndBlendsAlongAndNeverLowerTheVariantsTried(t *testing.T) {
	w := newWorkspace(t)
	w.do("demo", "--data-only", "--stocks", "40", "--days", "130")
	w.run("ngram", "--texts", "synthetic-news", "--name", "a", "--train-months", "3", "--aggregate", "mean", "--grid", "window=5,10", "--seeds", "1,2", "--param", "c=1")
	w.run("vendor-label", "--texts", "synthetic-news", "--name", "a/kept")
	w.load("factor", writeCSV(t, w.export("factor", "a/kept")), "--name", "bought")
	w.do("blend", "a", "bought", "--name", "both")
	w.do("blend", "a/kept", "size", "--name", "sized")
	w.do("runs", "tag", "a", "paper", "周报", "typo")
	assert.Equal(t, []string{"paper", "周报"}, ask[[]string](w, "runs", "tag", "a", "--remove", "typo"))
	variants := func() int { return ask[evaluate.Comparison](w, "compare", "a/kept", "reversal").Variants }
	tried, values, imported := variants(), w.factor("a", "9999"), w.factor("bought", "9999")
	require.Equal(t, 7, tried, "a sweep and its two settings, a run, an import and two blends")

	for want, args := range map[string][]string{
		"is taken":                          {"rename", "a", "bought"},
		"is a part of the run":              {"rename", "a/window=5", "z"},
		"marks the seeds and settings":      {"rename", "a", "z/seed=1"},
		"the control factor":                {"rename", "a", "size"},
		"no run or imported factor":         {"delete", "a/kept", "sized", "absent", "--yes"},
		`is a member of the blend "both"`:   {"delete", "bought", "--yes"},
		"nothing was deleted":               {"delete", "both"},
		"cannot be a tag":                   {"tag", "a", "x,y"},
		`there is no factor named "absent"`: {"tag", "absent", "x"},
	} {
		assert.Contains(t, w.refusal(append([]string{"runs"}, args...)...), want)
	}
	require.Len(t, w.factorNames(), 13)

	w.do("runs", "rename", "a", "新")
	w.do("runs", "rename", "bought", "a")
	assert.Equal(t, values, w.factor("新", "9999"))
	assert.Equal(t, imported, w.factor("a", "9999"))
	assert.Equal(t, []string{"新"}, w.factorNames("--tag", "paper"))
	assert.Subset(t, w.factorNames(), []string{"新/window=5/seed=2", "新/seed=1", "a/kept"})
	w.do("seeds", "新")
	w.do("sensitivity", "新")
	assert.NotContains(t, w.do("evaluate", "both"), "blend it again")
	assert.Contains(t, ask[figure.Table](w, "runs", "diff", "both", "sized").Rows, []string{"Settings", "factors", `["新","a"]`, `["a/kept","size"]`})
	assert.Equal(t, tried, variants())

	w.load("factor", writeFile(t, "more.csv", "date,ticker,value\n2020-01-02,600000.SH,1\n"), "--name", "a")
	assert.Contains(t, w.do("evaluate", "both"), "blend it again", "it follows a renamed import")

	agreeing := w.command("runs", "delete", "新", "a", "both")
	agreeing.Stdin = strings.NewReader("y\n")
	require.NoError(t, agreeing.Run())
	assert.Equal(t, []string{"a/kept", "sized"}, w.factorNames())
	assert.Contains(t, w.refusal("export", "factor", "a", "-o", t.TempDir()+"/a.csv"), "no factor named")
	assert.Equal(t, tried, variants())
	w.do("doctor")
}

func TestADiffListsExactlyWhatWasChangedEvenAgainstAReplacedRun(t *testing.T) {
	w := newWorkspace(t)
	w.do("demo", "--data-only", "--stocks", "30", "--days", "60")
	w.run("lexicon", "--texts", "synthetic-news")
	w.run("lexicon", "--texts", "synthetic-news", "--name", "same")
	assert.Empty(t, ask[figure.Table](w, "runs", "diff", "lexicon", "same").Rows)
	w.run("lexicon", "--texts", "synthetic-news", "--param", "negation_reach=1", "--aggregate", "mean")
	var items []string
	for _, row := range ask[figure.Table](w, "runs", "diff", "#1", "lexicon").Rows {
		items = append(items, row[1]+" "+row[3])
	}
	assert.Equal(t, []string{"aggregate mean", "negation_reach 1"}, items)
}

func TestADryRunShowsTheFoldsOfTheRunAndStoresNothing(t *testing.T) {
	w := newWorkspace(t)
	w.do("demo", "--data-only", "--stocks", "30", "--days", "130")
	args := []string{"run", "ngram", "--texts", "synthetic-news", "--train-months", "2", "--test-months", "2", "--target", "return", "--param", "c=1"}
	planned := ask[[]figure.Folds](w, append(args, "--dry-run")...)[0]
	assert.Empty(t, w.factorNames())
	assert.NoDirExists(t, w.dir+"/artifacts")
	require.NotEmpty(t, planned.Lanes)
	assert.Equal(t, figure.NewFolds(w.run(args[1:]...).Schedule, nil).Lanes, planned.Lanes)
}
