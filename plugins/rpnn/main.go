// Command tidings-plugin-rpnn scores an analyst report by a GRU over the word vectors of its title.
package main

import (
	"context"
	"encoding/json"

	"tidings/plugins/internal/embedding"
	"tidings/plugins/internal/reports"
	"tidings/plugins/internal/terms"
	"tidings/plugins/internal/torch"
	"tidings/plugins/sdk"
)

func main() { sdk.Serve(&plugin{}) }

// plugin is the sdk.Learner and sdk.Explainer.
type plugin struct{ reader terms.Reader }

// vectorParams gives the embedded parameters a field name of their own.
type vectorParams = embedding.Params

type params struct {
	reports.Params
	MaxWords int     `json:"max_words" minimum:"1" maximum:"512" jsonschema:"Known words read from each title; the rest is cut."`
	Hidden   int     `json:"hidden" minimum:"1" maximum:"4096" jsonschema:"The width of the GRU."`
	Dropout  float64 `json:"dropout" minimum:"0" maximum:"0.9" jsonschema:"Dropout on the word vectors and on the last state."`
	vectorParams
	Finetune     bool    `json:"finetune" jsonschema:"Train the word vectors further with the network. Off keeps them frozen."`
	Epochs       int     `json:"epochs" minimum:"0" jsonschema:"The most passes over the training reports. 0 means 5, or up to 50 where that makes under 1,000 steps."`
	BatchSize    int     `json:"batch_size" minimum:"1" maximum:"65536" jsonschema:"Reports in each training step."`
	LearningRate float64 `json:"learning_rate" minimum:"0.000001" jsonschema:"AdamW's peak rate, which then falls linearly to zero."`
	WeightDecay  float64 `json:"weight_decay" minimum:"0" jsonschema:"AdamW's decay of the weights, apart from word vectors and biases."`
	Patience     int     `json:"patience" minimum:"0" jsonschema:"Stop after this many checks, two to an epoch, without a better validation loss. 0 never stops early."`
}

func defaultParams() params {
	p := params{
		Params: reports.Params{Objective: reports.Regression}, MaxWords: 32, Hidden: 64, Dropout: 0.2, vectorParams: embedding.Defaults(),
		BatchSize: 256, LearningRate: 3e-3, WeightDecay: 0.01, Patience: 6,
	}
	p.MinDocuments, p.Vocabulary = 3, 20000
	return p
}

func decode(encoded json.RawMessage, deviceName string) (params, torch.Device, error) {
	p, err := sdk.Decode[params](encoded)
	if err != nil {
		return p, torch.Device{}, err
	}
	device, err := torch.Choose(deviceName)
	device.BFloat16 = false // the operations are too small to gain from it
	return p, device, err
}

// Describe implements sdk.Plugin.
func (*plugin) Describe() sdk.Description {
	return sdk.Description{
		Name: "rpnn", Version: "1.0.0", Summary: "A GRU over the word vectors of an analyst report's title",
		Devices: torch.Devices(), Schema: sdk.SchemaOf(defaultParams()),
	}
}

// Plan implements sdk.Plugin.
func (*plugin) Plan(ctx context.Context, encoded json.RawMessage, deviceName string) (sdk.Plan, error) {
	p, device, err := decode(encoded, deviceName)
	if err != nil {
		return sdk.Plan{}, err
	}
	plan := reports.Plan(false)
	plan.Device, plan.Precision = device.Name(), device.Precision()
	plan.Outside, err = p.Outside(ctx)
	return plan, err
}
