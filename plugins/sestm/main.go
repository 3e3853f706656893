// The sestm plugin is Ke, Kelly and Xiu's supervised topic model: it screens for words that come with
// good or bad news, fits a topic to each side, and scores a text by the mixture that explains it best.
package main

import (
	"context"
	"encoding/json"

	"tidings/plugins/internal/terms"
	"tidings/plugins/internal/tone"
	"tidings/plugins/sdk"
)

func main() { tone.Serve(&sestm{}) }

type params struct {
	WordsPerSide int     `json:"words_per_side" minimum:"0" jsonschema:"The positive words to keep, and as many negative ones; 0 chooses the number on the validation texts"`
	Candidates   float64 `json:"candidates" minimum:"0" maximum:"1" jsonschema:"The share of the vocabulary, most widespread first, that may be kept; 0 chooses it on the validation texts"`
	Lambda       float64 `json:"lambda" minimum:"0.001" jsonschema:"The strength of the prior that draws a score towards 0"`
}

func defaultParams() params { return params{Lambda: 0.1} }

type sestm struct{ tone.Plugin[model] }

func (*sestm) Describe() sdk.Description {
	return sdk.Description{
		Name:    "sestm",
		Version: "1",
		Summary: "Screens for words that come with good or bad news, and scores a text as a mixture of the two topics.",
		Devices: []string{sdk.DeviceCPU},
		Schema:  tone.Schema(defaultParams()),
		Presets: []sdk.Preset{{
			Name:    "paper",
			Summary: "The baseline of the FarmPredict paper, with its label and its trading at the same close.",
			Params:  json.RawMessage(`{"protocol": "paper", "per_day": 300, "min_documents": 50, "stop_words": false}`),
		}},
	}
}

func (s *sestm) Fit(ctx context.Context, job sdk.FitJob) ([]sdk.Finding, error) {
	p, err := sdk.Decode[params](job.Params)
	if err != nil {
		return nil, err
	}
	data, err := s.Prepare(ctx, &job, terms.Count)
	if err != nil {
		return nil, err
	}
	t, err := tune(ctx, data, p, job.Report)
	if err != nil {
		return nil, err
	}
	findings, err := s.Conclude(job, data, t.learned())
	return append(findings, t.finding()), err
}
