// The vendor-label plugin makes a factor of the labels that came with the texts:
// each day's positive items minus its negative ones, in a decayed 30-day sum.
package main

import (
	"context"
	"encoding/json"
	"strings"

	"tidings/plugins/sdk"
)

func main() { sdk.Serve(vendorLabel{}) }

type params struct {
	DropTitlesWith string `json:"drop_titles_with" jsonschema:"Leave out texts whose title holds one of these comma-separated words"`
}

// paperParams drop what Huatai (2020) drops: news flashes, titles with "rise" or "fall",
// and market recaps. The paper does not say how it knew a recap, so those markers are ours.
const paperParams = `{"drop_titles_with": "快讯,涨,跌,收评,午评,早评,盘前,盘后,复盘,龙虎榜"}`

type vendorLabel struct{}

func (vendorLabel) Describe() sdk.Description {
	return sdk.Description{
		Name:    "vendor-label",
		Version: "1",
		Summary: "Counts the labels in the data: positive items minus negative ones.",
		Devices: []string{sdk.DeviceCPU},
		Schema:  sdk.SchemaOf(params{}),
		Presets: []sdk.Preset{{
			Name:    "paper",
			Summary: "Huatai's 2020 cleaning: no news flashes, price moves or market recaps.",
			Params:  json.RawMessage(paperParams),
		}},
	}
}

func (vendorLabel) Plan(_ context.Context, raw json.RawMessage, _ string) (sdk.Plan, error) {
	p, err := sdk.Decode[params](raw)
	if err != nil {
		return sdk.Plan{}, err
	}
	plan := sdk.Plan{
		Fields:      []sdk.Field{sdk.Label},
		Aggregation: sdk.Aggregation{Kind: sdk.DecayedSum, Days: 30},
	}
	isComma := func(r rune) bool { return strings.ContainsRune(",，、", r) }
	for word := range strings.FieldsFuncSeq(p.DropTitlesWith, isComma) {
		if word = strings.TrimSpace(word); word != "" { // every title holds ""
			plan.DropTitlesWith = append(plan.DropTitlesWith, word)
		}
	}
	return plan, nil
}

// Score gives the sign of the label. A neutral item is news, so it is 0 and not missing.
func (vendorLabel) Score(_ context.Context, job sdk.ScoreJob) ([]sdk.Score, error) {
	scores := make([]sdk.Score, len(job.Samples))
	for i, sample := range job.Samples {
		for _, item := range sample.Items {
			switch label := job.Documents[item.Document].Label; {
			case label > 0:
				scores[i].Value++
			case label < 0:
				scores[i].Value--
			}
		}
	}
	return scores, nil
}
