package main

import (
	"context"
	"errors"
	"math"
	"slices"

	"tidings/plugins/internal/layers"
	"tidings/plugins/internal/train"
	"tidings/plugins/sdk"
)

// Score implements sdk.Plugin. A score is P(up) - P(down), less the model's Centre. It abstains on a sample with no known word.
func (h *plugin) Score(ctx context.Context, job sdk.ScoreJob) ([]sdk.Score, error) {
	result, err := h.score(ctx, job, false)
	return result.scores, err
}

// scored is a job's scores, and how they came about.
type scored struct {
	scores []sdk.Score
	model
	windows
	reading
}

func (h *plugin) score(ctx context.Context, job sdk.ScoreJob, withWeights bool) (result scored, err error) {
	_, device, err := decode(job.Params, job.Device)
	if err != nil {
		return result, err
	}
	m, err := loadModel(job.Artifact)
	if err != nil {
		return result, err
	}
	corpus, err := h.reader.Read(ctx, job.Job, nil)
	if err != nil {
		return result, err
	}
	w, err := newWindows(corpus.Sequences(m.Words, m.MaxWords), job.Samples, m.Days)
	if err != nil {
		return result, err
	}
	r, err := m.read(ctx, device, newBatcher(w, len(m.Words)), withWeights, job.Report)
	if err != nil {
		return result, err
	}
	scores := slices.Repeat([]sdk.Score{{Abstain: true}}, len(job.Samples))
	for sample, origin := range w.origins {
		if scores[origin] = m.scoreOf(r, sample); math.IsNaN(scores[origin].Value) {
			return result, layers.Damaged(errors.New("its output is not a number"))
		}
	}
	return scored{scores, m, w, r}, nil
}

func (a architecture) scoreOf(r reading, sample int) sdk.Score {
	values := make([]float64, len(a.Classes))
	for i, class := range a.Classes {
		values[i] = class.Value
	}
	score := train.Score(r.logits[sample], values)
	score.Value -= a.Centre
	return score
}
