package econ_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"tidings/core/econ"
)

func TestEquallyGoodFactorsGetAWinnerOneTimeInTwenty(t *testing.T) {
	// The tolerances are three standard errors of the simulation.
	assert.InDelta(t, 0.05, wild.winnerRate(11, 1500, 36, econ.CompareOptions{Overlap: 1, Variants: 2}), 0.017)
	assert.InDelta(t, 0.05, persistent.winnerRate(12, 1500, 500, econ.CompareOptions{Overlap: 20, Variants: 2}), 0.017)
	assert.InDelta(t, 0.05, persistent.winnerRate(13, 500, 250, econ.CompareOptions{Overlap: 5, Variants: 8}), 0.03)
}

func TestAnEdgeOfThreeStandardErrorsUsuallyWins(t *testing.T) {
	const trials, terms, overlap = 400, 1250, 20
	edge := 3 * overlap * math.Sqrt(2.0/terms)
	random, wins := rand.New(rand.NewPCG(14, 0)), 0
	for range trials {
		pair := persistent.series(random, 2, terms, overlap)
		floats.AddConst(edge, pair[0])
		wins += econ.Compare(pair[0], pair[1], econ.CompareOptions{Overlap: overlap}).Winner
	}
	assert.InDelta(t, 0.82, float64(wins)/trials, 0.06, "knowing the standard error, it would be 85%")
}

func TestSwappingTheFactorsMirrorsTheVerdict(t *testing.T) {
	pair := wild.series(rand.New(rand.NewPCG(15, 0)), 2, 300, 5)
	floats.AddConst(9, pair[0])
	o := econ.CompareOptions{Overlap: 5, Variants: 6}
	d, mirror := econ.Compare(pair[0], pair[1], o), econ.Compare(pair[1], pair[0], o)
	assert.Equal(t, [2]int{1, -1}, [2]int{d.Winner, mirror.Winner})
	assert.Equal(t, []float64{*d.Low, *d.AdjustedHigh, *d.AdjustedP}, []float64{-*mirror.High, -*mirror.AdjustedLow, *mirror.AdjustedP})
	assert.Less(t, *d.AdjustedLow, *d.Low)
	assert.Greater(t, *d.AdjustedP, *d.P)
}

func TestGapsLeaveOnlyTheOverlapThatRemains(t *testing.T) {
	pair := fresh.series(rand.New(rand.NewPCG(16, 0)), 2, 40, 1)
	a, b := slices.Repeat([]float64{math.NaN()}, 800), slices.Repeat([]float64{1}, 800)
	for i := range 40 {
		a[20*i], b[20*i] = pair[0][i], pair[1][i]
	}
	a[7] = math.Inf(1)
	monthly, spread := econ.Compare(pair[0], pair[1], econ.CompareOptions{Overlap: 1}), econ.Compare(a, b, econ.CompareOptions{Overlap: 20})
	assert.Equal(t, monthly, spread)
}

func TestWithoutEvidenceThereIsNoWinner(t *testing.T) {
	series := persistent.series(rand.New(rand.NewPCG(17, 0)), 1, 200, 20)[0]
	better := slices.Clone(series)
	floats.AddConst(100, better)
	o := econ.CompareOptions{Overlap: 20, Variants: 3}

	short := econ.Compare(better[:119], series[:119], o)
	assert.Equal(t, 120, short.Needed)
	assert.InDelta(t, 100, *short.Mean, 1e-9)
	assert.Nil(t, short.Low)
	same := econ.Compare(series, series, o)
	assert.InDelta(t, 1, *same.AdjustedP, 1e-12)
	for _, d := range []econ.Difference{short, same, econ.Compare(nil, nil, o), econ.Compare([]float64{math.NaN()}, []float64{1}, o)} {
		assert.Zero(t, d.Winner)
		_, err := json.Marshal(d)
		require.NoError(t, err)
	}
}

func BenchmarkCompare(b *testing.B) {
	pair := persistent.series(rand.New(rand.NewPCG(1, 0)), 2, 1250, 20)
	for b.Loop() {
		econ.Compare(pair[0], pair[1], econ.CompareOptions{Overlap: 20, Variants: 8})
	}
}
