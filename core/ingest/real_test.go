package ingest_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/ingest"
	"tidings/core/market"
)

func realFile(t *testing.T, name string) string {
	t.Helper()
	dir := os.Getenv("TIDINGS_TEST_DATA")
	if dir == "" {
		t.Skip("set TIDINGS_TEST_DATA to the folder of real data")
	}
	return filepath.Join(dir, name)
}

// assertCounts checks files' accepted and rejected rows.
func assertCounts[T any](t *testing.T, read reader[T], o ingest.Options, counts map[string][2]int) {
	t.Helper()
	for name, want := range counts {
		r := readPath(t, read, o, realFile(t, name))
		require.NoError(t, r.err)
		assert.Equal(t, want, [2]int{len(r.rows), len(r.rejected)}, name)
	}
}

// The counts are pandas's. StockNet has three rows without prices.
func TestRealFilesImportUntouched(t *testing.T) {
	assertCounts(t, ingest.Texts, us(), map[string][2]int{"stocknet/tweets.csv.gz": {106338}})
	assertCounts(t, ingest.Prices, us(), map[string][2]int{"stocknet/prices.csv.gz": {75737, 3}})
	assertCounts(t, ingest.Securities, us(), map[string][2]int{"stocknet/sectors.tsv": {88}})
	assertCounts(t, ingest.Texts, china(), map[string][2]int{
		"ashare/news_astock.tsv": {2954}, "ashare/news_labelled.xlsx": {7046}, "ashare/news_labelled_bodies.csv": {2400},
		"sentiment/finfe_train.csv": {16157}, "sentiment/finfe_eval.csv": {2020}, "reports/reports_2025.csv": {1000},
	})
	assertCounts(t, ingest.Prices, china(), map[string][2]int{
		"ashare/prices.parquet": {732854}, "reports/prices_baostock.csv.gz": {9090}, "exports/baostock/002450.SZ.csv": {2458},
		"exports/csmar/TRD_Dalyr.csv": {4865}, "exports/joinquant/600519.XSHG.csv": {3864},
		"exports/tushare/430047.BJ.csv": {325}, "exports/wind/600519.SH.xlsx": {5043},
	})
	assertCounts(t, ingest.Index, china(), map[string][2]int{"ashare/index_000300.SH.csv": {870}, "ashare/index_000905.SH.csv": {870}})
	assertCounts(t, ingest.Members, china(), map[string][2]int{"ashare/csi300_members.csv": {1225}, "ashare/csi500_members.csv": {1097}})
	assertCounts(t, ingest.Calendar, china(), map[string][2]int{"ashare/calendar.csv": {3653}})
	assertCounts(t, ingest.Securities, china(), map[string][2]int{"ashare/stock_basic.csv": {5409}, "exports/baostock/stock_industry.csv": {5348}})
}

func TestWindsFirstDayOfMoutaiIsReadInYuan(t *testing.T) {
	r := readPath(t, ingest.Prices, china(), realFile(t, "exports/wind/600519.SH.xlsx"))
	require.NoError(t, r.err)
	assert.Equal(t, "2003-01-02", r.rows[0].Date.String())
	assert.InDelta(t, 8_920_000, r.rows[0].Values[market.Amount], 1e-6)
}

func TestTongDaXinsSubtractedPricesAreRefused(t *testing.T) {
	assert.ErrorContains(t, readPath(t, ingest.Prices, china(), realFile(t, "exports/tongdaxin/SH#600519.txt")).err, "subtracted")
}
