package main

import (
	"slices"
	"testing"

	"tidings/plugins/internal/torch/torchtest"
	"tidings/plugins/sdk"
)

func TestRunningOutOfMemoryChangesNoResult(t *testing.T) {
	m, h := newMarket(8, 1, 1), &plugin{}
	params := with(t, `{"dropout": 0, "batch_size": 64, "vectors": %q}`, randomVectors(t, 8))
	var job sdk.FitJob
	torchtest.RequireSameWhenShort(t, 0.4, 4, func() (numbers []float64) {
		job = m.fitJob(t, params)
		losses := fit(t, h, job)["Loss by epoch"].Columns
		for _, s := range score(t, h, m.scoreJob(job.Job)) {
			numbers = append(numbers, s.Value)
		}
		return slices.Concat(numbers, losses[0].Values, losses[1].Values)
	})
	torchtest.RequireSameWhenShort(t, 0.3, 0, func() (numbers []float64) {
		for _, e := range explain(t, h, m.scoreJob(job.Job)) {
			numbers = append(append(append(numbers, e.Score.Value, e.Spans[0].Weight), e.Days...), e.Documents...)
		}
		return numbers
	})
}
