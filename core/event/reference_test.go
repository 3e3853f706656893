package event_test

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/econ"
	"tidings/core/event"
	"tidings/core/market"
)

// reference is written by bench/factors/regressions.py. Each pair is a value and its standard error.
type reference struct {
	Scores, Returns, Index               []*float64
	Options                              event.Options
	Events, Rows                         int
	High, Low, Difference, Panel, Market [][2]float64
}

func readReference(t *testing.T, name string) (r reference) {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(content, &r))
	return r
}

func (want reference) assertMatches(t *testing.T, in event.Input) {
	t.Helper()
	r := run(t, in, want.Options)
	require.Empty(t, r.Warnings)
	same := func(name string, want [][2]float64, parts ...[]econ.Estimate) {
		got := slices.Concat(parts...)
		require.Len(t, got, len(want), name)
		for i, e := range got {
			assert.InEpsilonSlice(t, want[i][:], []float64{*e.Value, *e.StandardError}, 1e-9, "%s %d", name, i)
		}
	}
	samePath := func(name string, want [][2]float64, p event.Path) {
		same(name, want, p.Daily, p.Cumulative, []econ.Estimate{p.RunUp, p.Reaction, p.Drift})
	}
	assert.Equal(t, want.Events, r.Study.Events.Difference.Events)
	samePath("high", want.High, r.Study.Events.High)
	samePath("low", want.Low, r.Study.Events.Low)
	samePath("difference", want.Difference, r.Study.Events.Difference)
	assert.Equal(t, want.Rows, r.Panel.Rows)
	same("panel", want.Panel, r.Panel.Scores, r.Panel.Returns, []econ.Estimate{r.Panel.Tradable})
	var slopes []econ.Estimate
	for _, lag := range r.Market.Lags {
		slopes = append(slopes, lag.Mean, lag.Dispersion)
	}
	same("market", want.Market, slopes)
}

func TestAGeneratedPanelMatchesStatsmodels(t *testing.T) {
	want := readReference(t, "generated.json")
	in := emptyInput(len(want.Index), len(want.Scores)/len(want.Index))
	fill := func(values []float64, cells []*float64) {
		for i, cell := range cells {
			if values[i] = math.NaN(); cell != nil {
				values[i] = *cell
			}
		}
	}
	fill(in.Scores.Values, want.Scores)
	fill(in.Returns.Values, want.Returns)
	fill(in.Market, want.Index)
	want.assertMatches(t, in)
}

func TestRealASharesMatchStatsmodels(t *testing.T) {
	folder := os.Getenv("TIDINGS_TEST_DATA")
	if folder == "" {
		t.Skip("set TIDINGS_TEST_DATA to the folder of real data")
	}
	bars, err := parquet.ReadFile[struct {
		Ticker string  `parquet:"ts_code,optional"`
		Day    int32   `parquet:"trade_date,optional"`
		Open   float64 `parquet:"open,optional"`
		Close  float64 `parquet:"close,optional"`
	}](filepath.Join(folder, "ashare/prices.parquet"))
	require.NoError(t, err)
	var days []market.Date
	var tickers []string
	for _, bar := range bars {
		days, tickers = append(days, market.Date(bar.Day)), append(tickers, bar.Ticker)
	}
	slices.Sort(days)
	slices.Sort(tickers)
	days, tickers = slices.Compact(days), slices.Compact(tickers)

	const every = 7
	in := emptyInput(len(days), (len(tickers)+every-1)/every)
	closes := market.NewPanel(in.Scores.Dates, in.Scores.Tickers)
	for _, bar := range bars {
		if day, stock := market.Find(days, market.Date(bar.Day)), market.Find(tickers, bar.Ticker); stock%every == 0 {
			in.Scores.Row(day)[stock/every], closes.Row(day)[stock/every] = bar.Open/bar.Close, bar.Close
		}
	}
	setReturns(in, closes)
	readReference(t, "ashare.json").assertMatches(t, in)
}
