package event_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"tidings/core/event"
	"tidings/core/figure"
	"tidings/core/report"
)

func TestTheSheetKeepsTradableDaysApart(t *testing.T) {
	in := noise(1, 200, 20, 0.5)
	for lag, column := range []string{"Not tradable, day 0", "Not tradable, days 0 to 1"} {
		in.Lag = lag
		r := run(t, in, event.Options{})
		sheet := figure.EventSheet(figure.Origin{Name: "tone"}, r, true)
		assert.Equal(t, column, sheet.Summary[0].Columns[3].Name)
		tradable := sheet.Charts[1]
		assert.Equal(t, fmt.Sprint(lag+1), tradable.X[0])
		assert.Equal(t, r.Study.Events.Difference.Daily[event.DefaultBefore+lag+1].Value, tradable.Series[0].Y[0])
	}
}

func TestAReportWithoutIntervalsOrRegressionsStillPrints(t *testing.T) {
	in := noise(1, 110, 50, 0)
	floats.Span(in.Scores.Row(100), -1, 1)
	sheet := figure.EventSheet(figure.Origin{Name: "tone"}, run(t, in, event.Options{}), true)
	assert.Equal(t, figure.Missing, sheet.Summary[0].Rows[0][4], "the prices end inside the window")
	assert.NotContains(t, fmt.Sprint(sheet.Summary), "NaN")
	require.NoError(t, report.Render(new(bytes.Buffer), "html", sheet))
}
