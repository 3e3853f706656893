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

// workload is written by bench/bert/benchmark.py, which gives transformers the same.
type workload struct {
	Model, Device, Precision string
	Epochs                   int
	Training, Validation     labelled
	Scoring                  []string
}

// BenchmarkThroughput times a fit and one scoring pass, from raw text and a checkpoint in memory.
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
	c, err := plugin{hub: hub.FromEnvironment(io.Discard)}.startingPoint(b.Context(), p, nil)
	require.NoError(b, err)
	c.config = c.config.withClasses(twoClasses())

	run := func(training labelled, scoring []string) (fitting, classifying time.Duration) {
		job, start := fitJob(b, p, twoClasses(), training, w.Validation), time.Now()
		_, err := c.fineTune(b.Context(), job, p, device)
		require.NoError(b, err)
		fitted := time.Now()
		_, err = c.classify(b.Context(), c.encode(scoring, p.MaxLength), device, func(sdk.Progress) {})
		require.NoError(b, err)
		return fitted.Sub(start), time.Since(fitted)
	}
	run(w.Validation, w.Validation.Texts) // warm up
	for b.Loop() {
		fitting, classifying := run(w.Training, w.Scoring)
		b.ReportMetric(float64(w.Epochs*len(w.Training.Texts))/fitting.Seconds(), "trained/s")
		b.ReportMetric(float64(len(w.Scoring))/classifying.Seconds(), "scored/s")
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
