package sdk_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/sdk"
)

// planted only scores: 1 for 增长 in a title, and -2 for "loss" in a body.
type planted struct{ sdk.Plugin }

func (planted) Score(_ context.Context, job sdk.ScoreJob) ([]sdk.Score, error) {
	scores := make([]sdk.Score, len(job.Samples))
	for i, sample := range job.Samples {
		for _, item := range sample.Items {
			d := job.Documents[item.Document]
			scores[i].Value += float64(strings.Count(d.Title, "增长") - 2*strings.Count(d.Body, "loss"))
		}
		scores[i].Abstain = scores[i].Value == 0
	}
	return scores, nil
}

func byLIME(t *testing.T, documents ...sdk.Document) sdk.Explanation {
	job := sdk.ExplainJob{Method: sdk.LIME, Options: []byte(`{"samples":2000,"seed":1}`)}
	job.Documents, job.Samples = documents, []sdk.Sample{{}}
	for i := range documents {
		job.Samples[0].Items = append(job.Samples[0].Items, sdk.Item{Document: i})
	}
	explanations, err := sdk.Explain(t.Context(), planted{}, job)
	require.NoError(t, err)
	return explanations[0]
}

func TestLIMEFindsPlantedWeightsInAPluginThatOnlyScores(t *testing.T) {
	documents := []sdk.Document{{Title: "📈业绩增长", Body: "a loss，增长"}, {Title: "利润增长", Body: "利润增长，no loss"}}
	e, want := byLIME(t, documents...), map[[2]int]float64{{0, 3}: 1, {0, 8}: -2, {1, 2}: 1, {1, 8}: -2}
	assert.InDelta(t, -2, e.Score.Value, 0)
	require.Len(t, e.Spans, 12)
	for _, span := range e.Spans {
		assert.Equal(t, span.Term, string([]rune(documents[span.Item].Text())[span.Start:span.End]))
		assert.InDelta(t, want[[2]int{span.Item, span.Start}], span.Weight, 0.02, span.Term)
	}
	assert.True(t, byLIME(t, sdk.Document{Title: "平稳"}).Score.Abstain)
}

func TestLIMEDeletesALongTextsWordsInRuns(t *testing.T) {
	e := byLIME(t, sdk.Document{Body: strings.Repeat("flat ", 750) + "loss" + strings.Repeat(" flat", 749)})
	require.Len(t, e.Spans, 500)
	assert.Equal(t, "loss flat flat", e.Spans[250].Term)
	assert.InDelta(t, -2, e.Spans[250].Weight, 0.1)
	assert.Contains(t, e.Note, "3 at a time")
}
