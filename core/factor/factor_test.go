package factor_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"tidings/core/factor"
	"tidings/core/market"
)

func closes(values []float64, days ...market.Date) market.Panel {
	return market.Panel{Dates: days, Tickers: []string{"A"}, Values: values}
}

func TestScoresDecayByCalendarDayAndThenGoMissing(t *testing.T) {
	nan := math.NaN()
	prices := closes([]float64{1, 1, 1, 1, 1, 1}, 0, 1, 4, 30, 31, 34)
	events := []factor.Event{{Row: 1, Day: 1, Score: 1}, {Row: 1, Day: 1, Score: 1}, {Row: 2, Day: 4, Score: -1}}
	assert.InDeltaSlice(t, []float64{nan, 2, 2*27.0/30 - 1, 2.0/30 - 4.0/30, -3.0 / 30, nan}, factor.DecayedSum(events, prices, 30).Values, 1e-15)
	assert.InDeltaSlice(t, []float64{nan, 1, 1.0 / 3, 1.0 / 3, -1, nan}, factor.Mean(events, prices, 30).Values, 1e-15)
}

func TestLabelsThatCancelGiveExactlyZero(t *testing.T) {
	events := []factor.Event{{Day: 1, Score: 1}, {Day: 2, Score: 1}, {Day: 3, Score: -1}}
	assert.Equal(t, []float64{0}, factor.DecayedSum(events, closes([]float64{1}, 30), 30).Values) // 1/30 + 2/30 - 3/30
}

func TestAStockHasNoValueBeforeItsFirstPrice(t *testing.T) {
	nan := math.NaN()
	got := factor.DecayedSum([]factor.Event{{Score: 1}}, closes([]float64{nan, 1, nan}, 0, 1, 2), 10)
	assert.InDeltaSlice(t, []float64{nan, 0.9, 0.8}, got.Values, 1e-15)
}

func TestClipStopsAtFiveMADsUnlessTheMADIsZero(t *testing.T) {
	values := []float64{1, 2, 3, 4, 100}
	factor.Clip(values)
	assert.Equal(t, []float64{1, 2, 3, 4, 8}, values)

	values = []float64{-1, 0, 0, 0, 1}
	factor.Clip(values)
	assert.Equal(t, []float64{-1, 0, 0, 0, 1}, values)
}

func TestResidualsAreOrthogonalToIndustryAndSize(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(2, 40).Draw(t, "n")
		number := rapid.Map(rapid.IntRange(-50, 50), func(i int) float64 { return float64(i) / 7 })
		values, sizes := rapid.SliceOfN(number, n, n).Draw(t, "values"), rapid.SliceOfN(number, n, n).Draw(t, "sizes")
		industries := rapid.SliceOfN(rapid.IntRange(0, 3), n, n).Draw(t, "industries")
		factor.Neutralise(values, industries, sizes)
		require.InDelta(t, 0, floats.Dot(values, sizes), 1e-8)
		sums := make([]float64, 4)
		for i, v := range values {
			sums[industries[i]] += v
		}
		require.InDeltaSlice(t, make([]float64, 4), sums, 1e-8)
	})
}

func TestAFactorThatIsOnlyIndustryNeutralisesToZeroNotToNoise(t *testing.T) {
	values := []float64{0.1, 0.1, 0.1, 0.7, 0.7, 0.7}
	factor.Neutralise(values, []int{0, 0, 0, 1, 1, 1}, []float64{1, 2, 4, 8, 16, 32})
	factor.Standardise(values)
	assert.Equal(t, make([]float64, 6), values)
}

func TestARankCountsTheValuesBelowAndHalfTheTies(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		choices := []float64{math.Inf(-1), -2.5, -1e-300, math.Copysign(0, -1), 0, 1, math.Nextafter(1, 2), 7, 1e300}
		values := rapid.SliceOfN(rapid.OneOf(rapid.SampledFrom(choices), rapid.Float64()), 0, 300).Draw(t, "values")
		for i, rank := range factor.Ranks(slices.Clone(values)) {
			below := floats.Count(func(v float64) bool { return v < values[i] }, values)
			equal := floats.Count(func(v float64) bool { return v == values[i] }, values)
			require.Equal(t, float64(below)+float64(equal+1)/2, rank)
		}
	})
}
