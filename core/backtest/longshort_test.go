package backtest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"tidings/core/backtest"
	"tidings/core/market"
	"tidings/core/tally"
)

func TestLongShortGivesEachStockOneShareIn2KAndKeepsTheRestInCash(t *testing.T) {
	// Two of three positive stocks are bought, the only negative one is sold short, and zero is neither.
	report := closes(5, append(flat(5), 12, 11, 50, 50, 6), []float64{3, 2, 1, 0, -1}).run(t, free(longShort(2)))
	for i, gain := range []float64{(0.2 + 0.1 + 0.4) / 4, (0.2 + 0.1) / 4, 0.4 / 4} {
		assert.InDeltaSlice(t, []float64{1, 1 + gain}, report.Portfolios[i].Net.Value, 1e-12)
		assert.Equal(t, i != 1, report.Portfolios[i].Hypothetical)
	}
	assert.Contains(t, report.Warnings[0], "short leg is hypothetical")
}

func TestLongShortWeighsEachLegByMarketValue(t *testing.T) {
	w := nextClose(closes(4, append(flat(8), 12, 10, 10, 9), []float64{2, 1, -1, -2}))
	w.fields[market.TotalCap] = append([]float64{3, 1, 40, 10}, flat(8)...)
	o := free(longShort(2))
	o.Weights = backtest.ValueWeights
	assert.InDelta(t, 1+0.5*0.75*0.2+0.5*0.2*0.1, w.run(t, o).Portfolios[0].Net.Value[1], 1e-12)
}

func TestADayWithoutScoresGoesToCashOnlyIfItIsARebalancingDate(t *testing.T) {
	w := closes(2, flat(6), []float64{1, -1, nan, nan, 1, -1})
	assert.Equal(t, []string{both(a, b), "", both(a, b)}, w.ledger(t, free(longShort(1))).held())
	w.periodic = []bool{true, false, true}
	assert.Equal(t, []string{both(a, b), both(a, b), both(a, b)}, w.ledger(t, free(longShort(1))).held())
}

func TestShortSalesAreBlockedAtLimitDownAndCoversAtLimitUp(t *testing.T) {
	w := closes(2, []float64{10, 10, 11, 9}, []float64{-1, nan, nan, -1})
	report := w.run(t, longShort(1))
	assert.Equal(t, tally.Counts{{Reason: "limit-up", Count: 1}, {Reason: "limit-down", Count: 1}}, report.Portfolios[0].Blocked)
	assert.Equal(t, []string{a, a}, w.ledger(t, longShort(1)).held())
	assert.Contains(t, both(report.Warnings...), "Long leg is always empty")
}

func TestAShortThatLosesEverythingEndsAtZero(t *testing.T) {
	report := closes(1, []float64{10, 40, 5, 5}, []float64{-1, -1, -1, -1}).run(t, free(longShort(1)))
	assert.Equal(t, []float64{1, 0, 0, 0}, report.Portfolios[0].Net.Value)
	assert.Contains(t, both(report.Warnings...), "Long-short lost all its capital")
	requireNoNaN(t, report)
}
