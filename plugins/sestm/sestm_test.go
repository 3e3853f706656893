package main

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/internal/terms"
	"tidings/plugins/internal/tone/tonetest"
	"tidings/plugins/sdk"
)

func TestContract(t *testing.T) {
	tonetest.Contract(t, &sestm{}, map[string]tonetest.Params{"defaults": {}})
}

// reference is written by bench/farmpredict/reference.py.
type reference struct {
	Leanings, Scores []float64
	Kept             []int
	Topics           [2][]float64
	Correlation      float64
}

func TestEveryStepAgreesWithNumPyAndSciPy(t *testing.T) {
	const tolerance = 1e-6
	var references map[string]reference
	corpus, heldOut, _ := tonetest.Reference(t, &references)
	plugin := &sestm{}
	for name, thresholds := range map[string]tonetest.Params{
		"half": {"candidates": 0.5, "words_per_side": 3},
		"all":  {"candidates": 1, "words_per_side": 6},
	} {
		want, job := references[name], corpus.Job(t, plugin, thresholds)
		data, err := plugin.Prepare(t.Context(), new(job), terms.Count)
		require.NoError(t, err)
		p, err := sdk.Decode[params](job.Params)
		require.NoError(t, err)
		got, err := tune(t.Context(), data, p, job.Report)
		require.NoError(t, err)
		assert.InDeltaSlice(t, want.Leanings, got.leanings, tolerance)
		require.Equal(t, want.Kept, got.trials[0].words)
		assert.InDeltaSlice(t, want.Topics[0], got.trials[0].model.Positive, tolerance)
		assert.InDeltaSlice(t, want.Topics[1], got.trials[0].model.Negative, tolerance)
		assert.InDelta(t, want.Correlation, got.trials[0].correlation, tolerance)

		tonetest.Fit(t, plugin, job)
		assert.InDeltaSlice(t, want.Scores, tonetest.Values(t, plugin, job, heldOut...), tolerance)
	}
}

func TestTuningKeepsThePlantedNumberOfWordsAndAbstainsOnTheRest(t *testing.T) {
	plugin := &sestm{}
	job := tonetest.Planted(1, 6000, 3, 1).Job(t, plugin, nil)
	assert.Equal(t, "10 from 100%", tonetest.Fit(t, plugin, job)["Validation correlation by thresholds"].Mark)
	scores, err := plugin.Score(t.Context(), tonetest.Scoring(job, "w1 w2"))
	require.NoError(t, err)
	assert.True(t, scores[0].Abstain)
}

func TestAWordOfOneTopicAloneScoresAsTheClosedFormSays(t *testing.T) {
	plugin := &sestm{}
	for _, lambda := range []float64{0.001, 0.1, 5} {
		corpus := tonetest.Corpus{Titles: slices.Repeat([]string{"up", "down"}, 40), Targets: slices.Repeat([]float64{1, -1}, 40)}
		job := corpus.Job(t, plugin, tonetest.Params{"lambda": lambda})
		tonetest.Fit(t, plugin, job)
		score := (1+lambda)/(1+2*lambda) - 0.5 // the maximum of (1 + lambda) ln p + lambda ln(1-p)
		assert.InDeltaSlice(t, []float64{score, -score, 0}, tonetest.Values(t, plugin, job, "up", "down down", "up down"), 1e-9)
	}
}

func TestTextsThatAreAllAlikeScoreZero(t *testing.T) {
	plugin := &sestm{}
	corpus := tonetest.Corpus{Titles: slices.Repeat([]string{"news"}, 80), Targets: slices.Repeat([]float64{1, -1}, 40)}
	job := corpus.Job(t, plugin, nil)
	tonetest.Fit(t, plugin, job)
	assert.Equal(t, []float64{0}, tonetest.Values(t, plugin, job, "news"))
}
