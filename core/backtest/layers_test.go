package backtest_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tidings/core/backtest"
	"tidings/core/market"
)

// trade layers two stocks, whose closes and factor values are given day by day, at the next close.
func trade(t *testing.T, closes, values []float64, cost float64, hold int) backtest.Layered {
	t.Helper()
	prices := &market.Prices{Tickers: []string{"A", "B"}}
	for day := range len(closes) / 2 {
		prices.Dates = append(prices.Dates, market.Date(day))
	}
	prices.Fields[market.Close] = market.Panel{Dates: prices.Dates, Tickers: prices.Tickers, Values: closes}
	execution, err := prices.Execute(market.NextClose)
	require.NoError(t, err)
	panel := market.NewPanel(prices.Dates, prices.Tickers)
	copy(panel.Values, values)
	return backtest.Layers(panel, 0, len(values)/2, execution.Tradable, execution, backtest.LayerOptions{Layers: 2, Hold: hold, MinStocks: 2, Cost: cost})
}

func TestALayerBuysAtTheNextCloseAndPaysOnBothSides(t *testing.T) {
	result := trade(t, []float64{1, 99, 10, 10, 11, 8, 11, 12}, []float64{2, 1, 1, 2}, 0.01, 1)
	bought := 1 / 1.01
	switched := bought * 1.1 * 0.99 / 1.01
	assert.Equal(t, []market.Date{1, 2, 3}, result.Dates)
	assert.InDeltaSlice(t, []float64{bought, switched, switched * 1.5}, result.Layers[1].Value, 1e-12)
	assert.InDeltaSlice(t, []float64{1, 0.95, 0.95 * 1.25}, result.Benchmark.Value, 1e-12)
	assert.InDelta(t, 0.99, result.Layers[1].Turnover, 0.001)
}

func TestTranchesTakeTurnsAndTheirHoldingsDriftBetween(t *testing.T) {
	// A leads on the first day and B on the next two. One half moves to B on the second day, the other on the third.
	result := trade(t, []float64{1, 1, 10, 10, 20, 10, 40, 10, 40, 30, 99, 30, 1, 1}, []float64{2, 1, 1, 2, 1, 2}, 0, 2)
	assert.InDeltaSlice(t, []float64{1, 2, 1 + 2, 3 + 6, 9}, result.Layers[1].Value, 1e-12)
	assert.InDeltaSlice(t, []float64{1, 1.5, (0.75 + 0.375) + (1 + 0.25)}, result.Benchmark.Value[:3], 1e-12)
}

func TestWithoutPriceMovesOrCostsMoneyIsConserved(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const days, stocks = 30, 6
		prices := &market.Prices{Tickers: make([]string, stocks)}
		for day := range market.Date(days) {
			prices.Dates = append(prices.Dates, day)
		}
		closes, values := market.NewPanel(prices.Dates, prices.Tickers), market.NewPanel(prices.Dates, prices.Tickers)
		for i := range closes.Values {
			if rank := rapid.IntRange(0, 4).Draw(t, "rank, or 0 if suspended"); rank > 0 {
				closes.Values[i], values.Values[i] = float64(3+i%stocks), float64(rank)
			}
		}
		prices.Fields[market.Close] = closes
		execution, err := prices.Execute(market.SameClose)
		require.NoError(t, err)
		options := backtest.LayerOptions{Layers: 3, Hold: rapid.IntRange(1, 25).Draw(t, "hold"), MinStocks: 3}
		result := backtest.Layers(values, 0, days, execution.Tradable, execution, options)
		for _, curve := range append(result.Layers, result.Benchmark) {
			for _, v := range curve.Value {
				require.InDelta(t, 1, v, 1e-12)
			}
		}
	})
}

func TestASuspendedHoldingCannotBeSoldAndTakesItsLossOnResuming(t *testing.T) {
	nan := math.NaN()
	prices := &market.Prices{Dates: []market.Date{0, 1, 2}, Tickers: []string{"A", "B", "C"}}
	prices.Fields[market.Close] = market.Panel{Dates: prices.Dates, Tickers: prices.Tickers, Values: []float64{10, 10, 10, nan, 10, 10, 5, 10, 20}}
	execution, err := prices.Execute(market.SameClose)
	require.NoError(t, err)
	values := market.Panel{Dates: prices.Dates, Tickers: prices.Tickers, Values: []float64{2, 1, nan, nan, 1, 2, nan, nan, nan}}
	result := backtest.Layers(values, 0, 2, execution.Tradable, execution, backtest.LayerOptions{Layers: 2, Hold: 1, MinStocks: 2})
	assert.Equal(t, []float64{1, 1, 0.5}, result.Layers[1].Value)
	assert.Equal(t, 1, result.Stuck)
}

func TestAConstantFactorHasNoLayers(t *testing.T) {
	assert.Empty(t, trade(t, []float64{1, 1, 2, 3, 4, 5}, []float64{7, 7, 7, 7}, 0, 1).Dates)
}

func TestTheStartingCapitalIsAPeakAndReturnsCompound(t *testing.T) {
	assert.InDelta(t, -0.1, backtest.Curve{Value: []float64{0.9, 0.945, 0.9639}}.MaxDrawdown(), 1e-12)
	halfYear := make([]float64, 127)
	halfYear[126] = 1.1
	assert.True(t, math.IsNaN(backtest.Curve{Value: halfYear[100:]}.AnnualReturn()), "a few weeks are not annualised")
	assert.InDelta(t, 0.21, backtest.Curve{Value: halfYear}.AnnualReturn(), 1e-12)
}

func TestAFactorThatIsNotDailyIsTradedOnEachOfItsDates(t *testing.T) {
	nan := math.NaN()
	result := trade(t, []float64{1, 1, 10, 10, 10, 10, 20, 10, 20, 30}, []float64{2, 1, nan, nan, 1, 2}, 0, 20)
	assert.InDeltaSlice(t, []float64{1, 1, 2, 6}, result.Layers[1].Value, 1e-12)
}
