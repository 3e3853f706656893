package tone

import (
	"context"
	"iter"

	"tidings/plugins/internal/text"
	"tidings/plugins/sdk"
)

// Explain gives each word's exact contribution to a score.
func (p *Plugin[M]) Explain(ctx context.Context, job sdk.ExplainJob) ([]sdk.Explanation, error) {
	if err := job.OnlyContributions(); err != nil {
		return nil, err
	}
	a, x, err := p.read(ctx, job.ScoreJob)
	if err != nil {
		return nil, err
	}
	explanations := make([]sdk.Explanation, len(job.Samples))
	for i, score := range a.score(x) {
		e := sdk.Explanation{Method: sdk.Contributions, Score: score}
		contributions := make([]float64, len(x.Rows[i]))
		switch {
		case score.Abstain:
			e.Note = "The text holds none of the model's words, so it has no score."
		case a.Model == nil:
			e.Note = "The fit found nothing that held on its validation texts, so every score is 0."
		default:
			e.Base = (*a.Model).Weigh(x.Rows[i], x.Scales[i], contributions)
			e.Note = "The base and the words' weights add up to the score. Unmarked words are not in the model."
		}
		weights := map[string]float64{}
		for entry, column := range x.Rows[i] {
			weights[a.Vocabulary[column]] += contributions[entry]
		}
		content := job.Documents[job.Samples[i].Document()].Text()
		e.Tokens, e.Spans = place(weights, content, p.reader.Words(a.Dictionary, content))
		explanations[i] = e
	}
	return explanations, nil
}

// place shares each word's weight among its occurrences in content.
func place(weights map[string]float64, content string, words iter.Seq[text.Token]) (tokens []string, spans []sdk.Span) {
	occurrences, codePoints := map[string]float64{}, sdk.CodePoints(content)
	for word := range words {
		tokens = append(tokens, word.Text)
		if _, known := weights[word.Text]; known {
			spans = append(spans, sdk.Span{Start: codePoints[word.Offset], End: codePoints[word.End], Term: word.Text})
			occurrences[word.Text]++
		}
	}
	for i, span := range spans {
		spans[i].Weight = weights[span.Term] / occurrences[span.Term]
	}
	return tokens, spans
}
