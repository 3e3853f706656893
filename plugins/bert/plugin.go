package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"tidings/plugins/internal/hub"
	"tidings/plugins/internal/torch"
	"tidings/plugins/sdk"
)

// plugin is the sdk.Learner and sdk.Explainer.
type plugin struct {
	hub   hub.Client
	shelf *shelf
}

func newPlugin(client hub.Client) plugin { return plugin{client, new(shelf)} }

// Describe implements sdk.Plugin.
func (plugin) Describe() sdk.Description {
	return sdk.Description{
		Name: "bert", Version: "1.1.0",
		Summary: "BERT, fine-tuned in each fold on sentiment labels or returns",
		Devices: torch.Devices(),
		Schema:  sdk.SchemaOf(defaultParams()),
		Methods: methods(), Embeds: true,
		Presets: []sdk.Preset{
			{Name: "english", Summary: "BERT-base for English text", Params: json.RawMessage(`{"language":"en"}`)},
			{
				Name: "scratch", Summary: "A very small BERT that learns from the fold alone, in seconds and offline",
				Params: json.RawMessage(`{"model":"scratch"}`),
			},
		},
	}
}

// Plan implements sdk.Plugin. It downloads the model if need be.
func (b plugin) Plan(ctx context.Context, encoded json.RawMessage, deviceName string) (sdk.Plan, error) {
	p, device, err := decode(encoded, deviceName)
	if err != nil {
		return sdk.Plan{}, err
	}
	plan := sdk.Plan{
		Fields:      []sdk.Field{sdk.Title, sdk.Body},
		Aggregation: sdk.Aggregation{Kind: sdk.DecayedSum, Days: 30},
		Device:      device.Name(), Precision: device.Precision(), OneCore: device.OneCore(),
	}
	if p.Finetune {
		plan.Target = sdk.Target{Kind: sdk.LabelOrReturn, Horizon: 5}
	}
	if p.Model == scratchModel || sdk.IsOutline(ctx) {
		return plan, nil
	}
	source, err := locate(ctx, b.hub, p.modelName())
	if err != nil {
		return sdk.Plan{}, err
	}
	if !p.Finetune {
		if _, err := source.config.outputs(p.Labels); err != nil {
			return sdk.Plan{}, modelError(source.name, err)
		}
	}
	plan.OneCore = suited(device, source.config).OneCore()
	plan.Outside = []sdk.Resource{{
		Kind: "checkpoint", Name: source.name, Files: source.files,
		Date: cmp.Or(p.ModelDate, releaseDate(source.name)),
	}}
	return plan, nil
}

// decode reads what a plan and a job have in common, and refuses parameters that contradict each other.
func decode(encoded json.RawMessage, deviceName string) (params, torch.Device, error) {
	p, err := sdk.Decode[params](encoded)
	if err != nil {
		return p, torch.Device{}, err
	}
	if _, err := time.Parse(time.DateOnly, p.ModelDate); err != nil && p.ModelDate != "" {
		return p, torch.Device{}, fmt.Errorf("model_date is %q; write it as YYYY-MM-DD", p.ModelDate)
	}
	if !p.Finetune && (p.Model == "" || p.Model == scratchModel) {
		return p, torch.Device{}, errors.New("finetune=false needs a model that is already a sentiment classifier; " +
			"name one with --param model=NAME")
	}
	if p.Finetune && p.Labels != "" {
		return p, torch.Device{}, errors.New("labels orders the outputs of a model that is not trained further; " +
			"drop it, or add --param finetune=false")
	}
	device, err := p.device(deviceName)
	return p, device, err
}
