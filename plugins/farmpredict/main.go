// The farmpredict plugin is the factor-augmented regularised model of Fan, Xue and Zhou: principal
// components of a text's words, a screen of what they leave over, and a LASSO on both.
package main

import (
	"context"
	"encoding/json"

	"tidings/plugins/internal/terms"
	"tidings/plugins/internal/tone"
	"tidings/plugins/sdk"
)

func main() { tone.Serve(&farmPredict{}) }

type params struct {
	Weighting       terms.Weighting `json:"weighting" enum:"binary,count,normalised" jsonschema:"What X holds: whether a text has a word, how often, or that count's share of its words"`
	Factors         int             `json:"factors" minimum:"-1" maximum:"200" jsonschema:"The number k of latent factors; -1 chooses it by adjusted eigenvalue thresholding"`
	MaxFactors      int             `json:"max_factors" minimum:"0" maximum:"200" jsonschema:"The most factors that thresholding may choose"`
	C               float64         `json:"c" minimum:"0" jsonschema:"A factor's corrected eigenvalue must exceed 1 + c sqrt(words / texts)"`
	Screen          int             `json:"screen" minimum:"0" maximum:"5000" jsonschema:"The words that conditional screening keeps for the regression; 0 leaves the factors alone"`
	Form            string          `json:"form" enum:"linear,logistic" jsonschema:"Regress on the target, or on its sign"`
	PenaliseFactors bool            `json:"penalise_factors" jsonschema:"Let the LASSO shrink the factors' coefficients as well as the words'"`
}

func defaultParams() params {
	return params{Weighting: terms.Binary, Factors: -1, MaxFactors: 20, C: 2, Screen: 1000, Form: "linear", PenaliseFactors: true}
}

type farmPredict struct{ tone.Plugin[model] }

func (*farmPredict) Describe() sdk.Description {
	return sdk.Description{
		Name:    "farmpredict",
		Version: "1",
		Summary: "Learns latent factors of a text's words, then a LASSO on the factors and the words that add to them.",
		Devices: []string{sdk.DeviceCPU},
		Schema:  tone.Schema(defaultParams()),
		Presets: []sdk.Preset{{
			Name:    "paper",
			Summary: "Fan, Xue and Zhou's settings for several hundred thousand articles, with their label and their trading at the same close.",
			Params: json.RawMessage(`{"protocol": "paper", "per_day": 300, "min_documents": 50, "stop_words": false, ` +
				`"c": 150, "factors": 9, "penalise_factors": false}`),
		}},
	}
}

func (f *farmPredict) Fit(ctx context.Context, job sdk.FitJob) ([]sdk.Finding, error) {
	p, err := sdk.Decode[params](job.Params)
	if err != nil {
		return nil, err
	}
	data, err := f.Prepare(ctx, &job, p.Weighting)
	if err != nil {
		return nil, err
	}
	fitted, err := fit(ctx, data, p, job.Seed, job.Report)
	if err != nil {
		return nil, err
	}
	findings, err := f.Conclude(job, data, fitted.learned())
	return append(findings, fitted.findings(data.Vocabulary, p)...), err
}
