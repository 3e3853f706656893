package spectrum_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"tidings/plugins/internal/spectrum"
)

// diagonal has the given eigenvalues, and counts its products.
func diagonal(values []float64, products *int) spectrum.Operator {
	return spectrum.Operator{Size: len(values), Times: func(v []float64) []float64 {
		*products++
		return floats.MulTo(make([]float64, len(v)), values, v)
	}}
}

// spiked returns five large eigenvalues, then a bulk from 2 down to 0.
func spiked() []float64 {
	return append([]float64{40, 9, 8.9, 4, 3}, floats.Span(make([]float64, 2000), 2, 0)...)
}

func TestLeadingPairsTakeFewProducts(t *testing.T) {
	products := 0
	leading, err := spectrum.Leading(t.Context(), diagonal(spiked(), &products), 5, 1e-10, 1)
	require.NoError(t, err)
	assert.InDeltaSlice(t, spiked()[:5], leading.Values, 1e-9)
	for k, vector := range leading.Vectors {
		assert.InDelta(t, 1, vector[k], 1e-12)
	}
	assert.Less(t, products, 50)
}

func TestAWholeSpectrumKeepsItsRepeatsAndZeros(t *testing.T) {
	for _, values := range [][]float64{{3, 3, 3, 1, 1, 0, 0}, {0, 0}, {5}} {
		leading, err := spectrum.Leading(t.Context(), diagonal(values, new(int)), len(values), 1e-10, 1)
		require.NoError(t, err)
		assert.InDeltaSlice(t, values, leading.Values, 1e-12)
	}
}

func TestTheRemainderSumsAFunctionOverTheOtherEigenvalues(t *testing.T) {
	a := diagonal(spiked(), new(int))
	leading, err := spectrum.Leading(t.Context(), a, 5, 1e-6, 1)
	require.NoError(t, err)
	rest, err := spectrum.Remainder(t.Context(), a, leading, 2)
	require.NoError(t, err)
	var want, got float64
	for _, value := range spiked()[5:] {
		want += 1 / (value - 3)
	}
	for i, node := range rest.Nodes {
		got += rest.Weights[i] / (node - 3)
	}
	assert.InEpsilon(t, want, got, 0.015)
}

func TestIterationStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := spectrum.Leading(ctx, diagonal(spiked(), new(int)), 5, 1e-6, 1)
	assert.ErrorIs(t, err, context.Canceled)
}
