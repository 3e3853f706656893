package main

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/sdk"
)

func planFor(t *testing.T, params json.RawMessage) sdk.Plan {
	plan, err := vendorLabel{}.Plan(t.Context(), params, sdk.DeviceAuto)
	require.NoError(t, err)
	return plan
}

func TestMildAndStrongLabelsCountAlikeAndNeutralOnesAreZero(t *testing.T) {
	var job sdk.ScoreJob
	job.Documents = []sdk.Document{{Label: -1}, {Label: -0.5}, {Label: 0}, {Label: 0.5}, {Label: 1}}
	for _, document := range []int{4, 3, 2, 1, 0} {
		job.Samples = append(job.Samples, sdk.Sample{Items: []sdk.Item{{Document: document}}})
	}
	scores, err := vendorLabel{}.Score(t.Context(), job)
	require.NoError(t, err)
	assert.Equal(t, []sdk.Score{{Value: 1}, {Value: 1}, {Value: 0}, {Value: -1}, {Value: -1}}, scores)
}

func TestByDefaultEveryLabelEntersADecayed30DaySum(t *testing.T) {
	assert.Equal(t, sdk.Plan{
		Fields:      []sdk.Field{sdk.Label},
		Aggregation: sdk.Aggregation{Kind: sdk.DecayedSum, Days: 30},
	}, planFor(t, json.RawMessage(`{}`)))
}

func TestThePaperPresetDropsFlashesPriceMovesAndRecaps(t *testing.T) {
	preset := vendorLabel{}.Describe().Presets[0]
	assert.Equal(t, "paper", preset.Name)
	assert.Subset(t, planFor(t, preset.Params).DropTitlesWith, []string{"快讯", "涨", "跌", "收评", "午评", "盘前", "龙虎榜"})
}

func TestStrayCommasDoNotDropEveryTitle(t *testing.T) {
	plan := planFor(t, json.RawMessage(`{"drop_titles_with": "快讯，涨, , market wrap,"}`))
	assert.Equal(t, []string{"快讯", "涨", "market wrap"}, plan.DropTitlesWith)
}
