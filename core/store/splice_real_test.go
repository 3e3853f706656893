package store_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/ingest"
	"tidings/core/market"
	"tidings/core/store"
)

func realBars(t *testing.T, m market.Market, name string) (bars []market.Bar) {
	t.Helper()
	dir := os.Getenv("TIDINGS_TEST_DATA")
	if dir == "" {
		t.Skip("set TIDINGS_TEST_DATA to test real files")
	}
	_, err := ingest.Prices(t.Context(), filepath.Join(dir, name), ingest.Options{Market: m, ShownAs: name}, ingest.Sink[market.Bar]{
		Row:    func(_ int, b market.Bar) error { bars = append(bars, b); return nil },
		Reject: func(ingest.Rejection) {},
	})
	require.NoError(t, err)
	return bars
}

func TestRealFilesCutAndRebasedKeepTheirReturns(t *testing.T) {
	for name, m := range map[string]market.Market{
		"exports/baostock/002450.SZ.csv": market.China, "exports/tushare/688981.SH.csv": market.China, "exports/joinquant/600519.XSHG.csv": market.China,
		"exports/wind/600519.SH.xlsx": market.China, "reports/prices_baostock.csv.gz": market.China, "stocknet/prices.csv.gz": market.US,
	} {
		t.Run(name, func(t *testing.T) {
			bars, whole, cut := realBars(t, m, name), open(t), open(t)
			options := store.ImportOptions{Market: m}
			_, err := putFiles(t, whole, options, bars)
			require.NoError(t, err)
			prices, err := whole.Prices(t.Context())
			require.NoError(t, err)

			// The earlier export is as if made before a bonus issue of 3 for 10, and shares ten days with the later.
			middle := len(prices.Dates) * 3 / 4
			early := slices.DeleteFunc(slices.Clone(bars), func(b market.Bar) bool { return b.Date >= prices.Dates[middle+10] })
			for i := range early {
				for _, f := range []market.Field{market.Open, market.High, market.Low, market.Close, market.PreClose, market.AdjClose} {
					early[i].Values[f] = cents(1.3 * early[i].Values[f])
				}
			}
			_, err = putFiles(t, cut, options, early)
			require.NoError(t, err)
			report, err := putFiles(t, cut, options, slices.DeleteFunc(bars, func(b market.Bar) bool { return b.Date < prices.Dates[middle] }))
			require.NoError(t, err)
			assert.Contains(t, report.Notes[0], "has moved")
			for _, ticker := range prices.Tickers[:min(len(prices.Tickers), 12)] {
				want, got := returns(t, whole, ticker), returns(t, cut, ticker)
				assert.InDeltaSlice(t, want[middle+9:], got[middle+9:], 1e-9, ticker)
			}
		})
	}
}

func TestTheJoinsInsideTheRealForwardAdjustedFileAreMended(t *testing.T) {
	w := open(t)
	assert.Contains(t, mustPut(t, w, realBars(t, market.China, "ashare/prices.parquet")).Notes[1], "(2020-01-02, 2021-07-19)")
	prices, err := w.Prices(t.Context(), market.ExecutionFields()...)
	require.NoError(t, err)
	execution, err := prices.Execute(market.SameClose)
	require.NoError(t, err)
	day, price := market.Find(prices.Dates, market.NewDate(2020, 1, 2)), execution.Price
	// The close goes from 447 to 220.52, and total_mv from 9045498 to 8952413.
	stock := market.Find(prices.Tickers, "000661.SZ")
	assert.InDelta(t, -0.01029, price.Get(day, stock)/price.Get(day-1, stock)-1, 1e-5)
	for stock, ticker := range prices.Tickers {
		assert.False(t, math.Abs(price.Get(day, stock)/price.Get(day-1, stock)-1) > 0.105 && ticker[:3] != "688", "%s is beyond its limit", ticker)
	}
}
