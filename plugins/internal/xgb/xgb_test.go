package xgb_test

import (
	"context"
	"encoding/json"
	"maps"
	"math"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"

	"tidings/plugins/internal/xgb"
)

// reference is written by bench/rpst/reference.py.
type reference struct {
	Training, Held  xgb.Matrix
	Trees, Patience int
	Cases           []referenceCase
}

type referenceCase struct {
	Params          map[string]string
	Labels, Margins []float32
	Grown, Kept     int
	Contributions   [][]float32
	Gains           []float64
}

func load(t *testing.T) (r reference) {
	content, err := os.ReadFile("testdata/reference.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(content, &r))
	require.Len(t, r.Cases, 2)
	return r
}

func (r reference) train(ctx context.Context, c referenceCase, overrides map[string]string, report func(int, xgb.Loss)) (xgb.Fit, error) {
	rows, params := len(r.Training.Starts)-1, maps.Clone(c.Params)
	maps.Copy(params, overrides)
	return xgb.Train(ctx,
		func() (xgb.Matrix, []float32) { return r.Training, c.Labels[:rows] },
		func() (xgb.Matrix, []float32) { return r.Held, c.Labels[rows:] },
		xgb.Options{Params: params, Trees: r.Trees, Patience: r.Patience, Report: report})
}

func ignore(int, xgb.Loss) {}

func TestPredictionsContributionsAndGainsMatchPython(t *testing.T) {
	r := load(t)
	for _, c := range r.Cases {
		fit, err := r.train(t.Context(), c, nil, ignore)
		require.NoError(t, err)
		require.Less(t, c.Grown, r.Trees, "the case must stop early")
		assert.Equal(t, []int{c.Grown, c.Kept}, []int{len(fit.Losses), fit.Trees})
		assert.InDeltaSlice(t, c.Gains, fit.Gains, 1e-6)

		margins, err := fit.Model.Margins(r.Held)
		require.NoError(t, err)
		assert.InDeltaSlice(t, c.Margins, margins, 1e-6)
		largest := 0.0
		for i := range margins {
			largest = max(largest, math.Abs(float64(margins[i]-c.Margins[i])))
		}
		t.Logf("%s: largest difference %g", c.Params["objective"], largest)

		contributions, err := fit.Model.Contributions(r.Held)
		require.NoError(t, err)
		for i, want := range c.Contributions {
			assert.InDeltaSlice(t, want, contributions[i], 1e-6)
		}
	}
}

// A GPU draws other subsamples, so both sides take every row.
func TestAGPUGrowsMuchTheSameTrees(t *testing.T) {
	if !xgb.HasCUDA() {
		t.Skip("XGBoost sees no GPU")
	}
	r := load(t)
	var margins [2][]float64
	for i, device := range []string{"cpu", "cuda"} {
		fit, err := r.train(t.Context(), r.Cases[0], map[string]string{"device": device, "subsample": "1"}, ignore)
		require.NoError(t, err)
		require.True(t, fit.Model.IsSound(r.Held.Width), "a run would refuse the trees grown on the %s", device)
		narrow, err := fit.Model.Margins(r.Held)
		require.NoError(t, err)
		for _, margin := range narrow {
			margins[i] = append(margins[i], float64(margin))
		}
	}
	correlation := stat.Correlation(margins[0], margins[1], nil)
	t.Logf("correlation %.6f", correlation)
	assert.Greater(t, correlation, 0.99)
}

func TestRowsWithoutAnyElementArePredicted(t *testing.T) {
	r := load(t)
	fit, err := r.train(t.Context(), r.Cases[0], nil, ignore)
	require.NoError(t, err)
	margins, err := fit.Model.Margins(xgb.Matrix{Width: r.Held.Width, Starts: []uint64{0, 0, 0}})
	require.NoError(t, err)
	require.Len(t, margins, 2)
	assert.Equal(t, margins[0], margins[1])
}

func TestFailuresAndCancellationComeBackAsErrors(t *testing.T) {
	r := load(t)
	_, err := r.train(t.Context(), r.Cases[0], map[string]string{"objective": "binary:logistic"}, ignore)
	require.ErrorContains(t, err, "XGBoost: ")
	assert.NotContains(t, err.Error(), "Stack trace")

	_, err = xgb.Model(`{"learner":{}}`).Margins(r.Held)
	assert.ErrorContains(t, err, "XGBoost: ")

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	grown := 0
	_, err = r.train(ctx, r.Cases[0], nil, func(trees int, _ xgb.Loss) {
		if grown = trees; trees == 3 {
			cancel()
		}
	})
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, 3, grown)
}
