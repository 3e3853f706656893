package evaluate_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/evaluate"
	"tidings/core/market"
)

// informed returns a factor that foresees the return in proportion to skill, under noise that changes slowly.
func (f *fixture) informed(random *rand.Rand, skill float64) market.Panel {
	const kept = 0.9
	noise := make([]float64, len(f.prices.Tickers))
	return f.panel(func(t, stock int) float64 {
		noise[stock] = kept*noise[stock] + random.NormFloat64()
		return skill*f.gain(stock, t+1, t+1+f.options.Horizon) + noise[stock]
	})
}

func TestEquallyGoodFactorsGetAWinnerAtAboutTheStatedRate(t *testing.T) {
	const pairs = 500
	winners := 0
	for seed := range uint64(pairs) {
		f, random := randomMarket(seed, 20, 250)
		f.options.Horizon, f.options.Raw, f.options.Trading.Layers = 5, true, 2
		c, err := f.compare(f.informed(random, 5), f.informed(random, 5))
		require.NoError(t, err)
		if c.Pairs[0].Verdict != "not distinguishable" {
			winners++
		}
	}
	t.Logf("%d winners in %d pairs", winners, pairs)
	assert.InDelta(t, 0.05, float64(winners)/pairs, 0.025) // 2.5 binomial deviations
}

func TestABetterFactorWinsUnlessTooManyWereTried(t *testing.T) {
	f, random := randomMarket(1, 40, 500)
	weak, strong := f.informed(random, 2), f.informed(random, 7)
	c, err := f.compare(weak, strong)
	require.NoError(t, err)
	assert.Equal(t, "f1 beats f0", c.Pairs[0].Verdict)
	f.variants = 1000
	c, err = f.compare(weak, strong)
	require.NoError(t, err)
	assert.Equal(t, "not distinguishable", c.Pairs[0].Verdict)
	assert.Negative(t, *c.Pairs[0].Difference.High, "the pair alone still differs")
}

func TestAFactorCannotWinByCoveringOnlyTheEasyStocks(t *testing.T) {
	f, random := randomMarket(1, 40, 100)
	wide := f.informed(random, 500)
	narrow := clone(wide)
	for cell := 0; cell < len(wide.Values); cell += 2 {
		wide.Values[cell], narrow.Values[cell] = 10*random.NormFloat64(), math.NaN()
	}
	c, err := f.compare(wide, narrow)
	require.NoError(t, err)
	w, n := c.Factors[0], c.Factors[1]
	assert.Greater(t, *n.OwnRankIC.Mean, *w.OwnRankIC.Mean+0.3)
	assert.Equal(t, n.RankIC, w.RankIC)
	assert.Equal(t, "not distinguishable", c.Pairs[0].Verdict)
	assert.Equal(t, []float64{1, 0.5, 0.5}, []float64{w.Coverage.MeanShare, n.Coverage.MeanShare, c.Shared.MeanShare})
	assert.Nil(t, w.Unique.Mean, "a copy adds nothing")
}

func TestTheFiguresTakenInPassingAreThoseOfASeparateTest(t *testing.T) {
	f, random := randomMarket(2, 40, 90)
	f.prices.Fields[market.TotalCap] = f.panel(func(int, int) float64 { return math.Exp(random.NormFloat64()) })
	gappy := f.panel(func(int, int) float64 { return []float64{math.NaN(), 1, 2, random.NormFloat64()}[random.IntN(4)] })
	var members []market.Membership
	for _, ticker := range f.prices.Tickers[:25] {
		members = append(members, market.Membership{Ticker: ticker, From: f.prices.Dates[random.IntN(20)], Until: market.Never})
	}
	candidates := []evaluate.Candidate{{Name: "f0", Values: f.values, Trade: market.NextClose}, {Name: "f1", Values: gappy, Trade: market.NextClose}}
	data, full := f.data(), f.options
	data.Universes, full.Full = []*market.Universe{data.Universe.Of("mine", members)}, true
	together, err := evaluate.Compare(candidates, data, full)
	require.NoError(t, err)

	assert.Equal(t, f.test(t).RankIC, together.Factors[0].OwnRankIC)
	f.options.Horizon = 5
	longer, err := f.compare(f.values, gappy)
	require.NoError(t, err)
	f.options.Horizon, f.members = 1, members
	within, err := f.compare(f.values, gappy)
	require.NoError(t, err)
	for i, r := range together.Factors {
		assert.Equal(t, within.Factors[i].RankIC, r.ByUniverse[0].Summary)
		assert.Equal(t, longer.Factors[i].RankIC, r.ByHorizon[1].Summary)
		assert.Equal(t, r.RankIC, r.ByDelay[0].Summary)
	}
}

func TestAVerdictUsesOnlyTheDatesOnWhichBothFactorsVary(t *testing.T) {
	f, _ := randomMarket(1, 20, 100)
	muted := clone(f.values)
	clear(muted.Values[:30*20])
	c, err := f.compare(f.values, muted)
	require.NoError(t, err)
	assert.Equal(t, []float64{68, 0}, []float64{float64(c.Pairs[0].Difference.Days), *c.Pairs[0].Difference.Mean})
	assert.Contains(t, c.Warnings[0], "f1 is constant on 30 more dates")
}

func TestFactorsThatShareNoStockGetNoVerdict(t *testing.T) {
	f, _ := randomMarket(1, 20, 100)
	c, err := f.compare(f.values.Align(f.prices.Dates, f.prices.Tickers[:10]), f.values.Align(f.prices.Dates, f.prices.Tickers[10:]))
	require.NoError(t, err)
	assert.Contains(t, c.Pairs[0].Verdict, "0 shared dates")
	assert.Contains(t, c.Warnings[1], "The shared sample is too sparse")
	assert.Equal(t, 98, c.Factors[1].OwnRankIC.Days)
}

func TestABlendCarriesAWeeklyMemberBetweenItsDates(t *testing.T) {
	f, _ := randomMarket(1, 3, 15)
	dates := f.prices.Dates
	daily := f.panel(func(_, stock int) float64 { return float64(stock) })
	weekly := market.Panel{Dates: []market.Date{dates[4], dates[9], dates[14]}, Tickers: daily.Tickers, Values: []float64{2, 1, 3, 3, 2, 1, 1, 2, 3}}
	blend, err := evaluate.Blend([]evaluate.Candidate{{Values: daily, Trade: market.NextClose}, {Values: weekly, Trade: market.NextClose}}, []float64{1, 1}, f.prices)
	require.NoError(t, err)
	assert.Zero(t, market.CountPresent(blend.Row(3)))
	assert.Equal(t, []float64{-0.5, -0.5, 1}, blend.Row(8))
	assert.Equal(t, []float64{0, 0, 0}, blend.Row(9))
}
