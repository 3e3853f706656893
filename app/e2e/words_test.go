package e2e_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/evaluate"
	"tidings/core/study"
	"tidings/plugins/sdk"
)

func TestFarmPredictAndSESTMLearnTheWordsOfRealHeadlines(t *testing.T) {
	w := newWorkspace(t)
	w.load("texts", realFile(t, "ashare/news_labelled.xlsx"))
	for _, plugin := range []string{"farmpredict", "sestm"} {
		result := ask[study.Classification](w, "classify", plugin, "--texts", "news_labelled")
		assert.Greater(t, *result.Test.AUC, 0.9, plugin)
		finding := func(title string) sdk.Finding {
			i := slices.IndexFunc(result.Findings, func(f sdk.Finding) bool { return f.Title == title })
			require.GreaterOrEqual(t, i, 0, title)
			return result.Findings[i]
		}
		assert.Subset(t, finding("Positive words").Labels[:15], []string{"增持", "预增", "中标"}, plugin)
		assert.Subset(t, finding("Negative words").Labels[:15], []string{"减持", "预亏", "亏损"}, plugin)
		if plugin == "farmpredict" { // the 21st and 22nd corrected eigenvalues fail the threshold, but the 23rd passes
			assert.Contains(t, finding("Eigenvalues").Note, "k = 20 is the cap")
		}
	}
}

func TestFarmPredictAndSESTMWalkForwardOnStockNet(t *testing.T) {
	w := stockNet(t)
	for _, plugin := range []string{"farmpredict", "sestm"} {
		assert.Equal(t, 5, w.run(plugin, "--texts", "tweets").Folds)
	}
	results := ask[evaluate.Comparison](w, "compare", "farmpredict", "sestm", "--horizon", "5").Factors
	require.Len(t, results, 2)
	for _, result := range results {
		assert.Greater(t, result.RankIC.Days, 180, result.Name)
	}
}
