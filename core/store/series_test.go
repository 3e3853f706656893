package store_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/market"
	"tidings/core/series"
	"tidings/core/store"
)

func TestASeriesGrowsAndChangesOnlyOnRequest(t *testing.T) {
	w := open(t)
	row := func(date market.Date, value float64) series.Row {
		return series.Row{Date: date, Names: []string{"x"}, Values: []float64{value}}
	}
	add := func(replace bool, rows ...series.Row) (store.ImportReport, error) {
		return put(t, w, store.ImportOptions{Kind: "series", Name: "n", Replace: replace}, (*store.Import).Series, rows...)
	}
	stored := func() string {
		s, err := w.Series(t.Context(), "n.x")
		require.NoError(t, err)
		return fmt.Sprint(s.Values)
	}
	report, err := add(false, row(2, math.NaN()), row(1, 10), row(1, 10))
	require.NoError(t, err)
	assert.Equal(t, []int{2, 1, 0}, []int{report.Rows, report.Duplicates, report.Rejected})
	assert.Equal(t, "[10 NaN]", stored())

	_, err = add(true, row(3, 30), row(3, 31))
	assert.ErrorContains(t, err, "a series has one value a date")
	_, err = add(false, row(3, 30), row(1, 12))
	assert.ErrorContains(t, err, "pass --replace")
	_, err = add(false, row(1, math.NaN()), row(2, 20))
	require.NoError(t, err)
	assert.Equal(t, "[10 20]", stored())
	_, err = add(true, row(1, 12))
	require.NoError(t, err)
	assert.Equal(t, "[12 20]", stored())

	_, err = w.Series(t.Context(), "x")
	assert.ErrorContains(t, err, "this workspace has: n.x")
}

func TestFuturesAndStocksNeverShareAWorkspacesPrices(t *testing.T) {
	w := open(t)
	_, err := putPrices(t, w, bar(1, "CU.SHF", 1), bar(1, "600519.SH", 1))
	assert.ErrorContains(t, err, "give futures their own workspace")
	_, err = putPrices(t, w, bar(1, "CU.SHF", 1), bar(1, "M.DCE", 1))
	require.NoError(t, err)
	_, err = putPrices(t, w, bar(2, "600519.SH", 1))
	assert.ErrorContains(t, err, "the prices of 600519.SH cannot join")
}
