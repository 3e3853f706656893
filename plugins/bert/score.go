package main

import (
	"cmp"
	"context"
	"errors"
	"math"

	"tidings/plugins/internal/torch"
	"tidings/plugins/internal/train"
	"tidings/plugins/sdk"
)

// Score implements sdk.Plugin. It abstains on a text with no token that the model knows.
func (b plugin) Score(ctx context.Context, job sdk.ScoreJob) ([]sdk.Score, error) {
	p, device, err := decode(job.Params, job.Device)
	if err != nil {
		return nil, err
	}
	c, err := load(ctx, b.hub, cmp.Or(job.Artifact, p.modelName()))
	if err != nil {
		return nil, err
	}
	outputs, err := c.config.outputs(p.Labels)
	if err != nil {
		return nil, modelError(c.name, err)
	}

	texts, textOfSample := distinctTexts(job)
	e := c.encode(texts, p.MaxLength)
	logits, err := c.classify(ctx, e, device, job.Report)
	if err != nil {
		return nil, err
	}
	scores := make([]sdk.Score, len(texts))
	for i := range scores {
		if e.only(i).unknownShare(c.tokenizer.Unknown()) == 1 {
			scores[i].Abstain = true
		} else if scores[i] = scoreOf(logits[i], outputs); math.IsNaN(scores[i].Value) {
			return nil, modelError(c.name, errors.New("its output is not a number; restore its weights"))
		}
	}
	return train.Pick(scores, textOfSample), nil
}

// distinctTexts returns each text once, and the index of each sample's text.
func distinctTexts(job sdk.ScoreJob) (texts []string, textOfSample []int) {
	indices := map[string]int{}
	for _, sample := range job.Samples {
		text := textOf(job.Job, sample)
		if _, seen := indices[text]; !seen {
			indices[text], texts = len(texts), append(texts, text)
		}
		textOfSample = append(textOfSample, indices[text])
	}
	return texts, textOfSample
}

// classify returns the logits of each text.
func (c checkpoint) classify(ctx context.Context, texts encoded, device torch.Device, report func(sdk.Progress)) ([][]float32, error) {
	logits := make([][]float32, len(texts.sequences))
	err := torch.Run(device, 0, func(s *torch.Session) error {
		n, _, err := build(s, c, func(string) bool { return false })
		if err != nil {
			return err
		}
		done, classes := 0, len(c.config.labels())
		return train.Infer(ctx, s, train.InferenceBatches(texts.lengths(), device), func(batch []int) torch.Tensor {
			return n.logits(n.pack(s.Feed(), train.Pick(texts.sequences, batch)))
		}, func(batch []int, values []float32) {
			for row, window := range batch {
				logits[window] = values[row*classes : (row+1)*classes]
			}
			done += len(batch)
			report(sdk.Progress{Stage: "scoring", Done: done, Total: len(logits)})
		})
	})
	if err != nil {
		return nil, err
	}
	return texts.pool(logits), nil
}

func scoreOf(logits []float32, outputs []output) sdk.Score {
	ordered, values := make([]float32, len(outputs)), make([]float64, len(outputs))
	for i, o := range outputs {
		ordered[i], values[i] = logits[o.index], o.value
	}
	return train.Score(ordered, values)
}
