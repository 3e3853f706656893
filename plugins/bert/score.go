package main

import (
	"context"
	"errors"
	"math"

	"tidings/plugins/internal/sparse"
	"tidings/plugins/internal/torch"
	"tidings/plugins/internal/train"
	"tidings/plugins/sdk"
)

// Score implements sdk.Plugin. It abstains on a text with no token that the model knows.
func (b plugin) Score(ctx context.Context, job sdk.ScoreJob) ([]sdk.Score, error) {
	texts, textOfSample := distinctTexts(job)
	var scores []sdk.Score
	err := b.withClassifier(ctx, job.Job, 1, func(c classifier) error {
		e := c.encode(texts, c.maxLength)
		rows, err := c.infer(ctx, e, job.Embed, job.Report)
		if err != nil {
			return err
		}
		scores = make([]sdk.Score, len(texts))
		for i, row := range rows {
			if scores[i], err = c.score(e.only(i), row); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return sparse.Pick(scores, textOfSample), nil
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

// infer returns the logits of each text, and after them its vector if embed is set.
func (n *network) infer(ctx context.Context, texts encoded, embed bool, report func(sdk.Progress)) ([][]float32, error) {
	rows, done := make([][]float32, len(texts.sequences)), 0
	err := train.Infer(ctx, n.session, texts.lengths(), func(batch []int) torch.Tensor {
		b := n.pack(n.session.Feed(), sparse.Pick(texts.sequences, batch))
		if !embed {
			return n.logits(b)
		}
		pooled := n.pooled(b, n.words.Rows(b.ids))
		return n.head(pooled).Beside(pooled)
	}, func(batch []int, values []float32) {
		width := len(values) / len(batch)
		for row, window := range batch {
			rows[window] = values[row*width : (row+1)*width]
		}
		done += len(batch)
		report(sdk.Progress{Stage: "scoring", Done: done, Total: len(rows)})
	})
	if err != nil {
		return nil, err
	}
	return texts.pool(rows), nil
}

// score reads one text's row from infer.
func (c classifier) score(text encoded, row []float32) (sdk.Score, error) {
	if text.unknownShare(c.tokenizer.Unknown()) == 1 {
		return sdk.Score{Abstain: true}, nil
	}
	score := scoreOf(row, c.outputs)
	if math.IsNaN(score.Value) {
		return score, modelError(c.name, errors.New("its output is not a number; restore its weights"))
	}
	if vector := row[len(c.outputs):]; len(vector) > 0 {
		score.Embedding = vector
	}
	return score, nil
}

func scoreOf(logits []float32, outputs []output) sdk.Score {
	ordered, values := make([]float32, len(outputs)), make([]float64, len(outputs))
	for i, o := range outputs {
		ordered[i], values[i] = logits[o.index], o.value
	}
	return train.Score(ordered, values)
}
