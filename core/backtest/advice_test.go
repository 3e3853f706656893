package backtest_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tidings/core/backtest"
	"tidings/core/market"
)

// until returns the world as it was known at the close of a day.
func (w world) until(day int) world {
	cells := (day + 1) * w.stocks
	w.fields, w.values = maps.Clone(w.fields), w.values[:min(cells, len(w.values))]
	for f, values := range w.fields {
		w.fields[f] = values[:cells]
	}
	return w
}

// adviseDaily issues a list on each of the first days, from what was known by then.
func (w world) adviseDaily(t require.TestingT, o backtest.Options, days int) (advice []backtest.Advice, issued []backtest.Issued) {
	for day := range days {
		x, s := w.until(day).build(t)
		today, _, err := backtest.Advise(x, s, o, issued, date(day+w.trade.Lag()), true)
		require.NoError(t, err)
		advice, issued = append(advice, today), append(issued, today.Placed(date(day)))
	}
	return advice, issued
}

func TestListsIssuedDayByDayTradeAsTheBacktestDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, o := drawWild(t), drawOptions(t)
		o.Strategy, o.Delay = backtest.StrategyTopK, 0
		advice, issued := w.adviseDaily(t, o, days)
		report, held := w.run(t, o), w.ledger(t, o).held()
		for i, day := range report.Dates {
			next := int(day-date(0)) + 1 - w.trade.Lag() // the first list that knows of the day's trades
			if next == days {
				break
			}
			var tickers []string
			for _, order := range advice[next].Orders {
				if order.Action != backtest.Buy {
					tickers = append(tickers, order.Ticker)
				}
			}
			slices.Sort(tickers)
			require.Equal(t, held[i], strings.Join(tickers, " "), day)
			if w.trade == market.NextClose {
				require.InEpsilon(t, report.Portfolios[0].Net.Value[i]*o.Capital, advice[next].Worth, 1e-9)
			}
		}
		x, s := w.build(t)
		tracking, err := backtest.Track(x, &s, o, issued, market.Series{})
		require.NoError(t, err)
		require.Equal(t, report.Dates, tracking.Dates)
		require.Equal(t, report.Portfolios[0].Net.Value, tracking.Issued.Value)
		require.Equal(t, 1.0, *tracking.MeanOverlap)
	})
}

func TestAdviceIsInBoardLotsAndStartsFromWhatWasFilled(t *testing.T) {
	// A and B are bought. B then falls to the bottom, but is suspended on the day of its sale, so C cannot be bought.
	w := closes(3, []float64{10, 30, 7, 10, 25, 7, 12, nan, 7}, []float64{3, 2, 1, 3, 1, 2, 3, 1, 2})
	w.trade = market.NextClose
	o := free(topK(2, 1))
	o.Lots, o.Capital = true, 100_000
	advice, _ := w.adviseDaily(t, o, 3)
	type order struct {
		action, ticker string
		shares, target float64
	}
	orders := func(day int) (list []order) {
		for _, o := range advice[day].Orders {
			list = append(list, order{o.Action, o.Ticker, o.Shares, float64(int(o.Target*1e4+0.5)) / 1e4})
		}
		return list
	}
	assert.Equal(t, []order{{"buy", a, 5000, 0.5}, {"buy", b, 1600, 0.48}}, orders(0))
	assert.Equal(t, []order{{"sell", b, 2000, 0}, {"buy", c, 7100, 0.497}, {"hold", a, 5000, 0.5}}, orders(1))
	assert.Equal(t, []order{{"sell", b, 2000, 0}, {"buy", c, 7100, 0.4518}, {"hold", a, 5000, 0.5455}}, orders(2))
	assert.Contains(t, advice[1].Orders[1].Reason, "only if a sale goes through")
	assert.True(t, advice[2].Orders[0].Idle)
	require.Len(t, advice[2].Missed, 2)
	assert.Equal(t, []string{b, "suspended", c, "no room"}, []string{advice[2].Missed[0].Ticker, advice[2].Missed[0].Reason, advice[2].Missed[1].Ticker, advice[2].Missed[1].Reason})
}

func TestTrackingMeasuresTheGapThatOtherOrdersOpen(t *testing.T) {
	// The lists bought A and C, and the backtest buys A and B. Only B moves.
	w := closes(3, []float64{10, 10, 10, 10, 10.4, 10, 10, 10.4, 10}, slices.Repeat([]float64{3, 2, 1}, 3))
	x, s := w.build(t)
	tracking, err := backtest.Track(x, &s, free(topK(2, 1)), []backtest.Issued{{Date: date(0), Buy: []string{a, c}}}, market.Series{})
	require.NoError(t, err)
	assert.InDeltaSlice(t, []float64{1, 1, 1}, tracking.Issued.Value, 1e-12)
	assert.InDeltaSlice(t, []float64{1, 1.02, 1.02}, tracking.Backtest.Value, 1e-12)
	assert.Equal(t, []float64{0.5, 0.5, 0.5}, tracking.Overlap)
	assert.InDelta(t, 0.22450, *tracking.TrackingError, 1e-5) // 0.02 / √2 × √252
}
