package study

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheChoosingPortfolioWeighsByRankAndInvestsByBreadth(t *testing.T) {
	none := math.NaN()
	// The ranks 4, 1, 2.5 and 2.5 put 4% in the first stock, against the second.
	assert.InDelta(t, 0.04*(0.03+0.01), longShort([]float64{9, 1, 5, 5, 7, none}, []float64{0.03, -0.01, 0.5, -0.2, none, 1}), 1e-15)
	assert.InDelta(t, 0.02+0.01, longShort(slices.Repeat([]float64{2, 1}, 150), slices.Repeat([]float64{0.02, -0.01}, 150)), 1e-15)
	assert.True(t, math.IsNaN(longShort([]float64{3, 3}, []float64{0.1, 0.2})))
}
