package main

import (
	"io"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tidings/plugins/internal/hub"
	"tidings/plugins/sdk"
)

// workload is written by bench/bert/sides.py, which gives transformers the same.
type workload struct {
	Model, Device, Precision string
	Epochs                   int
	Training, Validation     labelled
	Scoring                  []string
	OnlyMKL                  bool `json:"only_mkl"`
}

// BenchmarkThroughput scores and then fits, from raw text and a checkpoint in memory. It leaves
// the logits, and the Unix times at which each task began and ended, in a file beside the workload.
func BenchmarkThroughput(b *testing.B) {
	path := os.Getenv("TIDINGS_BERT_WORKLOAD")
	if path == "" {
		b.Skip("run make bench-bert")
	}
	w := readJSON[workload](b, path)
	p := with(b, `{"checks_per_epoch":1,"patience":0,"class_weights":true}`)
	p.Model, p.Epochs = w.Model, w.Epochs
	device, err := p.device(w.Device)
	require.NoError(b, err)
	require.Equal(b, w.Precision, device.Precision())
	device.OneDNN = device.OneDNN && !w.OnlyMKL

	now := func() float64 { return float64(time.Now().UnixMicro()) / 1e6 }
	run := func(training labelled, scoring []string) {
		c, err := load(b.Context(), hub.FromEnvironment(io.Discard), w.Model)
		require.NoError(b, err)
		job, start := fitJob(b, p, twoClasses(), training, w.Validation), now()
		logits, err := c.classify(b.Context(), c.encode(scoring, p.MaxLength), device, func(sdk.Progress) {})
		require.NoError(b, err)
		scored := now()
		_, err = c.fineTune(b.Context(), job, p, device)
		require.NoError(b, err)
		outcome := map[string]any{"scoring": []float64{start, scored}, "fitting": []float64{scored, now()}, "logits": logits}
		require.NoError(b, os.WriteFile(path+".outcome", toJSON(b, outcome), 0o644))
	}
	run(w.Validation, w.Validation.Texts) // warm up
	for b.Loop() {
		run(w.Training, w.Scoring)
	}
}

// BenchmarkExplaining times the texts of bench/bert/explanations.py one by one, with the model loaded.
func BenchmarkExplaining(b *testing.B) {
	path := os.Getenv("TIDINGS_BERT_WORKLOAD")
	if path == "" {
		b.Skip("run make bench-explain")
	}
	w := readJSON[struct {
		Model, Method string
		Steps         int
		Texts         []string
	}](b, path)
	m, o := explainerOf(b, w.Model), integralOptions{Steps: w.Steps, Tolerance: defaultOptions().Tolerance}
	m.explain(w.Texts[0], w.Method, o)
	for b.Loop() {
		for _, text := range w.Texts {
			m.explain(text, w.Method, o)
		}
	}
}
