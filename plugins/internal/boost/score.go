package boost

import (
	"context"

	"tidings/plugins/internal/xgb"
	"tidings/plugins/sdk"
)

// Score implements sdk.Plugin. It abstains on a report that holds no feature.
func (p Plugin[F]) Score(ctx context.Context, job sdk.ScoreJob) ([]sdk.Score, error) {
	a, x, err := p.read(ctx, job)
	if err != nil {
		return nil, err
	}
	return a.score(x)
}

// read returns the job's artifact, and a row for each of its samples.
func (p Plugin[F]) read(ctx context.Context, job sdk.ScoreJob) (artifact[F], xgb.Matrix, error) {
	a, err := load[F](job.Artifact)
	if err != nil {
		return a, xgb.Matrix{}, err
	}
	rows, err := p.Method.Rows(ctx, a.Features, job.Job)
	if err != nil {
		return a, xgb.Matrix{}, err
	}
	documents := make([]int, len(job.Samples))
	for i, sample := range job.Samples {
		documents[i] = sample.Document()
	}
	return a, matrixOf(rows, documents, len(a.Features.Names())), nil
}

func (a artifact[F]) values(x xgb.Matrix) ([]float64, error) {
	margins, err := a.trees.Margins(x)
	values := make([]float64, len(margins))
	for i, margin := range margins {
		values[i] = float64(margin) - a.Centre
	}
	return values, err
}

func (a artifact[F]) score(x xgb.Matrix) ([]sdk.Score, error) {
	values, err := a.values(x)
	scores := make([]sdk.Score, len(values))
	for i, value := range values {
		if scores[i].Abstain = x.Starts[i] == x.Starts[i+1]; !scores[i].Abstain {
			scores[i] = sdk.Score{Value: value, Probabilities: a.Calibration.Probabilities(value)}
		}
	}
	return scores, err
}

// Explain implements sdk.Explainer, with XGBoost's Shapley values. A feature's occurrences share its value.
func (p Plugin[F]) Explain(ctx context.Context, job sdk.ExplainJob) ([]sdk.Explanation, error) {
	if err := job.OnlyContributions(); err != nil {
		return nil, err
	}
	a, x, err := p.read(ctx, job.ScoreJob)
	if err != nil {
		return nil, err
	}
	scores, err := a.score(x)
	if err != nil {
		return nil, err
	}
	contributions, err := a.trees.Contributions(x)
	if err != nil {
		return nil, err
	}
	names, explanations := a.Features.Names(), make([]sdk.Explanation, len(scores))
	for i, score := range scores {
		e := sdk.Explanation{Method: sdk.Contributions, Score: score, Base: score.Value, Note: "The text holds nothing that the model reads, so it has no score."}
		if !score.Abstain {
			e.Note = "The base and the weights add up to the score. The base includes what the model makes of all that the text does not say."
		}
		document := job.Documents[job.Samples[i].Document()]
		occurrences, err := p.Method.Locate(a.Features, document)
		if err != nil {
			return nil, err
		}
		counts, codePoints := map[int]float64{}, sdk.CodePoints(document.Text())
		for _, o := range occurrences {
			counts[o.Column]++
		}
		for _, o := range occurrences {
			if weight := float64(contributions[i][o.Column]) / counts[o.Column]; weight != 0 {
				e.Base, e.Spans = e.Base-weight, append(e.Spans, sdk.Span{Start: codePoints[o.Start], End: codePoints[o.End], Term: names[o.Column], Weight: weight})
			}
		}
		explanations[i] = e
	}
	return explanations, nil
}
