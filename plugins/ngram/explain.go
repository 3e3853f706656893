package main

import (
	"context"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate/quad"

	"tidings/plugins/sdk"
)

// Explain divides a score among its n-grams by integrated gradients, from the score of an empty text.
func (n ngram) Explain(ctx context.Context, job sdk.ExplainJob) ([]sdk.Explanation, error) {
	if err := job.OnlyContributions(); err != nil {
		return nil, err
	}
	m, err := loadModel(job.Artifact)
	if err != nil {
		return nil, err
	}
	f, err := m.Encoder.encode(ctx, job.Job, job.Samples)
	if err != nil {
		return nil, err
	}
	scores, err := n.Score(ctx, job.ScoreJob)
	if err != nil {
		return nil, err
	}
	classes := len(m.Classes)
	intercepts, logits := row(m.Coefficients, f.ngrams, classes), f.times(m.Coefficients, classes)
	_, placeOf := distinctTexts(job.Documents, job.Samples)
	explanations := make([]sdk.Explanation, len(job.Samples))
	for i, sample := range job.Samples {
		e := sdk.Explanation{
			Method: sdk.Contributions, Score: scores[i], Base: m.polarity(probabilitiesAt(intercepts, intercepts, 0)),
			Note: "The base is the score of a text with no known n-gram; the rest is divided by integrated gradients.",
		}
		slopes, shares := m.meanSlopes(intercepts, row(logits, i, classes)), f.samples[i]
		for item, placed := range sample.Items {
			if vector := f.texts[placeOf[placed.Document]]; len(vector) > 0 {
				for _, span := range m.spans(job.Documents[placed.Document].Text(), vector, slopes) {
					span.Item, span.Weight = item, span.Weight*float64(shares[0].value)
					e.Spans = append(e.Spans, span)
				}
				shares = shares[1:]
			}
		}
		explanations[i] = e
	}
	return explanations, nil
}

// probabilitiesAt returns the probabilities that share of the way from one set of logits to another.
func probabilitiesAt(from, to []float64, share float64) []float64 {
	p := make([]float64, len(from))
	for k := range p {
		p[k] = from[k] + share*(to[k]-from[k])
	}
	softmax(p)
	return p
}

// meanSlopes averages the score's slope in each logit along the line between two sets of logits.
func (m model) meanSlopes(from, to []float64) []float64 {
	const nodes = 200
	slopes := make([]float64, len(from))
	for k, class := range m.Classes {
		slopes[k] = quad.Fixed(func(share float64) float64 {
			p := probabilitiesAt(from, to, share)
			return p[k] * (class.Value - m.polarity(p))
		}, 0, 1, nodes, nil, 0)
	}
	return slopes
}

// spans places the known n-grams of a text; the occurrences of one share its weight.
func (m model) spans(content string, vector []cell, slopes []float64) []sdk.Span {
	weights, counts := map[string]float64{}, map[string]float64{}
	for _, c := range vector {
		weights[m.Encoder.Ngrams[c.column]] = float64(c.value) * floats.Dot(slopes, row(m.Coefficients, int(c.column), len(slopes)))
	}
	var spans []sdk.Span
	offsets := sdk.CodePoints(content)
	for ngram, at := range ngramsOf(content, m.Encoder.MaxChars) {
		if weight, known := weights[ngram]; known {
			spans = append(spans, sdk.Span{Start: offsets[at.start], End: offsets[at.end], Term: ngram, Weight: weight})
			counts[ngram]++
		}
	}
	for i := range spans {
		spans[i].Weight /= counts[spans[i].Term]
	}
	return spans
}
