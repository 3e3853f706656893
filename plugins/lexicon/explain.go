package main

import (
	"context"
	"strings"

	"tidings/plugins/sdk"
)

// Explain gives each term's part in the mean.
func (l lexicon) Explain(ctx context.Context, job sdk.ExplainJob) ([]sdk.Explanation, error) {
	if err := job.OnlyContributions(); err != nil {
		return nil, err
	}
	dictionary, _, err := loadDictionary(job.Params)
	if err != nil {
		return nil, err
	}
	scores, err := l.Score(ctx, job.ScoreJob)
	if err != nil {
		return nil, err
	}
	explanations := make([]sdk.Explanation, len(job.Samples))
	for i, sample := range job.Samples {
		e := sdk.Explanation{Method: sdk.Contributions, Score: scores[i], Note: "The score is the mean weight of the terms found."}
		for item, placed := range sample.Items {
			content := job.Documents[placed.Document].Text()
			offsets := sdk.CodePoints(content)
			dictionary.read(content, func(m match) {
				term := strings.ToLower(content[m.start:m.end])
				if m.negated {
					term += " (negated)"
				}
				e.Spans = append(e.Spans, sdk.Span{Item: item, Start: offsets[m.start], End: offsets[m.end], Term: term, Weight: m.weight})
			})
		}
		for s := range e.Spans {
			e.Spans[s].Weight /= float64(len(e.Spans))
		}
		explanations[i] = e
	}
	return explanations, nil
}
