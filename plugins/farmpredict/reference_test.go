package main

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"tidings/plugins/internal/tone"
	"tidings/plugins/internal/tone/tonetest"
	"tidings/plugins/sdk"
)

// reference is written by bench/farmpredict/reference.py, which builds X and U in full.
type reference struct {
	Weighting, Form                              string
	Eigenvalues, Corrected, Correlations, Scores []float64
	Loadings                                     [][]float64
	Screened                                     []int
	Lambda                                       float64
	Path                                         []struct {
		Lambda       float64
		Coefficients []float64
	}
}

// steps fits a job, and returns what each step yields.
func steps(t *testing.T, plugin *farmPredict, job sdk.FitJob) (tone.Data, params, fitted) {
	p, err := sdk.Decode[params](job.Params)
	require.NoError(t, err)
	data, err := plugin.Prepare(t.Context(), &job, p.Weighting)
	require.NoError(t, err)
	f, err := fit(t.Context(), data, p, job.Seed, job.Report)
	require.NoError(t, err)
	return data, p, f
}

func TestEveryStepAgreesWithNumPyAndScikitLearn(t *testing.T) {
	const tolerance = 1e-6
	var references struct{ Fits []reference }
	corpus, heldOut, vocabulary := tonetest.Reference(t, &references)
	require.Len(t, references.Fits, 4)
	plugin := &farmPredict{}
	for _, want := range references.Fits {
		t.Run(want.Weighting+" "+want.Form, func(t *testing.T) {
			job := corpus.Job(t, plugin, tonetest.Params{"weighting": want.Weighting, "form": want.Form, "screen": len(want.Screened)})
			data, p, got := steps(t, plugin, job)
			require.Equal(t, vocabulary, data.Vocabulary)
			assert.InDeltaSlice(t, want.Eigenvalues, got.scree.values, tolerance)
			assert.InDeltaSlice(t, want.Corrected, got.scree.corrected, tolerance)

			require.Len(t, got.factors.loadings, len(want.Loadings))
			for k, loadings := range got.factors.loadings {
				sign := math.Copysign(1, floats.Dot(loadings, want.Loadings[k])) // which is arbitrary
				floats.Scale(sign, want.Loadings[k])
				assert.InDeltaSlice(t, want.Loadings[k], loadings, tolerance)
				for _, point := range want.Path {
					point.Coefficients[k+1] *= sign
				}
			}

			form, err := newForm(p.Form, data)
			require.NoError(t, err)
			assert.InDeltaSlice(t, want.Correlations, got.factors.partialCorrelations(form.train), tolerance)
			require.Equal(t, want.Screened, got.design.words)
			solver := form.solver(newProblem(got.design, form.train, p))
			for _, point := range want.Path {
				assert.InDeltaSlice(t, point.Coefficients, solver.Solve(point.Lambda, fineTolerance), tolerance)
			}
			assert.InDelta(t, want.Lambda, got.path.lambdas[got.path.best], 1e-9)

			tonetest.Fit(t, plugin, job)
			assert.InDeltaSlice(t, want.Scores, tonetest.Values(t, plugin, job, heldOut...), tolerance)
		})
	}
}
