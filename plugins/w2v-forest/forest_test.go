package main

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/internal/meanvec"
	"tidings/plugins/internal/meanvec/meanvectest"
	"tidings/plugins/sdk"
)

func TestContract(t *testing.T) { meanvectest.Contract(t, newPlugin()) }

func TestALeafHoldsItsClassesShares(t *testing.T) {
	var set meanvec.Set
	for i := range 4000 { // at 0 the classes are 3:1:0, and at 1 they are 0:1:1
		side := i % 2
		set.Rows, set.Classes = append(set.Rows, []float32{float32(side)}), append(set.Classes, [][]int{{0, 0, 0, 1}, {1, 1, 2, 2}}[side][i/2%4])
	}
	job := sdk.FitJob{Job: sdk.Job{Params: []byte(`{"trees":50,"depth":3,"min_leaf":1}`), Report: func(sdk.Progress) {}}, Classes: make([]sdk.Class, 3)}
	f, _, err := grow(t.Context(), job, set, set)
	require.NoError(t, err)
	shares := f.Probabilities([][]float32{{0}, {1}})
	assert.InDeltaSlice(t, []float64{0.75, 0.25, 0, 0, 0.5, 0.5}, slices.Concat(shares...), 0.01)
}

func TestAStumpTakesTheCutOfLowestGiniImpurity(t *testing.T) {
	// Cutting 000|10111 leaves an impurity of 5·8/25 = 1.6; 00|010111 leaves 2.7, and 00010|111 leaves 1.6 too but comes later.
	rows := [][]float32{{1}, {2}, {3}, {4}, {5}, {6}, {7}, {8}}
	g := grower{params: params{Depth: 1, MinLeaf: 1}, columns: binned(rows), classOf: []int{0, 0, 0, 1, 0, 1, 1, 1}, classes: 2, random: rand.New(rand.NewPCG(1, 1))}
	stump := g.on([]int32{0, 1, 2, 3, 4, 5, 6, 7})
	assert.Equal(t, []float32{1, 0}, stump.Shares[stump.leafOf([]float32{3}):][:2])
	assert.Equal(t, []float32{0.2, 0.8}, stump.Shares[stump.leafOf([]float32{4}):][:2])

	g.MinLeaf = 4
	stump = g.on([]int32{0, 1, 2, 3, 4, 5, 6, 7})
	assert.Equal(t, []float32{0.75, 0.25}, stump.Shares[stump.leafOf([]float32{4}):][:2])
}
