package e2e_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/study"
)

func TestFinFEIsTestedOnItsUnseenTextsAlone(t *testing.T) {
	w := newWorkspace(t)
	w.load("texts", realFile(t, "sentiment/finfe_train.csv"))
	w.load("texts", realFile(t, "sentiment/finfe_eval.csv"))
	c := ask[study.Classification](w, "classify", "ngram", "--texts", "finfe_train", "--test-texts", "finfe_eval")
	// bench/bert/finfe.py: the 923 unseen rows are 854 texts, of which 9 have two labels and 11 are not new in wording.
	assert.Equal(t, []int{834, 9}, []int{c.Test.Samples, c.LeftOut.Of("test texts without an imported label")})
	assert.Less(t, c.Test.Majority, c.Test.Interval.Low)
}

func TestPhraseBankImportsWithItsEncodingNamed(t *testing.T) {
	w, path := newWorkspace(t), realFile(t, "sentiment/phrasebank_50agree.txt")
	assert.Contains(t, w.refusal("import", "texts", path), "--encoding")
	report := w.load("texts", path, "--encoding", "latin1")
	assert.Equal(t, 4846, report.Rows+report.Duplicates+report.Rejected)
	c := ask[study.Classification](w, "classify", "ngram", "--texts", "phrasebank_50agree")
	assert.Equal(t, []string{"negative", "neutral", "positive"}, c.ClassNames())
	assert.Less(t, c.Test.Majority, c.Test.Interval.Low)
}

func TestALabelIsReviewedCorrectedAndReported(t *testing.T) {
	w, rows := newWorkspace(t), [][]string{{"text", "label"}}
	for i := range 90 {
		rows = append(rows, []string{fmt.Sprintf("<b>%s %d", []string{"loss", "gain"}[i%2], i), []string{"bad", "good"}[min(i%2+i%9/8, 1)]})
	}
	w.load("texts", writeCSV(t, rows), "--name", "notes")
	w.do("classify", "ngram", "--texts", "notes", "--name", "mine", "--score-all")
	w.do("classify", "lexicon", "--texts", "notes")
	wrong := ask[study.Review](w, "review", "mine", "--order", "mistakes").Texts
	require.NotEmpty(t, wrong)
	document := fmt.Sprint(wrong[0].Document)
	assert.Equal(t, "bad", ask[study.Verdict](w, "correct", "mine", document, "--label", "bad").Corrected)
	assert.Contains(t, w.do("classifiers", "mine", "lexicon-notes"), "mine: Labels corrected since it trained: 1.")
	w.do("correct", "mine", document, "--withdraw")
	history := w.export("corrections")
	assert.Equal(t, [][]string{{"", wrong[0].Text, "bad"}, {"", wrong[0].Text, ""}}, [][]string{history[1][1:], history[2][1:]})
	assert.Contains(t, w.refusal("correct", "mine", document), "either --label or --withdraw")
	assert.Contains(t, w.refusal("review", "nobody"), "lexicon-notes, mine")
	assert.Positive(t, *ask[study.Explanation](w, "explain", "mine", "--text", "gain").Score)

	path := filepath.Join(t.TempDir(), "report.html")
	w.do("classifiers", "mine", "-o", path)
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	for _, part := range []string{"Confusion matrix", "ROC curves", "Calibration", "Words of class good"} {
		assert.Contains(t, string(page), part)
	}
	assert.NotContains(t, string(page), "<b>loss")
}
