package main

import (
	"context"
	"fmt"

	"tidings/plugins/sdk"
)

const attentionMethod = "attention"

// Explain implements sdk.Explainer. The days' weights add up to 1, as do those of the items of
// each day and those of the words of each item. What the network did not read weighs 0.
func (h *plugin) Explain(ctx context.Context, job sdk.ExplainJob) ([]sdk.Explanation, error) {
	if job.Method != "" && job.Method != attentionMethod {
		return nil, fmt.Errorf("there is no method %q; use %s", job.Method, attentionMethod)
	}
	result, err := h.score(ctx, job.ScoreJob, true)
	if err != nil {
		return nil, err
	}
	explanations := make([]sdk.Explanation, len(job.Samples))
	for i, sample := range job.Samples {
		explanations[i] = sdk.Explanation{
			Method: attentionMethod, Score: result.scores[i],
			Documents: make([]float64, len(sample.Items)), Days: make([]float64, result.Days),
			Note: "No text holds a word that the model knows, so there is no score.",
		}
	}
	for sample, origin := range result.origins {
		e := &explanations[origin]
		e.Note = "Attention shows where the network looked, not which way a word moved the score. Unmarked words were not read."
		for age, weight := range result.byAge(result.windows, sample) {
			e.Days[age] = weight
		}
		read := make([]int, result.Days) // items so far, by position
		for i, item := range job.Samples[origin].Items {
			if position := result.Days - 1 - item.DaysAgo; len(result.news[item.Document]) > 0 {
				e.Documents[i] = float64(result.newsWeights[result.samples[sample][position]][read[position]])
				read[position]++
				h.addSpans(e, i, job.Documents[item.Document].Text(), result, item.Document)
			}
		}
	}
	return explanations, nil
}

// addSpans finds in an item's text the words that the network read.
func (h *plugin) addSpans(e *sdk.Explanation, item int, content string, result scored, document int) {
	words, weights, codePoints := result.news[document], result.wordWeights[document], sdk.CodePoints(content)
	for token := range h.reader.Words(nil, content) {
		if len(words) > 0 && token.Text == result.Words[words[0]] {
			e.Tokens = append(e.Tokens, token.Text)
			e.Spans = append(e.Spans, sdk.Span{
				Item: item, Start: codePoints[token.Offset], End: codePoints[token.End], Term: token.Text, Weight: float64(weights[0]),
			})
			words, weights = words[1:], weights[1:]
		}
	}
}
