package market_test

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
)

func realPrices(t *testing.T, name string, fields ...market.Field) *market.Prices {
	t.Helper()
	folder := os.Getenv("TIDINGS_TEST_DATA")
	if folder == "" {
		t.Skip("set TIDINGS_TEST_DATA to the folder of real data")
	}
	p := &market.Prices{Market: market.China}
	var bars []market.Bar
	_, err := ingest.Prices(t.Context(), filepath.Join(folder, name), ingest.Options{Market: market.China}, ingest.Sink[market.Bar]{
		Reject: func(ingest.Rejection) {},
		Row: func(_ int, bar market.Bar) error {
			bars, p.Dates, p.Tickers = append(bars, bar), append(p.Dates, bar.Date), append(p.Tickers, bar.Ticker)
			return nil
		},
	})
	require.NoError(t, err)
	slices.Sort(p.Dates)
	slices.Sort(p.Tickers)
	p.Dates, p.Tickers = slices.Compact(p.Dates), slices.Compact(p.Tickers)
	for _, f := range fields {
		p.Fields[f] = market.NewPanel(p.Dates, p.Tickers)
	}
	for _, bar := range bars {
		row, stock := market.Find(p.Dates, bar.Date), market.Find(p.Tickers, bar.Ticker)
		for _, f := range fields {
			p.Fields[f].Row(row)[stock] = bar.Values[f]
		}
	}
	return p
}

// atLimit returns the cells, after the first day, whose close is at limit-up or limit-down.
func atLimit(t *testing.T, p *market.Prices) map[int]bool {
	t.Helper()
	limits := market.NewLimits(p, market.Close, market.NewUniverse(p, nil), slices.Repeat([]market.Date{market.Always}, len(p.Tickers)), builtInRules(t))
	cells := map[int]bool{}
	for row := 1; row < len(p.Dates); row++ {
		day := limits.On(row)
		for stock := range p.Tickers {
			up, _ := day.Blocks(stock, true)
			if down, _ := day.Blocks(stock, false); up || down {
				cells[row*len(p.Tickers)+stock] = true
			}
		}
	}
	return cells
}

func TestOnRealUnadjustedPricesNothingTradesBeyondALimitAndAdjustingFindsTheSameOnes(t *testing.T) {
	p := realPrices(t, "reports/prices_baostock.csv.gz", market.Close, market.High, market.Low, market.PreClose, market.IsST)
	exact, f := atLimit(t, p), &p.Fields
	require.Greater(t, len(exact), 30)
	for cell := range exact {
		assert.Contains(t, []float64{f[market.High].Values[cell], f[market.Low].Values[cell]}, f[market.Close].Values[cell])
	}

	execution, err := p.Execute(market.SameClose)
	require.NoError(t, err)
	for cell, adjusted := range execution.Price.Values {
		scale := 0.87 * adjusted / f[market.Close].Values[cell]
		for _, field := range []market.Field{market.Close, market.High, market.Low} {
			f[field].Values[cell] = math.Round(1e4*scale*f[field].Values[cell]) / 1e4
		}
	}
	f[market.PreClose] = market.Panel{}
	assert.Equal(t, exact, atLimit(t, p))
	t.Logf("%d closes at a limit", len(exact))
}

func TestOnRealAdjustedPricesTheClosesThatPileUpAt10PercentAreFound(t *testing.T) {
	p := realPrices(t, "ashare/prices.parquet", market.Close, market.High, market.Low)
	found, f, width := atLimit(t, p), &p.Fields, len(p.Tickers)
	var apparent, caught int
	for cell := width; cell < len(f[market.Close].Values); cell++ {
		price, ticker := f[market.Close].Values[cell], p.Tickers[cell%width]
		move := math.Abs(price/f[market.Close].Values[cell-width] - 1)
		require.False(t, found[cell] && move < 0.095)
		onMainBoard := ticker[:2] == "60" || ticker[:2] == "00"
		if onMainBoard && math.Abs(move-0.1) < 0.003 && (price == f[market.High].Values[cell] || price == f[market.Low].Values[cell]) {
			if apparent++; found[cell] {
				caught++
			}
		}
	}
	t.Logf("%d of %d", caught, apparent)
	assert.Greater(t, float64(caught), 0.98*float64(apparent))
}
