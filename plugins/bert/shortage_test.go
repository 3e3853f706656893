package main

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"tidings/plugins/internal/torch/torchtest"
	"tidings/plugins/sdk"
)

// withoutDropout returns the folder of a small checkpoint that knows the texts' characters.
func withoutDropout(t *testing.T, texts labelled) string {
	job := fitJob(t, with(t, `{"model": "scratch", "epochs": 1}`), twoClasses(), texts, texts)
	_, err := offline(t).Fit(t.Context(), job)
	require.NoError(t, err)
	c, err := load(t.Context(), offline(t).hub, job.Artifact)
	require.NoError(t, err)
	c.config.Dropout, c.config.AttentionDropout = 0, 0
	require.NoError(t, c.save(job.Artifact))
	return job.Artifact
}

func TestRunningOutOfMemoryChangesNoResult(t *testing.T) {
	texts := headlines(96, 1, true)
	p, b := with(t, `{"epochs": 1, "learning_rate": 0.001, "class_weights": true}`), offline(t)
	p.Model = withoutDropout(t, texts)
	var job sdk.FitJob
	torchtest.RequireSameWhenShort(t, 0.4, 3, func() (numbers []float64) {
		defer b.shelf.clear()
		job = fitJob(t, p, twoClasses(), texts, headlines(32, 1, true))
		findings, err := b.Fit(t.Context(), job)
		require.NoError(t, err)
		scores, err := b.Score(t.Context(), scoreJob(t, p, job.Artifact, texts.Texts...))
		require.NoError(t, err)
		for _, s := range scores {
			numbers = append(numbers, s.Value)
		}
		return slices.Concat(numbers, findings[0].Columns[0].Values, findings[0].Columns[1].Values)
	})
	torchtest.RequireSameWhenShort(t, 0.4, 0, func() (numbers []float64) {
		defer b.shelf.clear()
		explanations, err := b.Explain(t.Context(), sdk.ExplainJob{ScoreJob: scoreJob(t, p, job.Artifact, texts.Texts[0]), Options: []byte(`{"steps": 30}`)})
		require.NoError(t, err)
		for _, span := range explanations[0].Spans {
			numbers = append(numbers, span.Weight)
		}
		return numbers
	})
}

func TestKeptModelsGiveWayWhenMemoryRunsOut(t *testing.T) {
	texts, p, b := headlines(32, 1, true), defaultParams(), offline(t)
	explain := func(artifact string) {
		_, err := b.Explain(t.Context(), sdk.ExplainJob{ScoreJob: scoreJob(t, p, artifact, texts.Texts[0]), Method: gradientNorm})
		require.NoError(t, err)
	}
	first, second := withoutDropout(t, texts), withoutDropout(t, texts)
	one := torchtest.Shortage{}.During(t, func() { explain(first) })
	use := torchtest.Shortage{Cap: one.Peak}.During(t, func() { explain(second) })
	require.Positive(t, use.Failures)
	require.Len(t, b.shelf.models, 1)
}
