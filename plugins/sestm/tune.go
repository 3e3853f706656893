package main

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"

	"tidings/plugins/internal/sparse"
	"tidings/plugins/internal/tone"
	"tidings/plugins/sdk"
)

// trial is one pair of thresholds, with its model if it has one.
type trial struct {
	candidates  float64
	perSide     int
	words       []int
	model       *model
	correlation float64 // of its validation scores with the ranks of the targets; a text that it cannot score counts as 0
}

// tuning is every trial, and the one with the highest correlation.
type tuning struct {
	trials   []trial
	best     int
	leanings []float64
}

// tune learns each trial's model from the training texts alone; the validation texts only choose among them.
func tune(ctx context.Context, data tone.Data, p params, report func(sdk.Progress)) (tuning, error) {
	shares, sizes := []float64{0.1, 0.25, 0.5, 1}, []int{10, 25, 50, 100, 250, 500}
	if p.Candidates > 0 {
		shares = []float64{p.Candidates}
	}
	if p.WordsPerSide > 0 {
		sizes = []int{p.WordsPerSide}
	}
	t := tuning{leanings: leanings(data.Train)}
	trainRanks, validationRanks := rankShares(data.Train.Y), rankShares(data.Validation.Y)
	for _, share := range shares {
		candidates := t.leanings[:int(math.Ceil(share*float64(len(t.leanings))))]
		for _, size := range sizes {
			if err := ctx.Err(); err != nil {
				return t, err
			}
			next := trial{candidates: share, perSide: size, words: screen(candidates, size)}
			if m, ok := fitTopics(data.Train.X.Select(next.words), trainRanks, p.Lambda); ok {
				next.model = &m
				if r := stat.Correlation(tone.Scores(m, data.Validation.X.Select(next.words)), validationRanks, nil); !math.IsNaN(r) {
					next.correlation = r
				}
			}
			if t.trials = append(t.trials, next); next.correlation > t.trials[t.best].correlation {
				t.best = len(t.trials) - 1
			}
			report(sdk.Progress{Stage: "fitting", Done: len(t.trials), Total: len(shares) * len(sizes)})
		}
	}
	return t, nil
}

func (t tuning) learned() tone.Learned[model] {
	best := t.trials[t.best]
	if best.correlation <= 0 {
		return tone.Learned[model]{}
	}
	strengths := make([]float64, len(best.words))
	for i := range strengths {
		strengths[i] = (best.model.Positive[i] - best.model.Negative[i]) / 2
	}
	return tone.Learned[model]{
		Model: best.model, Columns: best.words, Strengths: strengths,
		Details: []sdk.Column{{Name: "leaning", Values: sparse.Pick(t.leanings, best.words)}},
		Note: "A word's strength is half the gap between its probabilities in the two topics. " +
			"Its leaning is the share of its texts that were positive, less that share of all texts.",
	}
}

func (t tuning) finding() sdk.Finding {
	f := sdk.Finding{
		Title: "Validation correlation by thresholds", Columns: []sdk.Column{{Name: "correlation"}, {Name: "words kept"}},
		Note: "Each row keeps so many words a side from that share of the vocabulary, the most widespread.",
	}
	for _, trial := range t.trials {
		f.Labels = append(f.Labels, fmt.Sprintf("%d from %.3g%%", trial.perSide, 100*trial.candidates))
		f.Columns[0].Values = append(f.Columns[0].Values, trial.correlation)
		f.Columns[1].Values = append(f.Columns[1].Values, float64(len(trial.words)))
	}
	f.Mark = f.Labels[t.best]
	return f
}
