package study_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/study"
	"tidings/plugins/sdk"
)

func account(score, base float64, spans ...sdk.Span) sdk.Explanation {
	return sdk.Explanation{Method: sdk.Contributions, Score: sdk.Score{Value: score}, Base: base, Spans: spans}
}

func (l lab) explain(plugin study.Plugin, record study.Record, fold int, q study.Question) (study.Explanation, error) {
	fitted, err := record.Fitted(fold)
	if err != nil {
		return study.Explanation{}, err
	}
	return l.runner(plugin).Explain(l.Context(), fitted, q)
}

func TestAnExplanationAveragesSeedsAndCutsTheTextAtItsSpans(t *testing.T) {
	l, plugin, s := newLab(t, half2021()), learner(sdk.ReturnTarget, sdk.Shape{}), spec()
	s.Seeds = []int64{1, 2, 3}
	record, _ := l.run(plugin, s)
	plugin.accounts = []sdk.Explanation{
		account(4, 2, sdk.Span{Start: 1, End: 3, Term: "利好", Weight: 4}, sdk.Span{Start: 5, End: 7, Term: "利好", Weight: 4}, sdk.Span{Start: 2, End: 4, Term: "好不", Weight: -6}),
		{Score: sdk.Score{Abstain: true}},
		account(4, 0, sdk.Span{Start: 1, End: 3, Term: "利好", Weight: 4}),
	}
	e, err := l.explain(plugin, record, 0, study.Question{Text: "😀利好不，利好!"})
	require.NoError(t, err)
	assert.Equal(t, []any{3, 4.0, 1.0}, []any{e.Fold, *e.Score, e.Base})
	assert.Equal(t, []study.Term{{Term: "利好", Count: 2, Weight: 6}, {Term: "好不", Count: 1, Weight: -3}}, e.Terms)
	assert.Equal(t, []study.Piece{
		{Text: "😀"}, {Text: "利", Weight: 2, Shade: 1}, {Text: "好", Weight: 0.5, Shade: 0.25}, {Text: "不", Weight: -1.5, Shade: -0.75},
		{Text: "，"}, {Text: "利好", Weight: 2, Shade: 1}, {Text: "!"},
	}, e.Pieces)
	assert.Empty(t, e.Warnings)
}

func TestASweepIsExplainedWithTheFoldsOwnSetting(t *testing.T) {
	l, plugin := newLab(t, half2021()), learner(sdk.ReturnTarget, sdk.Shape{})
	record, _ := l.run(plugin, gridSpec(study.Grid{"depth": {7}}))
	plugin.accounts = []sdk.Explanation{account(1, 1)}
	_, err := l.explain(plugin, record, 2, study.Question{Text: "news"})
	require.NoError(t, err)
	assert.JSONEq(t, `{"depth":7,"mode":"fast"}`, string(plugin.explained.Params))
	assert.Equal(t, l.workspace.ArtifactDir(record.Schedule[1].Fit), plugin.explained.Artifact)
}

func TestWhatCannotBeExplainedSaysWhy(t *testing.T) {
	l, plugin := newLab(t, half2021()), learner(sdk.ReturnTarget, sdk.Shape{})
	record, _ := l.run(plugin, spec())
	refusal := func(fold int, text string, accounts ...sdk.Explanation) error {
		plugin.accounts = accounts
		_, err := l.explain(plugin, record, fold, study.Question{Text: text})
		return err
	}
	assert.ErrorContains(t, refusal(0, "news"), "spy cannot explain its scores")
	assert.ErrorContains(t, refusal(0, " ", account(1, 1)), "is empty")
	assert.ErrorContains(t, refusal(4, "news", account(1, 1)), "has folds 1 to 3, not 4")
	assert.ErrorContains(t, refusal(0, "news", account(1, 0.9)), "add up to 0.9")
	assert.ErrorContains(t, refusal(0, "利好", account(1, 1, sdk.Span{End: 6})), "0 to 6 of a text of 2")
	assert.ErrorContains(t, refusal(0, "news", sdk.Explanation{Arrays: []sdk.Array{{Name: "heads", Axes: []sdk.Axis{{Labels: []string{"1", "2"}}}}}}), "each of its 2 cells")
	require.NoError(t, os.RemoveAll(l.workspace.ArtifactDir(record.Schedule[2].Fit)))
	assert.ErrorContains(t, refusal(0, "news", account(1, 1)), "repeat the run")
}

func TestAHighlightNeverDividesAnEmoji(t *testing.T) {
	l, plugin := newLab(t, half2021()), learner(sdk.ReturnTarget, sdk.Shape{})
	record, _ := l.run(plugin, spec())
	plugin.accounts = []sdk.Explanation{account(3, 0, sdk.Span{Start: 1, End: 2, Weight: 1}, sdk.Span{Start: 6, End: 7, Weight: 2})}
	e, err := l.explain(plugin, record, 0, study.Question{Text: "a❤\ufe0f好👩\u200d💻b"})
	require.NoError(t, err)
	assert.Equal(t, []study.Piece{
		{Text: "a"}, {Text: "❤\ufe0f", Weight: 1, Shade: 0.5}, {Text: "好"}, {Text: "👩\u200d💻", Weight: 2, Shade: 1}, {Text: "b"},
	}, e.Pieces)
}
