package main

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"tidings/plugins/internal/tone/tonetest"
	"tidings/plugins/sdk"
)

func TestContract(t *testing.T) {
	tonetest.Contract(t, &farmPredict{}, map[string]tonetest.Params{
		"defaults":            {},
		"logistic normalised": {"form": "logistic", "weighting": "normalised", "screen": 100, "max_factors": 5},
	})
}

func TestThePlantedNumberOfFactorsIsFoundWithTheirWords(t *testing.T) {
	plugin := &farmPredict{}
	for _, planted := range []int{0, 2, 5} {
		findings := tonetest.Fit(t, plugin, tonetest.Planted(3, 4000, planted, 1).Job(t, plugin, nil))
		assert.Contains(t, findings["Eigenvalues"].Note, "k = "+strconv.Itoa(planted)+": no later")
		assert.Equal(t, strings.TrimPrefix(strconv.Itoa(planted), "0"), findings["Eigenvalues"].Mark)
		assert.NotContains(t, findings, "Words of latent factor "+strconv.Itoa(planted+1))
		assert.ElementsMatch(t, tonetest.Good(), findings["Positive words"].Labels[:10])
		if planted == 2 { // of the even words and the odd ones
			parities := map[byte]bool{}
			for _, word := range findings["Words of latent factor 1"].Labels {
				parities[word[len(word)-1]%2] = true
			}
			assert.Len(t, parities, 1)
		}
	}
}

func TestABindingCapIsReported(t *testing.T) {
	plugin, corpus := &farmPredict{}, tonetest.Planted(3, 4000, 5, 1)
	for most, want := range map[int]string{0: "k = 0 is the cap", 4: "k = 4 is the cap", 5: "k = 5: no later"} {
		assert.Contains(t, tonetest.Fit(t, plugin, corpus.Job(t, plugin, tonetest.Params{"max_factors": most}))["Eigenvalues"].Note, want)
	}
}

func TestQuadratureCorrectsEigenvaluesAsTheWholeSpectrumDoes(t *testing.T) {
	plugin := &farmPredict{}
	data, p, got := steps(t, plugin, tonetest.Planted(3, 2000, 5, 1).Job(t, plugin, nil))
	require.Greater(t, len(data.Vocabulary), exactUpTo)
	exact, err := newScree(t.Context(), got.factors.x, len(data.Vocabulary), p.C, 0)
	require.NoError(t, err)
	assert.InDeltaSlice(t, exact.values[:30], got.scree.values, 1e-6)
	assert.InEpsilonSlice(t, exact.corrected[:6], got.scree.corrected[:6], 0.01)
}

func TestTinyVocabulariesFitWhateverTheScreenAndFactors(t *testing.T) {
	plugin := &farmPredict{}
	for _, titles := range [][2]string{{"news up", "news"}, {"up rise", "down fall"}, {"up up", "up"}} {
		for _, params := range []tonetest.Params{{}, {"factors": 0}, {"factors": 9}, {"factors": 1, "screen": 0}, {"factors": 9, "penalise_factors": false}} {
			params["weighting"] = "count"
			job := tonetest.Corpus{Titles: slices.Repeat(titles[:], 40), Targets: slices.Repeat([]float64{1, -1}, 40)}.Job(t, plugin, params)
			tonetest.Fit(t, plugin, job)
			assert.InDeltaSlice(t, []float64{1, -1}, tonetest.Values(t, plugin, job, titles[:]...), 0.01, "%v %v", titles, params)
		}
	}
}

func TestWithNothingToRegressOnEveryScoreIsZero(t *testing.T) {
	plugin, targets := &farmPredict{}, slices.Repeat([]float64{3, -1}, 40)
	for _, form := range []string{"linear", "logistic"} {
		sameText := tonetest.Corpus{Titles: slices.Repeat([]string{"up news"}, 80), Targets: targets}.
			Job(t, plugin, tonetest.Params{"form": form, "factors": 2})
		noColumns := tonetest.Corpus{Titles: slices.Repeat([]string{"up", "down"}, 40), Targets: targets}.
			Job(t, plugin, tonetest.Params{"form": form, "factors": 0, "screen": 0})
		for _, job := range []sdk.FitJob{sameText, noColumns} {
			tonetest.Fit(t, plugin, job)
			assert.Equal(t, []float64{0}, tonetest.Values(t, plugin, job, "up"))
		}
	}
}

func TestScoresFollowTheTargetsScale(t *testing.T) {
	plugin, corpus := &farmPredict{}, tonetest.Planted(4, 1200, 2, 1)
	var scores [][]float64
	for range 2 {
		job := corpus.Job(t, plugin, nil)
		tonetest.Fit(t, plugin, job)
		scores = append(scores, tonetest.Values(t, plugin, job, corpus.Titles[:20]...))
		floats.Scale(1e-4, corpus.Targets)
	}
	floats.Scale(1e4, scores[1])
	assert.NotZero(t, scores[0][0])
	assert.InDeltaSlice(t, scores[0], scores[1], 1e-6)
}

func TestTheLogisticFormRefusesTargetsOfOneSign(t *testing.T) {
	plugin, corpus := &farmPredict{}, tonetest.Planted(1, 400, 0, 1)
	floats.AddConst(100, corpus.Targets)
	_, err := plugin.Fit(t.Context(), corpus.Job(t, plugin, tonetest.Params{"form": "logistic"}))
	assert.ErrorContains(t, err, "use form=linear")
}
