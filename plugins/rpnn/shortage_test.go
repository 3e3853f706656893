package main

import (
	"slices"
	"testing"

	"tidings/plugins/internal/reports/reporttest"
	"tidings/plugins/internal/tone/tonetest"
	"tidings/plugins/internal/torch/torchtest"
)

func TestRunningOutOfMemoryChangesNoResult(t *testing.T) {
	r, corpus := &plugin{}, reporttest.Titles(1, 300, 1)
	torchtest.RequireSameWhenShort(t, 0.25, 4, func() []float64 {
		job := corpus.Job(t, r, tonetest.Params{"width": 8, "hidden": 8, "batch_size": 64, "epochs": 2, "dropout": 0, "vector_passes": 1})
		job.Device = "cpu"
		losses := tonetest.Fit(t, r, job)["Loss by epoch"].Columns
		return slices.Concat(losses[0].Values, losses[1].Values, tonetest.Values(t, r, job, corpus.Titles...))
	})
}
