package main

import (
	"context"
	"encoding/json"

	"tidings/plugins/internal/terms"
	"tidings/plugins/internal/torch"
	"tidings/plugins/sdk"
)

// plugin is the sdk.Learner and sdk.Explainer.
type plugin struct {
	reader terms.Reader
}

// Describe implements sdk.Plugin.
func (*plugin) Describe() sdk.Description {
	return sdk.Description{
		Name: "han", Version: "1.0.0",
		Summary: "A hybrid attention network over the words, news and days of a stock's recent past",
		Devices: torch.Devices(), Schema: sdk.SchemaOf(defaultParams()), Presets: presets(),
	}
}

// Plan implements sdk.Plugin.
func (*plugin) Plan(ctx context.Context, encoded json.RawMessage, deviceName string) (sdk.Plan, error) {
	p, device, err := decode(encoded, deviceName)
	if err != nil {
		return sdk.Plan{}, err
	}
	plan := sdk.Plan{
		Fields:      []sdk.Field{sdk.Title, sdk.Body},
		Shape:       sdk.Shape{Days: p.Days, PerDay: p.PerDay},
		Target:      sdk.Target{Kind: sdk.ReturnTarget, Horizon: 1},
		Aggregation: sdk.Aggregation{Kind: sdk.SameDay},
		Device:      device.Name(), Precision: device.Precision(), OneCore: device.OneCore(),
	}
	if p.Classes == 3 {
		plan.Target.Cuts = []float64{p.DownCut, p.UpCut}
	}
	plan.Outside, err = p.Outside(ctx)
	return plan, err
}
