package backtest_test

import (
	"compress/gzip"
	"crypto/sha256"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/backtest"
	"tidings/core/market"
)

// qlibRun is written by bench/factors/topk_reference.py.
type qlibRun struct {
	Top, Drop int
	Holdings  map[market.Date]string // a digest of the tickers
	Value     []float64
	Withheld  int // qlib's purchases that would have made more than K holdings
}

func readJSON[T any](t *testing.T, name string) (value T) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &value))
	return value
}

func requireSameHoldings(t *testing.T, w world, name string, noLimits bool) (qlibRun, backtest.Portfolio) {
	t.Helper()
	run := readJSON[map[string]qlibRun](t, "topk_qlib.json")[name]
	o := topK(run.Top, run.Drop)
	o.Cost, o.NoLimits = new(0.0), noLimits
	held, days := w.ledger(t, o).held(), slices.Sorted(maps.Keys(run.Holdings))
	report := w.run(t, o)
	require.Equal(t, days, report.Dates)
	for i, day := range days {
		require.Equal(t, run.Holdings[day], fmt.Sprintf("%x", sha256.Sum256([]byte(held[i])))[:8], "on %s we hold %s", day, held[i])
	}
	return run, report.Portfolios[0]
}

func generatedMarket(t *testing.T, suspensions bool) world {
	t.Helper()
	file, err := os.Open("testdata/topk_market.csv.gz")
	require.NoError(t, err)
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	require.NoError(t, err)
	rows, err := csv.NewReader(unzipped).ReadAll() // date, ticker, close, suspended, value
	require.NoError(t, err)
	w := world{trade: market.NextClose, fields: fields{}}
	for _, row := range rows {
		day, err := market.ParseDate(row[0])
		require.NoError(t, err)
		price, err := strconv.ParseFloat(row[2], 64)
		require.NoError(t, err)
		value, err := strconv.ParseFloat(row[4], 64)
		if err != nil {
			value = nan
		}
		if suspensions && row[3] == "1" {
			price = nan
		}
		w.dates, w.tickers, w.values = append(w.dates, day), append(w.tickers, row[1]), append(w.values, value)
		w.fields[market.Close], w.fields[market.AdjFactor] = append(w.fields[market.Close], price), append(w.fields[market.AdjFactor], 1)
	}
	w.dates, w.tickers = axis(w.dates), axis(w.tickers)
	return w
}

func axis[T market.Date | string](keys []T) []T {
	slices.Sort(keys)
	return slices.Compact(keys)
}

func TestTopKHoldsTheSameStocksAndValueAsQlib(t *testing.T) {
	run, portfolio := requireSameHoldings(t, generatedMarket(t, false), "smooth", true)
	assert.InEpsilonSlice(t, run.Value, portfolio.Net.Value, 1e-5, "qlib keeps prices in single precision")
}

func TestTopKHoldsTheSameStocksAsQlibKeptToKAmidLimitsAndSuspensions(t *testing.T) {
	run, portfolio := requireSameHoldings(t, generatedMarket(t, true), "rough", false)
	assert.Positive(t, run.Withheld)
	assert.Len(t, portfolio.Blocked, 3, "limit-up, limit-down and suspended")
}

func TestTopKHoldsTheSameStocksAsQlibOnRealPrices(t *testing.T) {
	folder := os.Getenv("TIDINGS_TEST_DATA")
	if folder == "" {
		t.Skip("set TIDINGS_TEST_DATA to the folder of real data")
	}
	bars, err := parquet.ReadFile[struct {
		Ticker string  `parquet:"ts_code,optional"`
		Date   int32   `parquet:"trade_date,optional"`
		Close  float64 `parquet:"close,optional"`
	}](filepath.Join(folder, "ashare", "prices.parquet"))
	require.NoError(t, err)
	w := world{trade: market.NextClose}
	day := func(digits int32) market.Date {
		return market.NewDate(int(digits/10000), 1, int(digits%100)).AddMonths(int(digits/100%100) - 1)
	}
	for _, bar := range bars {
		w.dates, w.tickers = append(w.dates, day(bar.Date)), append(w.tickers, bar.Ticker)
	}
	w.dates, w.tickers = axis(w.dates), axis(w.tickers)
	prices, reversal := market.NewPanel(w.dates, w.tickers), market.NewPanel(w.dates, w.tickers)
	for _, bar := range bars {
		prices.Row(market.Find(w.dates, day(bar.Date)))[market.Find(w.tickers, bar.Ticker)] = bar.Close
	}
	for stock := range w.tickers {
		if longestGap(prices, stock) > 20 {
			continue // qlib would go on ranking it
		}
		for row := 20; row < len(w.dates); row++ {
			reversal.Row(row)[stock] = prices.Get(row-20, stock) / prices.Get(row, stock)
		}
	}
	w.fields, w.values = fields{market.Close: prices.Values}, reversal.Values
	requireSameHoldings(t, w, "real", true)
}

func longestGap(prices market.Panel, stock int) (longest int) {
	last := len(prices.Dates)
	for row := range prices.Dates {
		if prices.Get(row, stock) > 0 {
			last = row
		}
		longest = max(longest, row-last)
	}
	return longest
}
