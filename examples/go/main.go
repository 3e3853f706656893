// The example-go plugin learns which words came with good news, and scores a text by the mean weight of its words.
package main

import (
	"context"
	"encoding/json"
	"fmt"

	"tidings/plugins/sdk"
)

func main() { sdk.Serve(plugin{}) }

// params become the flags of a run (--param min_texts=5) and the window's form.
type params struct {
	MinTexts int     `json:"min_texts" minimum:"1" jsonschema:"Keep the words found in at least this many training texts"`
	Shrink   float64 `json:"shrink" minimum:"0" jsonschema:"How many imaginary neutral texts each word is also found in"`
}

type plugin struct{}

func (plugin) Describe() sdk.Description {
	return sdk.Description{
		Name:    "example-go",
		Version: "1",
		Summary: "Learns a weight for each word.",
		Devices: []string{sdk.DeviceCPU},
		Schema:  sdk.SchemaOf(params{MinTexts: 3, Shrink: 10}),
		Presets: []sdk.Preset{{Name: "cautious", Summary: "Trusts common words only.", Params: json.RawMessage(`{"min_texts": 20, "shrink": 50}`)}},
	}
}

// Plan asks for one text at a time, with its label or else its stock's return over the next 5 days.
func (plugin) Plan(context.Context, json.RawMessage, string) (sdk.Plan, error) {
	return sdk.Plan{
		Fields:      []sdk.Field{sdk.Title, sdk.Body},
		Target:      sdk.Target{Kind: sdk.LabelOrReturn, Horizon: 5},
		Aggregation: sdk.Aggregation{Kind: sdk.DecayedSum, Days: 30},
	}, nil
}

// Fit is called once for each fold, with that fold's past alone.
func (plugin) Fit(ctx context.Context, job sdk.FitJob) ([]sdk.Finding, error) {
	p, err := sdk.Decode[params](job.Params)
	if err != nil {
		return nil, err
	}
	m, err := learn(ctx, job, p)
	if err != nil {
		return nil, err
	}
	if len(m) == 0 {
		return nil, fmt.Errorf("%w: no word occurs in %d texts", sdk.ErrUnfit, p.MinTexts)
	}
	return []sdk.Finding{m.heaviest(20)}, m.save(job.Artifact)
}

// Score may run in another process than Fit did, so it reads the model from the artifact.
func (p plugin) Score(ctx context.Context, job sdk.ScoreJob) ([]sdk.Score, error) {
	accounts, err := p.Explain(ctx, sdk.ExplainJob{ScoreJob: job})
	scores := make([]sdk.Score, len(accounts))
	for i, account := range accounts {
		scores[i] = account.Score
	}
	return scores, err
}

// Explain is optional. It gives each word's share of the score.
func (plugin) Explain(ctx context.Context, job sdk.ExplainJob) ([]sdk.Explanation, error) {
	if err := job.OnlyContributions(); err != nil {
		return nil, err
	}
	m, err := load(job.Artifact)
	if err != nil {
		return nil, err
	}
	accounts := make([]sdk.Explanation, len(job.Samples))
	for i, sample := range job.Samples {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		accounts[i] = m.account(job.Documents[sample.Document()].Text())
	}
	return accounts, nil
}
