package main

import (
	"context"
	"fmt"
	"math"
	"slices"

	"tidings/plugins/internal/sparse"
	"tidings/plugins/internal/torch"
	"tidings/plugins/internal/train"
)

// measure turns the score's gradient in each token's word embedding into one number for each token.
// All three are [token, width]; way leads from the blank text's embeddings to the text's.
type measure func(gradient, words, way torch.Tensor) torch.Tensor

// point is the model at one place on the straight line from the blank text, at 0, to the text, at 1.
type point struct {
	at       float64
	logits   []float32
	score    float64
	measures []float64 // of every token of every window
}

func (c classifier) localGradients(ctx context.Context, text encoded, method string) (account, error) {
	by := func(gradient, words, _ torch.Tensor) torch.Tensor { return gradient.Mul(words).RowSums() }
	note := "A weight is the token's embedding times the score's gradient there. It holds for small changes only, so its sign need not say what deleting the token would do."
	if method == gradientNorm {
		by = func(gradient, _, _ torch.Tensor) torch.Tensor { return gradient.Mul(gradient).RowSums() }
		note = "A weight is the length of the score's gradient in the token's embedding: how much the token matters, not which way."
	}
	points, err := c.points(ctx, text, []float64{1}, by)
	if err != nil {
		return account{}, err
	}
	weights := points[0].measures
	if method == gradientNorm {
		for i, square := range weights {
			weights[i] = math.Sqrt(square)
		}
	}
	return account{logits: points[0].logits, weights: weights, note: note}, nil
}

func (c classifier) integratedGradients(ctx context.Context, text encoded, o integralOptions) (account, error) {
	visit := func(places []float64) ([]point, error) {
		return c.points(ctx, text, places, func(gradient, _, way torch.Tensor) torch.Tensor { return gradient.Mul(way).RowSums() })
	}
	result, err := integrate(visit, o)
	if err != nil {
		return account{}, err
	}
	note := fmt.Sprintf("The base is the score of a blank text of the same length. The weights divide the rest, by gradients at %d points between the two.", result.points)
	if !result.meets(o.Tolerance) {
		note += " They miss it by more than the tolerance, so treat them as rough; raise steps."
	}
	return account{logits: result.last.logits, weights: result.weights, base: result.first.score, note: note}, nil
}

// points measures the score's gradient at some places. A batch holds a bounded number of tokens, however long the text.
func (c classifier) points(ctx context.Context, text encoded, places []float64, by measure) ([]point, error) {
	all := encoded{starts: []int{0}} // a copy of the text for each place
	var placeOf []float64            // of each window
	for _, at := range places {
		all.sequences, placeOf = append(all.sequences, text.sequences...), append(placeOf, slices.Repeat([]float64{at}, len(text.sequences))...)
		all.starts = append(all.starts, len(all.sequences))
	}
	windows, shares := len(text.sequences), all.shares()
	logits, measures := make([][]float32, len(all.sequences)), make([][]float64, len(all.sequences))
	// A window's gradient depends on its text's logits. So a text of several windows takes a forward pass first.
	var pooled [][]float32
	pass := func(backward bool) {
		visit := func(some []int) {
			c.session.Scope(func() {
				b, words, way := c.blend(sparse.Pick(all.sequences, some), sparse.Pick(placeOf, some))
				if backward {
					words = words.Learned()
				}
				output := c.head(c.pooled(b, words))
				for row, values := range slices.Collect(slices.Chunk(output.Values(), len(c.outputs))) {
					logits[some[row]] = values
				}
				if !backward {
					return
				}
				var slopes []float32
				for _, window := range some {
					ofText := logits[window]
					if windows > 1 {
						ofText = pooled[window/windows]
					}
					slopes = append(slopes, scoreSlopes(ofText, c.outputs, shares[window])...)
				}
				output.Mul(c.session.Floats(slopes, len(some), len(c.outputs))).Sum().Backward()
				values := by(words.Gradient(), words.Detach(), way).Values()
				for row, window := range some {
					measures[window] = widen(values[b.starts[row]:][:len(all.sequences[window])])
				}
			})
		}
		lengths := all.lengths()
		for _, batch := range train.GradientBatches(lengths, c.session.Device()) {
			if ctx.Err() != nil {
				return
			}
			c.gradientRoom.Each(c.session, batch, lengths, visit)
		}
	}
	if windows > 1 {
		if pass(false); ctx.Err() == nil {
			pooled = all.pool(logits)
		}
	}
	if pass(true); ctx.Err() != nil {
		return nil, ctx.Err()
	}
	points := make([]point, len(places))
	for i, ofText := range all.pool(logits) {
		points[i] = point{places[i], ofText, scoreOf(ofText, c.outputs).Value, slices.Concat(measures[i*windows : (i+1)*windows]...)}
	}
	return points, nil
}

// blend packs windows, with each one's word embeddings at its place. The blank text keeps only [CLS] and [SEP].
func (c classifier) blend(sequences [][]int, places []float64) (b batch, words, way torch.Tensor) {
	b = c.pack(c.session.Feed(), sequences)
	blanks, short := slices.Repeat([]int{c.tokenizer.Blank()}, b.rows), make([]float32, b.rows)
	for i, sequence := range sequences {
		start, last := b.starts[i], len(sequence)-1
		blanks[start], blanks[start+last] = sequence[0], sequence[last]
		for position := range sequence {
			short[start+position] = float32(1 - places[i])
		}
	}
	words = c.words.Rows(b.ids)
	way = words.Sub(c.words.Rows(c.session.Indices(blanks)))
	return b, words.Sub(way.Mul(c.session.Floats(short, b.rows, 1))), way
}

// scoreSlopes returns the score's slope in each logit of a window with that share of its text: share·p·(value - score).
func scoreSlopes(logits []float32, outputs []output, share float32) []float32 {
	score, slopes := scoreOf(logits, outputs), make([]float32, len(outputs))
	for i, o := range outputs {
		slopes[o.index] = share * float32(score.Probabilities[i]*(o.value-score.Value))
	}
	return slopes
}

func widen(values []float32) []float64 {
	wide := make([]float64, len(values))
	for i, value := range values {
		wide[i] = float64(value)
	}
	return wide
}
