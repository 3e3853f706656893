package backtest_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/backtest"
	"tidings/core/market"
	"tidings/core/tally"
)

func TestTheThreeCostsArePaidAndStampDutyIsTheSellersAtTheRateOfTheDay(t *testing.T) {
	w := closes(2, flat(6), []float64{2, 1, 1, 2, 2, 1})
	w.dates = []market.Date{market.NewDate(2023, 8, 24), market.NewDate(2023, 8, 25), market.NewDate(2023, 8, 28)}
	o := topK(1, 1)
	o.Capital = 1_001_300
	first := 1e6
	second := first * (1 - 0.0023) / 1.0013
	third := second * (1 - 0.0018) / 1.0013
	portfolio := w.run(t, o).Portfolios[0]
	assert.InDeltaSlice(t, []float64{first / o.Capital, second / o.Capital, third / o.Capital}, portfolio.Net.Value, 1e-12)
	assert.InDeltaSlice(t, []float64{1, 1, 1}, portfolio.Gross.Value, 1e-12)
	assert.InDelta(t, 0.001*first+0.0005*second, portfolio.Costs.StampDuty, 1e-6)
	assert.InDelta(t, 0.0003*(2*first+2*second+third), portfolio.Costs.Commission, 1e-6)
	assert.InDelta(t, 0.001*(2*first+2*second+third), portfolio.Costs.Slippage, 1e-6)

	w.market = market.US
	assert.Zero(t, w.run(t, o).Portfolios[0].Costs.StampDuty)
}

func TestLimitsBlockOnlyPurchasesAtLimitUpAndSalesAtLimitDown(t *testing.T) {
	o := topK(1, 1)
	o.Cost = new(0.0)
	held := func(closeA, closeB float64) []string {
		return closes(2, []float64{10, 10, closeA, closeB}, []float64{2, 1, 1, 2}).ledger(t, o).held()
	}
	assert.Equal(t, []string{a, b}, held(11, 9), "qlib would refuse both")
	assert.Equal(t, []string{a, a}, held(9, 10))
	assert.Equal(t, []string{a, ""}, held(10, 11))
	assert.Equal(t, []string{a, b}, held(9.04, 10.96), "qlib's 9.5% would refuse both")
}

func TestABlockedPurchaseLeavesItsMoneyInCash(t *testing.T) {
	o := halves(1)
	o.Cost = new(0.0)
	w := closes(4, append(flat(4), 10, 10, 10, 11, 10, 10, 10.5, 12), []float64{nan, nan, nan, nan, 1, 2, 3, 4})
	assert.InDeltaSlice(t, []float64{1, 0.5 + 0.5*1.05}, w.layers(t, o).Layers[1].Value, 1e-12)
}

func TestAtTheNextOpenTheOpenIsTested(t *testing.T) {
	held := func(opening, closing float64) []string {
		w := world{stocks: 1, trade: market.NextOpen, values: []float64{1}, fields: fields{market.Open: {10, opening}, market.Close: {10, closing}, market.PreClose: {10, 10}}}
		return w.ledger(t, topK(1, 1)).held()
	}
	assert.Equal(t, []string{a}, held(10.2, 11))
	assert.Equal(t, []string{""}, held(11, 10.2))
}

func TestASuspendedHoldingIsHeldAtItsLastPriceCountedAndShown(t *testing.T) {
	w := closes(3, []float64{10, 10, 10, nan, 10, 10, 5, 10, 20}, []float64{2, 1, nan, nan, 1, 2})
	high := w.run(t, free(halves(1))).Portfolios[1]
	assert.Equal(t, []float64{1, 1, 0.5}, high.Net.Value)
	assert.Equal(t, tally.Counts{{Reason: "suspended", Count: 1}}, high.Blocked)
	assert.Equal(t, tally.Counts{{Reason: "suspended", Count: 1}}, high.Idle)
	assert.Contains(t, w.ledger(t, free(halves(1))).holdings,
		backtest.Holding{Date: date(1), Portfolio: "Layer 2", Ticker: a, Shares: 1e6, Price: 10, Amount: 1e7, Weight: 1, Status: "suspended"})
}

func TestADelistedHoldingIsHeldAtItsLastPriceCountedAndShown(t *testing.T) {
	w := closes(2, []float64{10, 10, 9.5, 10, nan, 10, nan, 10}, []float64{2, 1, 2, 1, nan, 1, nan, 1})
	w.profiles = []market.Security{{Ticker: a, Listed: market.Always, Delisted: date(3)}}
	report := w.run(t, free(topK(1, 1)))
	assert.InDeltaSlice(t, []float64{1, 0.95, 0.95, 0.95}, report.Portfolios[0].Net.Value, 1e-12)
	assert.Equal(t, tally.Counts{{Reason: "suspended", Count: 1}, {Reason: "delisted", Count: 1}}, report.Portfolios[0].Idle)
	assert.Equal(t, "delisted", report.Holdings[0].Status)
	assert.Contains(t, both(report.Warnings...), "100% of Top1-Drop1 is in suspended or delisted stocks")
}

func TestASplitMakesNoReturnNoTradeAndNoLimit(t *testing.T) {
	for field, values := range (fields{market.AdjFactor: {1, 1, 2, 1, 2, 1}, market.AdjClose: {5, 10, 5, 10, 5, 10}, market.PreClose: {10, 10, 5, 10, 5, 10}}) {
		w := closes(2, []float64{10, 10, 5, 10, 5, 10}, []float64{2, 1, 2, 1})
		w.fields[field] = values
		o := backtest.Options{Layers: 2, Hold: 1, Cost: new(0.0), Lots: true}
		report := w.run(t, o)
		assert.Equal(t, []float64{1, 1, 1}, report.Portfolios[1].Net.Value, field)
		assert.Equal(t, 1, report.Portfolios[1].Trades, field)
		assert.Equal(t, []float64{2e6, 5}, []float64{report.Holdings[0].Shares, report.Holdings[0].Price}, field)

		w.values = []float64{2, 1, 1, 2}
		assert.Empty(t, w.layers(t, o).Blocked, field)
	}
}

func TestOrdersAreWholeLotsOfTheirBoard(t *testing.T) {
	w := closes(0, []float64{7, 70, 7, 30}, []float64{1, 1, 1, 1})
	w.tickers = []string{a, b, "688001.SH", "688002.SH"}
	o := free(topK(4, 1))
	o.Lots, o.Capital = true, 4*5_000
	e := w.ledger(t, o)
	require.Len(t, e.holdings, 2)
	assert.InDeltaSlice(t, []float64{700, 714, 20_000 - 7*1414}, []float64{e.holdings[0].Shares, e.holdings[1].Shares, e.holdings[0].Cash}, 1e-9)
	require.Len(t, e.blocked, 2, "71 shares are not 100, and 166 not the 200 of STAR")
	assert.Equal(t, "less than a lot", e.blocked[0].Reason)
}

func TestTranchesShareTheVolumeCapOfADay(t *testing.T) {
	w := closes(2, flat(4), []float64{2, 1})
	w.fields[market.Amount] = []float64{7000, 1e9, 1e9, 1e9}
	o := free(halves(2))
	o.Capital, o.VolumeShare = 1000, 0.1
	report := w.run(t, o)
	assert.InDeltaSlice(t, []float64{200, 500}, []float64{report.LatestTrades[0].Amount, report.LatestTrades[1].Amount}, 1e-9)
	require.Len(t, report.LatestBlocked, 1)
	assert.Equal(t, "volume cap", report.LatestBlocked[0].Reason)
	assert.InDelta(t, 300, report.LatestBlocked[0].Amount, 1e-9)
}

func TestUSVolumeCountsShares(t *testing.T) {
	w := world{stocks: 1, market: market.US, values: []float64{1}, fields: fields{market.Close: {10}, market.Volume: {500}}}
	o := topK(1, 1)
	o.VolumeShare = 0.1
	assert.InDelta(t, 50, w.ledger(t, o).trades[0].Shares, 1e-9)
}

func TestAVisitorsErrorEndsTheLedger(t *testing.T) {
	x, s := closes(2, flat(6), []float64{2, 1, 1, 2, 2, 1}).build(t)
	full, calls := errors.New("the disk is full"), 0
	err := backtest.Ledger(x, s, halves(2), backtest.LedgerVisitor{Trade: func(backtest.Trade) error {
		calls++
		return full
	}})
	assert.ErrorIs(t, err, full)
	assert.Equal(t, 1, calls)
}
