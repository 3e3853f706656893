package econ_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"tidings/core/econ"
)

func causality(a, b []float64, o econ.CausalityOptions) (econ.Causality, error) {
	return econ.NewCausality(econ.Variable{Name: "A", Values: a}, econ.Variable{Name: "B", Values: b}, o)
}

func whiteNoise(random *rand.Rand, n int) []float64 {
	values := make([]float64, n)
	for t := range values {
		values[t] = random.NormFloat64()
	}
	return values
}

func summed(values []float64) []float64 { return floats.CumSum(make([]float64, len(values)), values) }

type pairWorld func(random *rand.Rand, n int) (a, b []float64)

func randomWalks(random *rand.Rand, n int) (a, b []float64) {
	return summed(whiteNoise(random, n)), summed(whiteNoise(random, n))
}

// moodAndPrice has the mood move the price's next change by 0.4 deviations.
func moodAndPrice(random *rand.Rand, n int) (mood, price []float64) {
	mood, changes := whiteNoise(random, n), whiteNoise(random, n)
	floats.AddScaled(changes[1:], 0.4, mood[:n-1])
	return mood, summed(changes)
}

// leadRates are shares of trials. The verdict's two directions are apart, and those on levels pooled.
type leadRates struct{ forward, back, onLevels, tied float64 }

func (w pairWorld) rates(t *testing.T, trials, n int) (r leadRates) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, uint64(n)))
	count := func(rate *float64, weight float64, found bool) {
		if found {
			*rate += weight / float64(trials)
		}
	}
	for range trials {
		a, b := w(random, n)
		c, err := causality(a, b, econ.CausalityOptions{Periods: 1})
		require.NoError(t, err)
		count(&r.forward, 1, c.Reliable().Granger[0].Leads())
		count(&r.back, 1, c.Reliable().Granger[1].Leads())
		count(&r.onLevels, 0.5, c.Granger[0].Leads())
		count(&r.onLevels, 0.5, c.Granger[1].Leads())
		count(&r.tied, 1, c.Johansen.Rank > 0)
	}
	return r
}

func TestIndependentRandomWalksAreCalledCausalAboutOneTimeInTwenty(t *testing.T) {
	r := pairWorld(randomWalks).rates(t, 400, 150)
	assert.InDelta(t, 0.05, (r.forward+r.back)/2, 0.025)
	assert.Greater(t, r.onLevels, 0.1, "the levels would mislead")
}

func TestAPlantedLeadIsFoundInItsOwnDirectionOnly(t *testing.T) {
	r := pairWorld(moodAndPrice).rates(t, 150, 200)
	assert.Greater(t, r.forward, 0.98)
	assert.InDelta(t, 0.05, r.back, 0.04)
}

func TestTheSummaryNamesTheLeaderInEitherOrderAndTheResponseHasThePlantedSize(t *testing.T) {
	mood, price := moodAndPrice(rand.New(rand.NewPCG(1, 1)), 2000)
	c, err := causality(mood, price, econ.CausalityOptions{})
	require.NoError(t, err)
	assert.Equal(t, "A leads B, and no lead is found the other way.", c.Summary()[0])
	assert.Contains(t, c.Summary()[1], "Past A helps to forecast change in B (p < 0.001). A typical upward shock to A moves it most in period 1 after")
	assert.Empty(t, c.Warnings())
	response := c.Reliable().Across()[0]
	assert.InDelta(t, 0.4, response.Values[1], 3*response.StandardErrors[1])
	assert.InDelta(t, 0.16/1.16, response.VarianceShares[60], 0.03)

	c, err = causality(price, mood, econ.CausalityOptions{})
	require.NoError(t, err)
	assert.Equal(t, "B leads A, and no lead is found the other way.", c.Summary()[0])
}

func TestTheWordsFollowTheKindOfSeries(t *testing.T) {
	cases := causalityCases(t, "generated")
	for name, want := range map[string]string{
		"a lead":       "B is stationary (ADF p < 0.001), so its level is used",
		"cointegrated": "The levels are cointegrated",
		"explosive":    "The VAR is not stable",
		"the shortest": "With only 30 observations",
	} {
		c, err := causality(cases[name].Pair[0], cases[name].Pair[1], cases[name].Options)
		require.NoError(t, err)
		assert.Contains(t, strings.Join(append(c.Summary(), c.Warnings()...), " "), want, name)
	}
}

func TestAFollowerOfALongRunTieIsNotCalledItsLeader(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	leader, follower := summed(whiteNoise(random, 1000)), whiteNoise(random, 1000)
	for i := 1; i < len(follower); i++ {
		follower[i] += 0.9*follower[i-1] + 0.1*leader[i-1]
	}
	c, err := causality(leader, follower, econ.CausalityOptions{})
	require.NoError(t, err)
	require.NotNil(t, c.Tied)
	assert.Equal(t, []bool{true, false}, []bool{c.Tied[0].Leads(), c.Tied[1].Leads()})

	c.Differenced.Granger[0].P, c.Differenced.Granger[1].P = 0.5, 0.01
	assert.Contains(t, c.Summary()[0], "Which series leads is unclear")
}

func TestASlowLeadThatSCPassesOverIsStillMentioned(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	a, b := whiteNoise(random, 2000), whiteNoise(random, 2000)
	floats.AddScaled(b[6:], 0.2, a[:len(a)-6])
	c, err := causality(a, b, econ.CausalityOptions{})
	require.NoError(t, err)
	assert.Contains(t, strings.Join(c.Warnings(), " "), "SC chose 1; at AIC's 6, which sees slower leads but also more false ones: A leads B")
}

func TestUnitsAndOriginsChangeNoTest(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 20 {
		a, b := moodAndPrice(random, 40+random.IntN(200))
		before, err := causality(a, b, econ.CausalityOptions{Periods: 5})
		require.NoError(t, err)
		for _, values := range [][]float64{a, b} {
			floats.AddConst(1e5*random.NormFloat64(), values)
			floats.Scale(math.Pow(10, 24*random.Float64()-12), values)
		}
		after, err := causality(a, b, econ.CausalityOptions{Periods: 5})
		require.NoError(t, err)
		figures := func(c econ.Causality) []float64 {
			return []float64{c.Granger[0].F, c.Reliable().Granger[1].F, c.Levels[1].Statistic, c.Johansen.Trace[0], c.VAR.Roots[0], c.Across()[0].VarianceShares[5]}
		}
		assert.InEpsilonSlice(t, figures(before), figures(after), 1e-6)
	}
}

func TestSeriesThatCannotBeTestedAreRefusedByCause(t *testing.T) {
	a, b := randomWalks(rand.New(rand.NewPCG(3, 3)), 100)
	edited := func(edit func(t int) float64) []float64 {
		values := slices.Clone(a)
		for t := range values {
			values[t] = edit(t)
		}
		return values
	}
	for want, c := range map[string]struct {
		a, b []float64
		lags int
	}{
		"too short: 29 observations":       {a[:29], b[:29], 0},
		"too short: 0 observations":        {nil, nil, 0},
		"too short for 21 lags":            {a, b, 21},
		"--lags must be between":           {a, b, -1},
		`"B" has 99`:                       {a, b[1:], 0},
		`"B" is constant at 0.1`:           {a, edited(func(int) float64 { return 0.1 }), 0},
		`"A" is constant at 0`:             {make([]float64, 100), b, 0},
		`"B" changes by a constant step`:   {a, edited(func(t int) float64 { return 0.1 * float64(t) }), 0},
		`"B" holds a missing`:              {a, append(slices.Clone(b[1:]), math.NaN()), 0},
		"collinear: one is a multiple":     {a, edited(func(t int) float64 { return 7 - 3*a[t] }), 0},
		"collinear: apart from their past": {a, summed(a), 1},
		`"B" follows exactly`:              {a, edited(func(t int) float64 { return a[max(t-1, 0)] }), 1},
	} {
		_, err := causality(c.a, c.b, econ.CausalityOptions{Lags: c.lags})
		assert.ErrorContains(t, err, want)
	}
}
