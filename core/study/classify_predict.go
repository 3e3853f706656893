package study

import (
	"cmp"
	"context"
	"math"
	"slices"

	"tidings/core/store"
	"tidings/plugins/sdk"
)

// predicted is a text and what the model said of it.
type predicted struct {
	*distinctText
	store.Prediction
}

// predict scores the held-out texts and on request the rest, and measures the former.
func (c *Classification) predict(ctx context.Context, m *model, set trainingSet, parts split) ([]store.Prediction, error) {
	var texts [sides][]*distinctText
	var scores [sides][]sdk.Score
	c.Probabilistic = c.Fit != ""
	validates := map[int64]bool{} // the training cap may have passed some over
	for _, e := range set.validation {
		validates[e.latest().ID] = true
	}
	for side := testSide; side >= trainSide; side-- {
		texts[side] = c.toScore(side, parts[side], validates)
		for batch := range slices.Chunk(texts[side], scoringBatch) {
			samples := make([]sample, len(batch))
			for i, t := range batch {
				samples[i] = *t.shown.sample
			}
			answers, err := m.ask(ctx, c.Fit, samples, func(p sdk.Progress) {
				done := len(scores[side]) + len(batch)*p.Done/max(p.Total, p.Done, 1)
				m.report(sdk.Progress{Stage: "scoring the " + sideName(side) + " texts", Done: done, Total: len(texts[side])})
			})
			if err != nil {
				return nil, err
			}
			scores[side] = append(scores[side], answers...)
		}
		if slices.ContainsFunc(scores[side], func(s sdk.Score) bool { return !s.Abstain && !isDistribution(s.Probabilities, len(c.Classes)) }) {
			c.Probabilistic = false
		}
	}
	priors := make([]float64, len(c.Classes))
	for _, e := range set.train {
		priors[e.class] += 1 / float64(len(set.train))
	}
	var said [sides][]predicted
	var predictions []store.Prediction
	for side := range int8(sides) {
		for i, t := range texts[side] {
			p := c.decide(scores[side][i], priors)
			p.Document, p.Wording, p.Side, p.Imported = t.ID, t.whole, side, int8(t.importedClass(c.Classes))
			said[side], predictions = append(said[side], predicted{t, p}), append(predictions, p)
		}
	}
	c.measure(slices.DeleteFunc(said[validationSide], func(p predicted) bool { return !validates[p.ID] }), said[testSide], likeliest(priors, priors))
	return predictions, nil
}

func isDistribution(probabilities []float64, classes int) bool {
	return len(probabilities) == classes && !slices.ContainsFunc(probabilities, func(p float64) bool { return !(p >= 0 && p <= 1) })
}

// toScore picks the texts of one side to score: those that validate or test, or with ScoreAll any whose label is a class or missing.
func (c *Classification) toScore(side int8, texts []*distinctText, validates map[int64]bool) []*distinctText {
	return slices.DeleteFunc(slices.Clone(texts), func(t *distinctText) bool {
		classed := t.importedClass(c.Classes) >= 0
		wanted := validates[t.ID] || side == testSide && classed || c.Spec.ScoreAll && (classed || t.Label == nil)
		return !wanted
	})
}

// decide turns a score into a class. No opinion means the commonest class.
func (c *Classification) decide(score sdk.Score, priors []float64) store.Prediction {
	if score.Abstain {
		score = sdk.Score{Probabilities: priors, Abstain: true}
	}
	affinities := score.Probabilities
	if !c.Probabilistic {
		affinities = nearness(score.Value, c.Classes)
	}
	p := store.Prediction{Abstained: score.Abstain, Predicted: int8(likeliest(affinities, priors))}
	if copy(p.Affinities[:], affinities); score.Abstain {
		p.Predicted = int8(likeliest(priors, priors))
	}
	return p
}

// nearness stands in for probabilities: the nearer a class's value to the
// score, the likelier. The end classes also take every score beyond them.
func nearness(score float64, classes []sdk.Class) []float64 {
	near := make([]float64, len(classes))
	for k, class := range classes {
		near[k] = -math.Abs(score - class.Value)
	}
	last := len(classes) - 1
	near[0], near[last] = classes[0].Value-score, score-classes[last].Value
	return near
}

// likeliest returns the class of highest affinity; the commoner class wins a tie.
func likeliest(affinities, priors []float64) int {
	best := 0
	for k := range affinities {
		if cmp.Or(cmp.Compare(affinities[k], affinities[best]), cmp.Compare(priors[k], priors[best])) > 0 {
			best = k
		}
	}
	return best
}

// confidence is the probability of the predicted class or, from a plugin that gives none, that class's lead
// over the next. It is -1 where the model has no opinion.
func (c *Classification) confidence(p store.Prediction) float64 {
	switch {
	case p.Abstained:
		return -1
	case c.Probabilistic:
		return p.Affinities[p.Predicted]
	}
	rising := slices.Sorted(slices.Values(p.Affinities[:len(c.Classes)]))
	return rising[len(rising)-1] - rising[len(rising)-2]
}
