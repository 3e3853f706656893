package backtest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/backtest"
	"tidings/core/market"
)

func TestABacktestWithinASpanStartsAfreshAndWaitsInCashForASignal(t *testing.T) {
	prices := []float64{10, 10, 20, 10, 22, 10, 33, 10, 66, 10, 99, 10} // the first stock leads throughout
	within := func(trade market.Trade, values ...float64) backtest.Report {
		w := closes(2, prices, values)
		w.trade = trade
		x, s := w.build(t)
		r, err := backtest.RunWithin(x, s, free(topK(1, 1)), market.Series{}, date(1), date(4))
		require.NoError(t, err)
		assert.Equal(t, []market.Date{date(1), date(2), date(3), date(4)}, r.Dates)
		return r
	}
	for _, trade := range []market.Trade{market.SameClose, market.NextClose} {
		daily := within(trade, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1)
		assert.InDeltaSlice(t, []float64{1, 1.1, 1.65, 3.3}, daily.Portfolios[0].Net.Value, 1e-12)
	}
	late := within(market.SameClose, 2, 1, nan, nan, nan, nan, 2, 1, 2, 1, 2, 1)
	assert.InDeltaSlice(t, []float64{1, 1, 1, 2}, late.Portfolios[0].Net.Value, 1e-12)
	assert.Contains(t, late.Warnings, "Nothing could be bought before 2021-01-07, so the money waited in cash from 2021-01-05.")
}
