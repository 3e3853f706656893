package report_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/figure"
)

func TestIntervalsWidenTheAxisAndReachTheCSV(t *testing.T) {
	for _, kind := range []figure.Kind{figure.Curve, figure.Bars} {
		chart := oneSeries(kind, values(1, 2, 3))
		chart.X = []string{"-1", "0", "1"}
		assert.NotContains(t, svgLines(t, renderChart(t, "svg", chart, false)), "40")
		chart.Series[0].Low, chart.Series[0].High = values(0.5, math.NaN(), 2), values(1.5, math.NaN(), 40)
		assert.Contains(t, svgLines(t, renderChart(t, "svg", chart, false)), "40")
		assert.Contains(t, string(renderChart(t, "csv", chart, false)), "Series,Series (low),Series (high)\n-1,1,0.5,1.5\n0,2,,\n1,3,2,40\n")
	}
}

func TestACurveJoinsItsCategoriesAndBreaksAtGaps(t *testing.T) {
	marks := redMarks(t, oneSeries(figure.Curve, values(1, 2, 3, math.NaN(), 2, 1)))
	require.Len(t, marks, 2)
	assert.InEpsilon(t, 2*marks[1].Dx(), marks[0].Dx(), 0.05)
}
