package factor_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tidings/core/factor"
)

func layerWeights(values []float64, layers int) [][]float64 {
	weights := make([][]float64, layers)
	for k := range weights {
		weights[k] = make([]float64, len(values))
	}
	for slice := range factor.Layers(values, new(factor.Sorter).Order(nil, values), layers) {
		for _, stock := range slice.Stocks {
			weights[slice.Layer][stock] += slice.Weight
		}
	}
	return weights
}

func TestTiedStocksShareTheLayersTheySpan(t *testing.T) {
	weights := layerWeights([]float64{-1, 0, 0, 0, 0, 0, 0, 0, 0, 1}, 5)
	const edge, inner = 1.0 / 16, 1.0 / 8
	assert.Equal(t, []float64{0.5, edge, edge, edge, edge, edge, edge, edge, edge, 0}, weights[0])
	assert.Equal(t, []float64{0, inner, inner, inner, inner, inner, inner, inner, inner, 0}, weights[2])
	assert.Equal(t, []float64{0, edge, edge, edge, edge, edge, edge, edge, edge, 0.5}, weights[4])
}

func TestATiesWeightIsTheMeanOverAllWaysToBreakIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		layers := rapid.IntRange(1, 10).Draw(t, "layers")
		values := rapid.SliceOfN(rapid.SampledFrom([]float64{-1, 0, 0, 1, 2, 3, 4, 5}), layers, 40).Draw(t, "values")
		sorted, last := slices.Sorted(slices.Values(values)), len(values)-1
		for k, weights := range layerWeights(values, layers) {
			var places []float64 // those above quantile k and up to quantile k+1
			for i, v := range sorted {
				if (k == 0 || i*layers > k*last) && i*layers <= (k+1)*last {
					places = append(places, v)
				}
			}
			count := func(list []float64, v float64) float64 {
				return float64(len(slices.DeleteFunc(slices.Clone(list), func(other float64) bool { return other != v })))
			}
			for stock, v := range values {
				require.InDelta(t, count(places, v)/count(values, v)/float64(len(places)), weights[stock], 1e-12)
			}
		}
	})
}
