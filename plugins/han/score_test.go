package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/sdk"
)

func TestPaddingAndNeighboursChangeNoScore(t *testing.T) {
	// Over 4,096 items and 256 samples, so that both are read in several batches.
	h, m := &plugin{}, newMarket(60, 1, 1)
	for i := range m.examples {
		m.examples[i].Items = m.examples[i].Items[i%29:]
	}
	fitting := m.fitJob(t, with(t, `{}`))
	fit(t, h, fitting)
	job := m.scoreJob(fitting.Job)
	together := score(t, h, job)
	require.NotEqual(t, together[0].Value, together[1].Value)
	lean := func(s sdk.Score) float64 { return s.Probabilities[1] - s.Probabilities[0] }
	centre := 0.0
	for _, s := range together[len(fitting.Train):] {
		centre += lean(s) / float64(len(fitting.Validation))
	}

	for i := 0; i < len(job.Samples); i += 47 {
		alone := job
		alone.Documents, alone.Samples = []sdk.Document{{Title: "strange 42"}}, []sdk.Sample{{Items: []sdk.Item{{DaysAgo: 9}}}}
		for _, item := range job.Samples[i].Items {
			alone.Samples[0].Items = append(alone.Samples[0].Items, sdk.Item{Document: len(alone.Documents), DaysAgo: item.DaysAgo})
			alone.Documents = append(alone.Documents, sdk.Document{Title: job.Documents[item.Document].Title + " strange"})
		}
		assert.InDelta(t, together[i].Value, score(t, h, alone)[0].Value, 1e-6)
		assert.InDelta(t, lean(together[i])-centre, together[i].Value, 1e-7) // the centre comes from other batches
	}
}

// tinyJob is a scoring job without samples, for a model that has been fitted.
func tinyJob(t *testing.T, h *plugin, overrides string, documents ...sdk.Document) sdk.ScoreJob {
	job := newMarket(5, 10, 1).fitJob(t, with(t, "%s", overrides))
	fit(t, h, job)
	job.Documents = documents
	return sdk.ScoreJob{Job: job.Job}
}

func TestNoNewsOrNoKnownWordGetsNoScore(t *testing.T) {
	h := &plugin{}
	job := tinyJob(t, h, `{}`, sdk.Document{Title: "从未见过 12%"}, sdk.Document{}, sdk.Document{Title: "filing"})
	job.Samples = []sdk.Sample{{}, {Items: []sdk.Item{{Document: 0}, {Document: 1}}}, {Items: []sdk.Item{{Document: 2}}}}
	scores := score(t, h, job)
	assert.Equal(t, []sdk.Score{{Abstain: true}, {Abstain: true}}, scores[:2])
	assert.False(t, scores[2].Abstain)

	job.Samples = job.Samples[:2]
	assert.Equal(t, scores[:2], score(t, h, job))
	assert.True(t, explain(t, h, job)[1].Score.Abstain)
}

func TestSpansMarkTheWordsThatWereReadInCodePoints(t *testing.T) {
	h, document := &plugin{}, sdk.Document{Title: "😀快讯：ＦＩＬＩＮＧ strange", Body: "Rumour, filing"}
	job := tinyJob(t, h, `{"max_words":2}`, sdk.Document{Title: "strange"}, document)
	job.Samples = []sdk.Sample{{Items: []sdk.Item{{Document: 0, DaysAgo: 5}, {Document: 1, DaysAgo: 2}}}}
	e := explain(t, h, job)[0]
	var marked []string
	for _, span := range e.Spans {
		assert.Equal(t, 1, span.Item)
		marked = append(marked, string([]rune(document.Text())[span.Start:span.End]))
	}
	assert.Equal(t, []string{"ＦＩＬＩＮＧ", "Rumour"}, marked)
	assert.Equal(t, []float64{0, 1}, e.Documents)
	assert.Equal(t, 2, slices.Index(e.Days, 1))
	assert.Equal(t, score(t, h, job)[0], e.Score)

	_, err := h.Explain(t.Context(), sdk.ExplainJob{ScoreJob: job, Method: "lime"})
	assert.ErrorContains(t, err, "use attention")
}

func TestATextOutsideTheWindowOrADamagedModelIsRefused(t *testing.T) {
	h := &plugin{}
	job := tinyJob(t, h, `{}`, sdk.Document{Title: "filing"})
	job.Samples = []sdk.Sample{{Items: []sdk.Item{{DaysAgo: 10}}}}
	_, err := h.Score(t.Context(), job)
	assert.ErrorContains(t, err, "the model reads 10 days")

	job.Samples[0].Items[0].DaysAgo = 0
	m, err := loadModel(job.Artifact)
	require.NoError(t, err)
	delete(m.weights, "theta")
	require.NoError(t, m.save(job.Artifact))
	_, err = h.Score(t.Context(), job)
	assert.ErrorContains(t, err, "damaged: it has no theta")

	require.NoError(t, os.Truncate(filepath.Join(job.Artifact, architectureFile), 20))
	_, err = h.Score(t.Context(), job)
	assert.ErrorContains(t, err, "damaged")
}
