package figure_test

import (
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/backtest"
	"tidings/core/factor"
	"tidings/core/figure"
	"tidings/core/market"
	"tidings/core/report"
)

// backtestOf trades a weak factor on 80 random stocks, against an index that has only the middle half of the days.
func backtestOf(t *testing.T, days int, o backtest.Options) backtest.Report {
	t.Helper()
	prices, random := &market.Prices{Market: market.China}, rand.New(rand.NewPCG(1, 2))
	for stock := range 80 {
		prices.Tickers = append(prices.Tickers, strconv.Itoa(600000+stock)+".SH")
	}
	var index market.Series
	for day := range days {
		prices.Dates = append(prices.Dates, market.NewDate(2021, 1, 4+day*7/5))
		if o.Benchmark != "" && day >= days/4 && day < 3*days/4 {
			index.Dates, index.Values = append(index.Dates, prices.Dates[day]), append(index.Values, 4000+100*math.Sin(float64(day)/20))
		}
	}
	closes, values := market.NewPanel(prices.Dates, prices.Tickers), market.NewPanel(prices.Dates, prices.Tickers)
	for stock := range prices.Tickers {
		price, score := 20.0, 0.0
		for day := range days {
			price *= 1 + max(-0.1, min(0.1, 0.001*score+0.035*random.NormFloat64()))
			if score = 0.95*score + 0.3*random.NormFloat64(); random.IntN(50) > 0 {
				closes.Row(day)[stock], values.Row(day)[stock] = price, score
			}
		}
	}
	prices.Fields[market.Close] = closes
	execution, err := prices.Execute(market.NextClose)
	require.NoError(t, err)
	rules, err := market.ReadRules("")
	require.NoError(t, err)
	x := backtest.NewExchange(prices, execution, market.NextClose, market.NewUniverse(prices, nil), nil, rules)
	r, err := backtest.Run(x, backtest.Signal{Ranking: factor.Rank(values), To: days}, o, index)
	require.NoError(t, err)
	return r
}

func TestEveryBacktestSheetIsWellFormedAndCanBeDrawn(t *testing.T) {
	for _, c := range []struct {
		days int
		backtest.Options
	}{
		{600, backtest.Options{}},
		{600, backtest.Options{Strategy: backtest.StrategyTopK, K: 10, Benchmark: "000300.SH"}},
		{30, backtest.Options{Strategy: backtest.StrategyLongShort, K: 10, Cost: new(0.0008)}},
		{2, backtest.Options{}},
	} {
		sheet := figure.BacktestSheet("news", backtestOf(t, c.days, c.Options), figure.NewPalette(nil, []string{"news"}), true)
		for _, table := range slices.Concat(sheet.Summary, sheet.Appendix) {
			for _, row := range table.Rows {
				require.Len(t, row, len(table.Columns), table.Title)
				assert.NotRegexp(t, "NaN|Inf", row, table.Title)
			}
		}
		for _, chart := range sheet.Charts {
			assert.Contains(t, chart.Note, "Price limits are approximate", chart.ID)
			for _, series := range chart.Series {
				assert.Len(t, series.Y, len(chart.X), chart.ID)
			}
		}
		require.NoError(t, report.Render(io.Discard, "pdf", sheet))
	}
}

func TestAnIndexThatBeginsLateStartsLevelWithThePortfolio(t *testing.T) {
	sheet := figure.BacktestSheet("news", backtestOf(t, 100, backtest.Options{Strategy: backtest.StrategyTopK, Benchmark: "000300.SH"}), nil, false)
	const first, last = 24, 73 // the trades begin on the second day
	value, excess := sheet.Charts[0].Series, sheet.Charts[1].Series[0].Y
	assert.Equal(t, value[0].Y[first], value[2].Y[first])
	assert.Equal(t, []*float64{nil, new(0.0), nil}, []*float64{excess[first-1], excess[first], excess[last+1]})
	assert.Contains(t, sheet.Summary[0].Note, "covers 2021-02-08 to 2021-04-17")
}
