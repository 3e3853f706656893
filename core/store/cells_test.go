package store

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestEveryBitOfACellComesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		most, places := int64(1)<<rapid.IntRange(0, 60).Draw(t, "bits"), rapid.IntRange(0, 11).Draw(t, "places")
		decimal := rapid.Map(rapid.Int64Range(0, most), func(whole int64) float64 { return float64(whole) / math.Pow10(places) })
		cells := rapid.SliceOfN(rapid.OneOf(decimal, rapid.Just(math.NaN())), 1, 40).Draw(t, "cells")
		cells = append(cells, rapid.SliceOfN(rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{math.Copysign(0, -1), math.Inf(1)})), 0, 1).Draw(t, "odd")...)
		stored, err := openCells(encodeCells(cells), len(cells))
		require.NoError(t, err)
		for i, want := range cells {
			got := []float64{math.NaN()}
			stored.overlay(got, i, []int{0})
			require.Equal(t, math.Float64bits(want), math.Float64bits(got[0]))
		}
	})
}

func TestPricesTakeTheBytesOfTheirDigitsAndACutChunkIsRefused(t *testing.T) {
	chunk := encodeCells(slices.Repeat([]float64{2033, 32.45, math.NaN()}, 100))
	assert.Equal(t, []byte{3, 2, 0x25, 0x1a, 0x03, 0xae, 0x0c, 0, 0, 0, 0}, chunk[:11], "203,301 and 3,246")
	assert.Len(t, chunk, 2+3*300+7)
	_, err := openCells(chunk[:len(chunk)-1], 300)
	assert.ErrorContains(t, err, "damaged")
}
