package main

import (
	"cmp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/sdk"
)

func TestContributionsAddUpToTheScoreAndPointAtThePlantedWord(t *testing.T) {
	job := plantedJob(t, 600, 1)
	mustFit(t, job)
	job.Documents = []sdk.Document{{Title: "利空"}, {Title: "unknown"}, {Title: "😀水利好，利好"}}
	sample := sdk.Sample{Items: []sdk.Item{{Document: 0, DaysAgo: 4}, {Document: 1}, {Document: 2}}}
	explanations, err := ngram{}.Explain(t.Context(), sdk.ExplainJob{ScoreJob: sdk.ScoreJob{Job: job.Job, Samples: []sdk.Sample{sample}}})
	require.NoError(t, err)
	e := explanations[0]
	sum := e.Base
	for _, span := range e.Spans {
		sum += span.Weight
		assert.Equal(t, span.Term, string([]rune(job.Documents[span.Item].Title)[span.Start:span.End]))
	}
	assert.InDelta(t, mustScore(t, job, sample)[0].Value, sum, 1e-9)
	byWeight := func(a, b sdk.Span) int { return cmp.Compare(a.Weight, b.Weight) }
	assert.Contains(t, slices.MaxFunc(e.Spans, byWeight).Term, "好")
	assert.Contains(t, slices.MinFunc(e.Spans, byWeight).Term, "空")
}
