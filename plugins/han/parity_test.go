package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/internal/hub/weights"
	"tidings/plugins/internal/layers"
	"tidings/plugins/internal/torch"
	"tidings/plugins/sdk"
)

// reference is written by bench/han/fixtures.py.
type reference struct {
	News    [][]int32
	Samples [][][]int // documents by day, oldest first
	Cases   map[string]referenceCase
}

type referenceCase struct {
	Params                    json.RawMessage
	Classes                   []int
	Weights, Gradients        weights.Set
	Logits, Words, News, Days []float64
}

// forEachCase runs on a GPU where there is one, so that the same tests check it.
func forEachCase(t *testing.T, check func(*testing.T, referenceCase, model, torch.Device, reference)) {
	content, err := os.ReadFile("testdata/reference.json")
	require.NoError(t, err)
	var r reference
	require.NoError(t, json.Unmarshal(content, &r))
	require.Len(t, r.Cases, 6)
	for name, c := range r.Cases {
		t.Run(name, func(t *testing.T) {
			p, device, err := decode(with(t, "%s", c.Params), sdk.DeviceAuto)
			require.NoError(t, err)
			m := model{architecture{params: p, Classes: make([]sdk.Class, p.Classes)}, c.Weights}
			for word := range c.Weights[layers.EmbeddingName].Shape[0] {
				m.Words = append(m.Words, fmt.Sprint("w", word))
			}
			for _, device.Pads = range []bool{false, true} {
				check(t, c, m, device, r)
			}
		})
	}
}

func (r reference) samples() (samples []sdk.Sample) {
	for _, days := range r.Samples {
		var sample sdk.Sample
		for position, documents := range days {
			for _, document := range documents {
				sample.Items = append(sample.Items, sdk.Item{Document: document, DaysAgo: len(days) - 1 - position})
			}
		}
		samples = append(samples, sample)
	}
	return samples
}

func largestError[W, G float32 | float64](t *testing.T, want []W, got []G) (largest float64) {
	require.Len(t, got, len(want))
	for i := range want {
		largest = max(largest, math.Abs(float64(want[i])-float64(got[i])))
	}
	return largest
}

func TestLogitsAndGradientsMatchPyTorch(t *testing.T) {
	forEachCase(t, func(t *testing.T, c referenceCase, m model, device torch.Device, r reference) {
		w, err := newWindows(r.News, r.samples(), m.Days)
		require.NoError(t, err)
		require.NoError(t, torch.Run(device, 1, func(s *torch.Session) error {
			n, from, err := build(s, m, false)
			require.NoError(t, err)
			require.ElementsMatch(t, slices.Collect(maps.Keys(c.Gradients)), from.Names)
			replayer := s.NewReplayer()
			defer replayer.Close()
			logits := replayer.Run(func(in *torch.Feed) func() torch.Tensor {
				compute, classes := n.logits(in, newBatcher(w, len(m.Words)), w.origins), in.Indices(c.Classes)
				return func() torch.Tensor {
					logits := compute()
					logits.CrossEntropy(classes).Sum().Backward()
					return logits
				}
			})
			ofLogits, ofGradients := largestError(t, c.Logits, logits.Values()), 0.0
			for i, name := range from.Names {
				ofGradients = max(ofGradients, largestError(t, c.Gradients[name].Values, from.Parameters[i].Gradient().Values()))
			}
			t.Logf("logits within %.1e, gradients within %.1e", ofLogits, ofGradients)
			assert.Less(t, ofLogits, 1e-5)
			assert.Less(t, ofGradients, 1e-5)
			return nil
		}))
	})
}

func TestExplanationsOfASavedModelMatchPyTorchsAttention(t *testing.T) {
	h := &plugin{}
	forEachCase(t, func(t *testing.T, c referenceCase, m model, device torch.Device, r reference) {
		job := sdk.ScoreJob{
			Job:     sdk.Job{Params: with(t, `{}`), Device: device.Name(), Artifact: t.TempDir(), Report: func(sdk.Progress) {}},
			Samples: r.samples(),
		}
		require.NoError(t, m.save(job.Artifact))
		for _, words := range r.News {
			text := []string{"unknown"}
			for _, word := range words {
				text = append(text, m.Words[word])
			}
			job.Documents = append(job.Documents, sdk.Document{Title: strings.Join(text, " ")})
		}
		var words, news, days []float64
		for i, e := range explain(t, h, job) {
			for _, span := range e.Spans {
				words = append(words, span.Weight)
			}
			news, days = append(news, slices.DeleteFunc(e.Documents, func(weight float64) bool { return weight == 0 })...), append(days, e.Days...)
			logits := c.Logits[i*len(m.Classes):]
			assert.InDelta(t, logits[1]-logits[0], math.Log(e.Score.Probabilities[1]/e.Score.Probabilities[0]), 1e-5)
		}
		assert.Less(t, largestError(t, c.Words, words), 1e-5)
		assert.Less(t, largestError(t, c.News, news), 1e-5)
		assert.Less(t, largestError(t, c.Days, days), 1e-5)
	})
}
