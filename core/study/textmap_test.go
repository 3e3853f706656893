package study_test

import (
	"context"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"

	"tidings/core/corpus"
	"tidings/plugins/sdk"
)

// planar puts each text on a tilted plane in three dimensions, and scores it by the plane's longer side.
type planar struct{ *spy }

func placeOf(title string) (long, short float64) {
	digest := corpus.DigestOf(title)
	return (float64(digest[0]) - 127.5) / 128, float64(digest[1]) / 2560
}

func (p planar) Description() sdk.Description {
	description := p.spy.Description()
	description.Embeds = true
	return description
}

func (planar) Score(_ context.Context, job sdk.ScoreJob) (scores []sdk.Score, _ error) {
	for _, sample := range job.Samples {
		long, short := placeOf(job.Documents[sample.Items[0].Document].Title)
		score := sdk.Score{Value: long}
		if job.Embed {
			score.Embedding = []float32{float32(7 - 0.6*long), float32(short), float32(0.8 * long)}
		}
		scores = append(scores, score)
	}
	return scores, nil
}

func TestAMapOfAPlaneKeepsItsDistancesAndMarksTheErrors(t *testing.T) {
	w := half2021()
	l, plugin := newLab(t, w), planar{learner(sdk.ReturnTarget, sdk.Shape{})}
	record, _ := l.run(plugin, spec())
	drawn, err := l.runner(plugin).MapRun(t.Context(), record, 2, 40)
	require.NoError(t, err)
	require.Len(t, drawn.Texts, 40)
	assert.InDelta(t, 1, drawn.Variance[0]+drawn.Variance[1], 1e-9)

	labels := map[string]string{}
	for _, text := range w.texts {
		labels[text.Title] = text.Label
	}
	var xs, scores []float64
	first := drawn.Texts[0]
	firstLong, firstShort := placeOf(first.Text)
	for _, text := range drawn.Texts {
		long, short := placeOf(text.Text)
		assert.InDelta(t, math.Hypot(long-firstLong, short-firstShort), math.Hypot(text.X-first.X, text.Y-first.Y), 1e-5)
		assert.Equal(t, (long > 0) != (labels[text.Text] == "1"), text.Wrong)
		assert.Regexp(t, "^2021-0(5|4-(29|30))", text.Text, "the fold's own test texts")
		xs, scores = append(xs, text.X), append(scores, long)
	}
	assert.Greater(t, stat.Correlation(xs, scores, nil), 0.99)

	_, err = l.runner(plugin).MapRun(t.Context(), record, 0, 2)
	assert.ErrorContains(t, err, "3 to 5000 texts")
	_, err = l.runner(plugin.spy).MapRun(t.Context(), record, 0, 0)
	assert.ErrorContains(t, err, "spy gives texts no vectors")
}
