package main

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/internal/hub/weights"
	"tidings/plugins/internal/layers"
	"tidings/plugins/internal/reports/reporttest"
	"tidings/plugins/internal/tone/tonetest"
	"tidings/plugins/internal/torch"
	"tidings/plugins/sdk"
)

func TestContract(t *testing.T) {
	reporttest.Contract(t, &plugin{}, tonetest.Params{"width": 16, "hidden": 16, "batch_size": 64, "epochs": 20, "learning_rate": 0.02})
}

func TestAGRUOfOneUnitFollowsItsFormula(t *testing.T) {
	array := func(values []float32, shape ...int) weights.Array { return weights.Array{Shape: shape, Values: values} }
	m := model{architecture{Words: []string{"a", "b"}, Scale: 2}, weights.Set{
		layers.EmbeddingName: array([]float32{1, -2}, 2, 1),
		"gru.input.weight":   array([]float32{0.5, -1, 2}, 3, 1), "gru.input.bias": array([]float32{0, 0.5, 0}, 3),
		"gru.state.weight": array([]float32{1, 2, -3}, 3, 1), "gru.state.bias": array([]float32{0, 0, 1}, 3),
		"output.weight": array([]float32{3}, 1, 1), "output.bias": array([]float32{-1}, 1),
	}}
	m.Width, m.Hidden = 1, 1
	sigmoid := func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
	score := func(inputs ...float64) float64 {
		h := 0.0
		for _, x := range inputs {
			reset, update := sigmoid(0.5*x+h), sigmoid(-x+0.5+2*h)
			h = (1-update)*math.Tanh(2*x+reset*(1-3*h)) + update*h
		}
		return 2 * (3*h - 1)
	}
	device, err := torch.Choose(sdk.DeviceAuto)
	require.NoError(t, err)
	device.BFloat16 = false
	values, err := m.values(t.Context(), device, [][]int32{{0, 1, 0}, {1}, {}, {1, 0}})
	require.NoError(t, err)
	assert.InDeltaSlice(t, []float64{score(1, -2, 1), score(-2), score(), score(-2, 1)}, values, 1e-5)
}
