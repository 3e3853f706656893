package evaluate_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"tidings/core/evaluate"
	"tidings/core/market"
)

// relatives are factors with a common part, each with gaps of its own.
func relatives(seed uint64, count int, gaps float64) (*fixture, []evaluate.Candidate) {
	f, random := randomMarket(seed, 60, 40)
	var candidates []evaluate.Candidate
	for i := range count {
		values := f.panel(func(t, stock int) float64 {
			if random.Float64() < gaps {
				return math.NaN()
			}
			return f.values.Get(t, stock) + float64(i)*10*f.gain(stock, t+1, t+2) + random.NormFloat64()
		})
		candidates = append(candidates, evaluate.Candidate{Name: fmt.Sprint("f", i), Values: values, Trade: market.NextClose})
	}
	return f, candidates
}

func TestWhatAStageShowsNeverChanges(t *testing.T) {
	f, candidates := relatives(1, 7, 0.03)
	f.options.Full = true
	whole, err := evaluate.Compare(candidates, f.data(), f.options)
	require.NoError(t, err)
	var seen []string
	staged, err := evaluate.CompareInStages(t.Context(), candidates, f.data(), f.options, func(c evaluate.Comparison, stage evaluate.Stage) {
		seen = append(seen, fmt.Sprint(stage, len(c.Factors)))
		for i, r := range c.Factors {
			final := whole.Factors[i]
			assert.Equal(t, []any{final.RankIC, final.Interval, final.Spread}, []any{r.RankIC, r.Interval, r.Spread})
		}
	})
	require.NoError(t, err)
	assert.Equal(t, []string{"ranking1", "ranking5", "trading7", "detailing7"}, slices.Compact(seen))
	assert.JSONEq(t, encoded(t, whole), encoded(t, staged))
}

func encoded(t *testing.T, value any) string {
	text, err := json.Marshal(value)
	require.NoError(t, err)
	return string(text)
}

func TestAComparisonStopsAtAnyStage(t *testing.T) {
	f, candidates := relatives(1, 7, 0.03)
	f.options.Full = true
	for _, at := range []evaluate.Stage{evaluate.Ranking, evaluate.Trading, evaluate.Detailing} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := evaluate.CompareInStages(ctx, candidates, f.data(), f.options, func(_ evaluate.Comparison, stage evaluate.Stage) {
			assert.NoError(t, ctx.Err(), "nothing is shown after the end")
			if stage == at {
				cancel()
			}
		})
		assert.ErrorIs(t, err, context.Canceled)
		cancel()
	}
}

func spearman(x, y []float64) float64 {
	ranks := func(values []float64) (ranks []float64) {
		sorted := slices.Sorted(slices.Values(values))
		for _, v := range values {
			ranks = append(ranks, float64(slices.Index(sorted, v)))
		}
		return ranks
	}
	return stat.Correlation(ranks(x), ranks(y), nil)
}

func TestUniqueICsAndCorrelationsMatchGonum(t *testing.T) {
	for count := 2; count <= 7; count++ {
		f, candidates := relatives(uint64(count), count, 0)
		f.options.Raw = true
		c, err := evaluate.Compare(candidates, f.data(), f.options)
		require.NoError(t, err)
		stocks, days := len(f.prices.Tickers), len(f.prices.Dates)
		for i, own := range candidates {
			var ics []float64
			for day := range days - 2 {
				others, returns := mat.NewDense(stocks, count, nil), make([]float64, stocks)
				for j, other := range candidates {
					others.SetCol(j, other.Values.Row(day))
				}
				for stock := range returns {
					others.Set(stock, i, 1)
					returns[stock] = f.gain(stock, day+1, day+2)
				}
				var coefficients, residuals mat.VecDense
				values := mat.NewVecDense(stocks, own.Values.Row(day))
				require.NoError(t, coefficients.SolveVec(others, values))
				residuals.MulVec(others, &coefficients)
				residuals.SubVec(values, &residuals)
				ics = append(ics, spearman(residuals.RawVector().Data, returns))
			}
			assert.InDelta(t, stat.Mean(ics, nil), *c.Factors[i].Unique.Mean, 1e-12)
		}
		for _, pair := range c.Pairs {
			a, b, sum := candidates[pair.A[1]-'0'].Values, candidates[pair.B[1]-'0'].Values, 0.0
			for day := range days {
				sum += spearman(a.Row(day), b.Row(day))
			}
			assert.InDelta(t, sum/float64(days), *pair.ValueCorrelation, 1e-12)
		}
	}
}

func TestNoiseIsToldFromZeroAtAboutTheStatedRate(t *testing.T) {
	const trials = 400
	alone, amongTen := 0, 0
	for seed := range uint64(trials) {
		f, random := randomMarket(seed, 20, 250)
		f.options.Horizon, f.options.Raw, f.options.Trading.Layers, f.variants = 5, true, 2, 10
		c, err := f.compare(f.informed(random, 0))
		require.NoError(t, err)
		interval := c.Factors[0].Interval
		if *interval.Low > 0 || *interval.High < 0 {
			alone++
		}
		amongTen += interval.Winner * interval.Winner
	}
	t.Logf("%d alone and %d among ten, of %d", alone, amongTen, trials)
	assert.InDelta(t, 0.05, float64(alone)/trials, 0.028) // 2.5 binomial deviations
	assert.LessOrEqual(t, amongTen, 6)                    // two are expected
}
