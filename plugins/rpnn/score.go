package main

import (
	"context"
	"errors"
	"math"
	"slices"

	"tidings/plugins/internal/layers"
	"tidings/plugins/internal/sparse"
	"tidings/plugins/internal/torch"
	"tidings/plugins/internal/train"
	"tidings/plugins/sdk"
)

// values returns each title's score. An empty title has the score of the network's first state.
func (m model) values(ctx context.Context, device torch.Device, titles [][]int32) ([]float64, error) {
	values := make([]float64, len(titles))
	err := torch.Run(device, 0, func(s *torch.Session) error {
		n, _, err := build(s, m, false)
		if err != nil {
			return err
		}
		return train.Infer(ctx, s, lengthsOf(titles), func(batch []int) torch.Tensor {
			return n.outputs(pack(s.Feed(), sparse.Pick(titles, batch)))
		}, func(batch []int, outputs []float32) {
			for i, output := range outputs {
				values[batch[i]] = m.Scale * float64(output)
			}
		})
	})
	if slices.ContainsFunc(values, math.IsNaN) {
		return nil, layers.Damaged(errors.New("its output is not a number"))
	}
	return values, err
}

// read returns the job's model and device, and the known words of each sample.
func (r *plugin) read(ctx context.Context, job sdk.ScoreJob) (m model, device torch.Device, titles [][]int32, err error) {
	if _, device, err = decode(job.Params, job.Device); err != nil {
		return m, device, nil, err
	}
	if m.weights, err = layers.Load(job.Artifact, architectureFile, &m.architecture); err == nil && !m.Calibration.IsWhole() {
		err = layers.Damaged(errors.New("it has no calibration"))
	}
	if err != nil {
		return m, device, nil, err
	}
	corpus, err := r.reader.Read(ctx, job.Job, nil)
	if err != nil {
		return m, device, nil, err
	}
	byDocument := corpus.Sequences(m.Words, m.MaxWords)
	for _, sample := range job.Samples {
		titles = append(titles, byDocument[sample.Document()])
	}
	return m, device, titles, nil
}

func (m model) scoreOf(title []int32, value float64) sdk.Score {
	if len(title) == 0 {
		return sdk.Score{Abstain: true}
	}
	return sdk.Score{Value: value, Probabilities: m.Calibration.Probabilities(value)}
}

// Score implements sdk.Plugin. It abstains on a title with no known word.
func (r *plugin) Score(ctx context.Context, job sdk.ScoreJob) ([]sdk.Score, error) {
	m, device, titles, err := r.read(ctx, job)
	if err != nil {
		return nil, err
	}
	values, err := m.values(ctx, device, titles)
	scores := make([]sdk.Score, len(values))
	for i, value := range values {
		scores[i] = m.scoreOf(titles[i], value)
	}
	return scores, err
}

// Explain implements sdk.Explainer. A word weighs the change in the score when the network reads it.
func (r *plugin) Explain(ctx context.Context, job sdk.ExplainJob) ([]sdk.Explanation, error) {
	if err := job.OnlyContributions(); err != nil {
		return nil, err
	}
	m, device, titles, err := r.read(ctx, job.ScoreJob)
	if err != nil {
		return nil, err
	}
	explanations := make([]sdk.Explanation, len(titles))
	for i, words := range titles {
		var beginnings [][]int32
		for length := range len(words) + 1 {
			beginnings = append(beginnings, words[:length])
		}
		values, err := m.values(ctx, device, beginnings)
		if err != nil {
			return nil, err
		}
		e := sdk.Explanation{
			Method: sdk.Contributions, Score: m.scoreOf(words, values[len(words)]), Base: values[0],
			Note: "A word weighs how far the score moved when it was read, so the last word of a phrase may take the whole phrase's weight.",
		}
		content := job.Documents[job.Samples[i].Document()].Text()
		codePoints := sdk.CodePoints(content)
		for token := range r.reader.Words(nil, content) {
			if read := len(e.Spans); read < len(words) && token.Text == m.Words[words[read]] {
				e.Tokens = append(e.Tokens, token.Text)
				e.Spans = append(e.Spans, sdk.Span{Start: codePoints[token.Offset], End: codePoints[token.End], Term: token.Text, Weight: values[read+1] - values[read]})
			}
		}
		explanations[i] = e
	}
	return explanations, nil
}
