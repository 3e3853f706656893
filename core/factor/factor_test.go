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
	new(factor.Sorter).Clip(values)
	assert.Equal(t, []float64{1, 2, 3, 4, 8}, values)

	values = []float64{-1, 0, 0, 0, 1}
	new(factor.Sorter).Clip(values)
	assert.Equal(t, []float64{-1, 0, 0, 0, 1}, values)
}

func TestClipAgreesWithItsDefinition(t *testing.T) {
	middle := func(values []float64) float64 {
		sorted := slices.Sorted(slices.Values(values))
		return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
	}
	rapid.Check(t, func(t *rapid.T) {
		cube := rapid.Map(rapid.IntRange(-20, 20), func(i int) float64 { return float64(i * i * i) })
		values := rapid.SliceOfN(cube, 1, 200).Draw(t, "values")
		centre, deviations, want := middle(values), slices.Clone(values), slices.Clone(values)
		for i, v := range values {
			deviations[i] = math.Abs(v - centre)
		}
		for i, reach := 0, 5*middle(deviations); reach > 0 && i < len(want); i++ {
			want[i] = min(max(want[i], centre-reach), centre+reach)
		}
		new(factor.Sorter).Clip(values)
		require.Equal(t, want, values)
	})
}

func TestResidualsAreOrthogonalToEveryExposure(t *testing.T) {
	var e factor.Exposures // reused, as it is between dates
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(2, 40).Draw(t, "n")
		column := func(label string, low int) []float64 {
			return rapid.SliceOfN(rapid.Map(rapid.IntRange(low, 50), func(i int) float64 { return float64(i) / 7 }), n, n).Draw(t, label)
		}
		values, sizes, other, weights := column("values", -50), column("sizes", -50), column("other", -50), column("weights", 1)
		industries := rapid.SliceOfN(rapid.Int32Range(0, 3), n, n).Draw(t, "industries")
		e.Reset(industries, weights)
		e.Add(sizes)
		e.Add(other)
		rank := e.Rank()
		e.Add(floats.AddTo(make([]float64, n), sizes, other))
		require.Equal(t, rank, e.Rank(), "a sum of two columns is no third")
		e.Remove(values)
		floats.Mul(values, weights)
		sums := []float64{0, 0, 0, 0, floats.Dot(values, sizes), floats.Dot(values, other)}
		for i, v := range values {
			sums[industries[i]] += v
		}
		require.InDeltaSlice(t, make([]float64, 6), sums, 1e-8)
	})
}

func TestAFactorThatIsOnlyIndustryNeutralisesToZeroNotToNoise(t *testing.T) {
	values := []float64{0.1, 0.1, 0.1, 0.7, 0.7, 0.7}
	var e factor.Exposures
	e.Reset([]int32{0, 0, 0, 1, 1, 1}, []float64{1, 1, 1, 1, 1, 1})
	e.Add([]float64{1, 2, 4, 8, 16, 32})
	e.Remove(values)
	factor.Standardise(values)
	assert.Equal(t, make([]float64, 6), values)
}

func TestABlendAveragesTheStandardisedMembersThatAStockHas(t *testing.T) {
	nan := math.NaN()
	day := func(values ...float64) market.Panel {
		return market.Panel{Dates: []market.Date{0}, Tickers: make([]string, 5), Values: values}
	}
	rising, falling, constant := day(1, 2, 3, nan, nan), day(nan, 30, 20, 10, nan), day(0.1, 0.1, 0.1, nan, nan)
	assert.InDeltaSlice(t, []float64{-1, 0.25, 0.75, -1, nan}, factor.Blend([]market.Panel{rising, falling}, []float64{3, 1}).Values, 1e-15)
	assert.InDeltaSlice(t, []float64{-1, -0.5, 0.5, 1, nan}, factor.Blend([]market.Panel{rising, falling}, []float64{1, -1}).Values, 1e-15)
	assert.InDeltaSlice(t, []float64{-0.5, 0, 0.5, nan, nan}, factor.Blend([]market.Panel{rising, constant}, []float64{1, 1}).Values, 1e-15)
}

func TestNewsIsCountedForThirtyDaysAndNoNewsIsZero(t *testing.T) {
	nan := math.NaN()
	prices := &market.Prices{Dates: []market.Date{0, 1, 2, 31, 32}, Tickers: []string{"A", "B"}}
	prices.Fields[market.Close] = market.Panel{Dates: prices.Dates, Tickers: prices.Tickers, Values: slices.Repeat([]float64{1}, 10)}
	counts := factor.CountNews([]factor.Event{{Row: 1, Day: 1}, {Row: 2, Day: 2}}, prices)
	assert.InDeltaSlice(t, []float64{nan, nan, math.Ln2, 0, math.Log(3), 0, math.Ln2, 0, nan, nan}, counts.Values, 1e-15)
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
