package main

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/internal/meanvec/meanvectest"
)

func TestContract(t *testing.T) { meanvectest.Contract(t, newPlugin()) }

func TestDecisionValuesMatchScikitLearn(t *testing.T) {
	var r struct {
		Rows      [][]float32
		Classes   []int
		Landmarks int
		C         float64
		Decisions []float64
	}
	content, err := os.ReadFile("testdata/reference.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(content, &r))
	training := r.Rows[:len(r.Classes)]
	k, err := newKernel(training, training[:r.Landmarks])
	require.NoError(t, err)
	weights, err := newDesign(k, training).separate(t.Context(), r.Classes, 3, r.C, nil)
	require.NoError(t, err)
	assert.InDeltaSlice(t, r.Decisions, k.decisions(k.expand(r.Rows[len(training):]), weights).RawMatrix().Data, 1e-3)
}
