package backtest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/backtest"
	"tidings/core/market"
	"tidings/core/tally"
)

func nextClose(w world) world {
	w.trade = market.NextClose
	return w
}

func TestALayerBuysAtTheNextCloseAndPaysOnBothSides(t *testing.T) {
	result := nextClose(closes(2, []float64{1, 99, 10, 10, 11, 8, 11, 12}, []float64{2, 1, 1, 2})).
		layers(t, backtest.Options{Layers: 2, Hold: 1, Cost: new(0.01), NoLimits: true})
	bought := 1 / 1.01
	switched := bought * 1.1 * 0.99 / 1.01
	assert.Equal(t, []market.Date{date(1), date(2), date(3)}, result.Dates)
	assert.InDeltaSlice(t, []float64{bought, switched, switched * 1.5}, result.Layers[1].Value, 1e-12)
	assert.InDeltaSlice(t, []float64{1, 0.95, 0.95 * 1.25}, result.Benchmark.Value, 1e-12)
	assert.InDelta(t, (1+0.99/1.01)/2, *result.Layers[1].Performance.Turnover, 1e-12)
	assert.InDelta(t, switched*1.5-0.95*1.25, *result.Layers[1].Performance.TotalExcess, 1e-12)
}

func TestTranchesTakeTurnsAndTheirHoldingsDriftBetween(t *testing.T) {
	// A leads on the first day and B on the next two. One half moves to B on the second day, the other on the third.
	result := nextClose(closes(2, []float64{1, 1, 10, 10, 20, 10, 40, 10, 40, 30, 99, 30, 1, 1}, []float64{2, 1, 1, 2, 1, 2})).layers(t, free(halves(2)))
	assert.InDeltaSlice(t, []float64{1, 2, 1 + 2, 3 + 6, 9}, result.Layers[1].Value, 1e-12)
	assert.InDeltaSlice(t, []float64{1, 1.5, (0.75 + 0.375) + (1 + 0.25)}, result.Benchmark.Value[:3], 1e-12)
}

func TestAFactorThatIsNotDailyIsTradedOnEachOfItsDates(t *testing.T) {
	w := nextClose(closes(2, []float64{1, 1, 10, 10, 10, 10, 20, 10, 20, 30}, []float64{2, 1, nan, nan, 1, 2}))
	for _, w.periodic = range [][]bool{nil, {true, false, true, false, false}} {
		assert.InDeltaSlice(t, []float64{1, 1, 2, 6}, w.layers(t, free(halves(20))).Layers[1].Value, 1e-12)
	}
}

func TestTiedStocksShareTheLayersThatTheySpan(t *testing.T) {
	// Of -1, eight zeros and +1, the lowest of five layers holds half in the -1 and a sixteenth in each zero.
	w := closes(10, append(flat(10), 20, 26, 10, 10, 10, 10, 10, 10, 10, 10), []float64{-1, 0, 0, 0, 0, 0, 0, 0, 0, 1})
	layers := w.layers(t, free(backtest.Options{Hold: 1})).Layers
	assert.InDelta(t, 1+1.0/2+1.6/16, layers[0].Value[1], 1e-12)
	assert.InDelta(t, 1+1.6/8, layers[2].Value[1], 1e-12)
}

func TestLayersAreCutAmongTheStocksThatTrade(t *testing.T) {
	// The second and the highest of six are suspended, so the halves are the first and third, and the fourth and fifth.
	result := closes(6, []float64{10, nan, 10, 10, 10, nan, 11, 99, 12, 13, 14, 99}, []float64{1, 2, 3, 4, 5, 6}).layers(t, free(halves(1)))
	assert.InDelta(t, 1.15, result.Layers[0].Value[1], 1e-12)
	assert.InDelta(t, 1.35, result.Layers[1].Value[1], 1e-12)
	assert.InDelta(t, 1.25, result.Benchmark.Value[1], 1e-12)
	assert.Empty(t, result.Blocked)
}

func TestTheBenchmarkHoldsTheEligibleStocksWithoutLimits(t *testing.T) {
	w := closes(3, []float64{10, 10, 10, 11, 10, 10, 12, 10, 30}, []float64{nan, nan, nan, 2, 1, nan})
	x, s := w.build(t)
	s.Eligible = func(_, stock int) bool { return stock < 2 }
	result, err := backtest.Layers(x, s, halves(1))
	require.NoError(t, err)
	assert.InDeltaSlice(t, []float64{1, (12.0/11 + 1) / 2}, result.Benchmark.Value, 1e-12)
	assert.Equal(t, []float64{1, 1}, result.Layers[1].Value, "the layer could not buy at limit-up")
	assert.Equal(t, tally.Counts{{Reason: "limit-up", Count: 1}}, result.Blocked)
	assert.True(t, result.Approximate)
}

func TestValueWeightsUseTheMarketValueOfTheDayBefore(t *testing.T) {
	w := nextClose(closes(4, append(flat(8), 10, 10, 20, 10), []float64{1, 2, 3, 4}))
	w.fields[market.TotalCap] = []float64{nan, 1, 3, 1, nan, 1, 1, 9, nan, 1, 1, 1}
	o := free(halves(1))
	o.Weights = backtest.ValueWeights
	result := w.layers(t, o)
	assert.InDelta(t, 1.75, result.Layers[1].Value[1], 1e-12)
	assert.Equal(t, tally.Counts{{Reason: "no market value", Count: 1}}, result.Blocked)
}

func TestTopMinusBottomPaysTheCostsOfBothLayers(t *testing.T) {
	report := closes(2, []float64{10, 10, 10.5, 9.8}, []float64{2, 1}).run(t, backtest.Options{Layers: 2, Hold: 1, Cost: new(0.01)})
	spread, paid := report.Portfolios[2], 1-1/1.01
	assert.True(t, spread.Hypothetical)
	assert.InDeltaSlice(t, []float64{1, 1.07}, spread.Gross.Value, 1e-12)
	assert.InDeltaSlice(t, []float64{1 - 2*paid, (1 - 2*paid) * 1.07}, spread.Net.Value, 1e-12)
}
