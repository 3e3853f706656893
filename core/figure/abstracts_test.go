package figure_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"tidings/core/econ"
	"tidings/core/event"
	"tidings/core/figure"
	"tidings/core/locale"
	"tidings/plugins/sdk"
)

func TestAnEventAbstractJudgesTheTradableGapAndItsPlacebo(t *testing.T) {
	study := &event.Study{}
	study.Events.Difference = event.Path{RunUp: econ.Estimate{Value: new(0.01)}, Reaction: econ.Estimate{Value: new(0.02)}, Drift: econ.NewEstimate(0.003, 1e-6, 1000)}
	study.Placebo.Difference.Drift = econ.NewEstimate(-0.0019, 1e-6, 1000)
	report := event.Report{Options: event.Options{After: 10}, FirstTradable: 2, Study: study, Panel: &event.PanelRegression{Tradable: study.Events.Difference.Drift}}
	abstract := figure.EventSheet(figure.Origin{}, report, false).Abstract
	assert.Regexp(t, `days 2 to 10, .* is 0.30% before costs \(t = 3.0\), which differs from zero`, abstract[0])
	assert.Contains(t, abstract[1], "1.00% before the score, and 2.00% from")
	assert.Contains(t, abstract[2], "-0.19% (t = -1.9), which cannot be told from zero")
	assert.Empty(t, locale.Missing(abstract))
	assert.Empty(t, figure.EventSheet(figure.Origin{}, event.Report{}, false).Abstract)
}

func TestAFindingsAbstractNamesTheHeaviestOfEitherSign(t *testing.T) {
	words := sdk.Finding{Title: "Words", Chart: sdk.ChartBars, Labels: []string{"平稳", "亏损", "增长"}, Columns: []sdk.Column{{Values: []float64{0.1, -2, 1}}}}
	assert.Equal(t, []string{"Under “Words”, the heaviest are 亏损 (-2), 增长 (1), 平稳 (0.1)."}, figure.FindingsSheet("", "", []sdk.Finding{words}, false).Abstract)
}
