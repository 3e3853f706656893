// The ngram plugin is the learning baseline: logistic regression on the TF-IDF of
// Chinese character n-grams and English words, over a stock's recent texts.
package main

import (
	"context"
	"encoding/json"

	"tidings/plugins/sdk"
)

func main() { sdk.Serve(ngram{}) }

type params struct {
	Days         int     `json:"days" minimum:"0" maximum:"365" jsonschema:"Calendar days of a stock's texts in one sample; 0 makes each text a sample"`
	PerDay       int     `json:"per_day" minimum:"1" jsonschema:"The most texts a sample keeps of one day"`
	HalfLife     float64 `json:"half_life" minimum:"0.5" jsonschema:"The age in days at which a text counts half in its sample"`
	MaxChars     int     `json:"max_chars" minimum:"1" maximum:"6" jsonschema:"The longest n-gram of Chinese characters"`
	MinDocuments int     `json:"min_documents" minimum:"1" jsonschema:"Keep the n-grams found in at least this many training texts"`
	MaxFeatures  int     `json:"max_features" minimum:"1" jsonschema:"Keep at most this many n-grams, the most widespread"`
	C            float64 `json:"c" minimum:"0" jsonschema:"Inverse strength of the L2 penalty; 0 chooses it on the validation samples"`
}

func defaultParams() params {
	return params{Days: 5, PerDay: 5, HalfLife: 5, MaxChars: 3, MinDocuments: 2, MaxFeatures: 50000}
}

type ngram struct{}

func (ngram) Describe() sdk.Description {
	return sdk.Description{
		Name:    "ngram",
		Version: "1",
		Summary: "Learns a logistic regression on the TF-IDF of Chinese n-grams and English words.",
		Devices: []string{sdk.DeviceCPU},
		Schema:  sdk.SchemaOf(defaultParams()),
	}
}

func (ngram) Plan(_ context.Context, raw json.RawMessage, _ string) (sdk.Plan, error) {
	p, err := sdk.Decode[params](raw)
	if err != nil {
		return sdk.Plan{}, err
	}
	plan := sdk.Plan{
		Fields:      []sdk.Field{sdk.Title, sdk.Body},
		Target:      sdk.Target{Kind: sdk.LabelOrReturn, Horizon: 5},
		Aggregation: sdk.Aggregation{Kind: sdk.DecayedSum, Days: 30},
	}
	if p.Days > 0 {
		plan.Shape = sdk.Shape{Days: p.Days, PerDay: p.PerDay}
		plan.Target.Kind = sdk.ReturnTarget
		plan.Aggregation = sdk.Aggregation{Kind: sdk.SameDay}
	}
	return plan, nil
}

func (ngram) Fit(ctx context.Context, job sdk.FitJob) ([]sdk.Finding, error) {
	p, err := sdk.Decode[params](job.Params)
	if err != nil {
		return nil, err
	}
	m, trials, err := fit(ctx, job, p)
	if err != nil {
		return nil, err
	}
	return []sdk.Finding{strongestNgrams(m), penaltyTrials(trials)}, m.save(job.Artifact)
}

// Score abstains on a sample that holds no n-gram of the vocabulary.
func (ngram) Score(ctx context.Context, job sdk.ScoreJob) ([]sdk.Score, error) {
	m, err := loadModel(job.Artifact)
	if err != nil {
		return nil, err
	}
	features, err := m.Encoder.encode(ctx, job.Job, job.Samples)
	if err != nil {
		return nil, err
	}
	classes := len(m.Classes)
	logits := features.times(m.Coefficients, classes)
	scores := make([]sdk.Score, len(job.Samples))
	for i := range scores {
		if len(features.samples[i]) == 0 {
			scores[i].Abstain = true
			continue
		}
		probabilities := row(logits, i, classes)
		softmax(probabilities)
		scores[i] = sdk.Score{Value: m.polarity(probabilities), Probabilities: probabilities}
	}
	return scores, nil
}
