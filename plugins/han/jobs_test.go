package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tidings/plugins/sdk"
)

const marketDays, marketPerDay, fillerWords, delay = 10, 3, 200, 4

// market is generated news. Every item is filler, a source and a word of tone. Each day has one filing
// among rumours, and the stock moves with the tone of the filing of delay days ago. So one item in 30 matters.
type market struct {
	documents []sdk.Document
	examples  []sdk.Example
}

// newMarket samples each of some stocks every stride days, 20 times.
func newMarket(stocks, stride int, seed uint64) (m market) {
	random, tones := rand.New(rand.NewPCG(seed, 1)), []string{"falls", "rises"}
	for range stocks {
		first, moves := len(m.documents), []int{}
		for day := range marketDays + 19*stride {
			filing := random.IntN(marketPerDay)
			for place := range marketPerDay {
				words := []string{"rumour", tones[random.IntN(len(tones))]}
				if place == filing {
					moves = append(moves, random.IntN(2))
					words = []string{"filing", tones[moves[day]]}
				}
				for range 4 + random.IntN(8) {
					words = append(words, fmt.Sprint("filler", random.IntN(fillerWords)))
				}
				random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
				m.documents = append(m.documents, sdk.Document{Title: strings.Join(words, " ")})
			}
			if oldest := day + 1 - marketDays; oldest >= 0 && oldest%stride == 0 {
				example := sdk.Example{Class: moves[day-delay]}
				for i := range marketDays * marketPerDay {
					example.Items = append(example.Items, sdk.Item{Document: first + oldest*marketPerDay + i, DaysAgo: marketDays - 1 - i/marketPerDay})
				}
				m.examples = append(m.examples, example)
			}
		}
	}
	return m
}

// randomVectors writes a vector file for the market's words, which says nothing of their meaning.
func randomVectors(t *testing.T, width int) string {
	words := []string{"filing", "rumour", "falls", "rises"}
	for i := range fillerWords {
		words = append(words, fmt.Sprint("filler", i))
	}
	random := rand.New(rand.NewPCG(1, 1))
	var content []byte
	for _, word := range words {
		content = append(content, word...)
		for range width {
			content = fmt.Appendf(content, " %.4f", random.NormFloat64())
		}
		content = append(content, '\n')
	}
	return writeFile(t, string(content))
}

func writeFile(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "vectors.txt")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

// with returns the parameters of a very small model, overridden by some in JSON.
func with(t *testing.T, overrides string, args ...any) json.RawMessage {
	p := defaultParams()
	p.Width, p.Hidden, p.AttentionWidth, p.Epochs, p.VectorPasses = 8, 8, 8, 1, 1
	require.NoError(t, json.Unmarshal(fmt.Appendf(nil, overrides, args...), &p))
	encoded, err := json.Marshal(p)
	require.NoError(t, err)
	return encoded
}

// fitJob validates on the last fifth of the examples.
func (m market) fitJob(t *testing.T, params json.RawMessage) sdk.FitJob {
	split := len(m.examples) * 4 / 5
	return sdk.FitJob{
		Job: sdk.Job{
			Params: params, Device: sdk.DeviceCPU, Documents: slices.Clone(m.documents), Artifact: t.TempDir(), Report: func(sdk.Progress) {},
		},
		Seed: 1, Classes: []sdk.Class{{Name: "down", Value: -1}, {Name: "up", Value: 1}},
		Train: m.examples[:split], Validation: m.examples[split:],
	}
}

func (m market) scoreJob(fitted sdk.Job) sdk.ScoreJob {
	job := sdk.ScoreJob{Job: fitted}
	job.Documents = m.documents
	for _, example := range m.examples {
		job.Samples = append(job.Samples, example.Sample)
	}
	return job
}

// fit returns the job's findings by title.
func fit(t *testing.T, h *plugin, job sdk.FitJob) map[string]sdk.Finding {
	findings, err := h.Fit(t.Context(), job)
	require.NoError(t, err)
	byTitle := map[string]sdk.Finding{}
	for _, finding := range findings {
		byTitle[finding.Title] = finding
	}
	return byTitle
}

func score(t *testing.T, h *plugin, job sdk.ScoreJob) []sdk.Score {
	scores, err := h.Score(t.Context(), job)
	require.NoError(t, err)
	require.Len(t, scores, len(job.Samples))
	return scores
}

func explain(t *testing.T, h *plugin, job sdk.ScoreJob) []sdk.Explanation {
	explanations, err := h.Explain(t.Context(), sdk.ExplainJob{ScoreJob: job})
	require.NoError(t, err)
	require.Len(t, explanations, len(job.Samples))
	return explanations
}
