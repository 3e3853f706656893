package backtest_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tidings/core/backtest"
	"tidings/core/market"
)

func (w world) replay(t require.TestingT, o backtest.Options) *backtest.Replay {
	x, s := w.build(t)
	replay, err := backtest.NewReplay(x, s, o)
	require.NoError(t, err)
	return replay
}

func TestADaysContributionsAreAsWorkedByHand(t *testing.T) {
	// a and b are bought on day 0 and held on day 1. On day 2, a rises by 5% and b falls by 2%, and b makes way for c.
	w := closes(3, []float64{10, 10, 10, 10, 10, 10, 10.5, 9.8, 10}, []float64{3, 2, 1, 3, 2, 1, 3, 1, 2})
	o := topK(2, 1)
	o.Cost = new(0.01)
	day, err := w.replay(t, o).Day(0, false, "")
	require.NoError(t, err)
	require.Len(t, day.Positions, 3)
	sale := 0.5 * 0.98
	for i, want := range []struct {
		ticker       string
		chosen       market.Date
		contribution float64
	}{{a, date(0), 0.5 * 0.05}, {c, date(2), -0.01 * sale * 0.99 / 1.01}, {b, date(0), -0.5*0.02 - 0.01*sale}} {
		assert.Equal(t, []any{want.ticker, want.chosen}, []any{day.Positions[i].Ticker, day.Positions[i].Chosen})
		assert.InDelta(t, want.contribution, day.Positions[i].Contribution, 1e-12, want.ticker)
	}
	assert.Equal(t, []string{b, c}, []string{day.Trades[0].Ticker, day.Trades[1].Ticker})
	assert.Equal(t, []string{date(1).String(), ""}, []string{day.Previous, day.Next})
}

func TestContributionsAddUpToEveryCurvesReturnOnAnyDayInAnyOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, o := drawWild(t), drawOptions(t)
		for range 2 { // long enough for a replay to start from where it has been
			more := drawWild(t)
			for f := range w.fields {
				w.fields[f] = append(w.fields[f], more.fields[f]...)
			}
			w.values = append(w.values, more.values...)
		}
		report, replay := w.run(t, o), w.replay(t, o)
		var universe []float64
		for _, level := range report.Benchmark.Value {
			universe = append(universe, *level)
		}
		portfolios := append(slices.Clone(report.Portfolios), backtest.Portfolio{Name: report.Benchmark.Name, Net: backtest.Curve{Value: universe}, Gross: backtest.Curve{Value: universe}})
		for range 12 {
			at, number, beforeCosts := rapid.IntRange(0, len(report.Dates)-1).Draw(t, "day"), rapid.IntRange(1, len(portfolios)).Draw(t, "portfolio"), rapid.Bool().Draw(t, "gross")
			curve := append([]float64{1}, portfolios[number-1].Net.Value...)
			if beforeCosts {
				curve = append([]float64{1}, portfolios[number-1].Gross.Value...)
			}
			day, err := replay.Day(number, beforeCosts, report.Dates[at].String())
			if curve[at] == 0 {
				continue
			}
			require.NoError(t, err)
			require.Equal(t, portfolios[number-1].Name, day.Name)
			sum := day.Forgiven
			for _, position := range day.Positions {
				sum += position.Contribution
				require.LessOrEqual(t, position.Chosen, day.Decided)
			}
			require.InDelta(t, curve[at+1]/curve[at]-1, sum, 1e-10)
			require.InDelta(t, curve[at+1]/curve[at]-1, day.Return, 1e-12)
		}
	})
}

func TestALossBeyondTheCapitalIsSetApart(t *testing.T) {
	// Half the capital is short in b, which quadruples.
	replay := closes(2, []float64{10, 10, 10, 40, 10, 40}, []float64{1, -1, 1, -1, 1, -1}).replay(t, free(longShort(1)))
	day, err := replay.Day(0, false, date(1).String())
	require.NoError(t, err)
	assert.InDeltaSlice(t, []float64{-1, -1.5, 0.5}, []float64{day.Return, day.Gain, day.Forgiven}, 1e-12)
	_, err = replay.Day(0, false, date(2).String())
	assert.ErrorContains(t, err, "had lost all its capital")
	_, err = replay.Day(9, false, "")
	assert.ErrorContains(t, err, "from 1 to 4: Long-short, Long leg, Short leg, Equal-weight universe")
	_, err = replay.Day(0, false, "2020-12-31")
	assert.ErrorContains(t, err, "choose a date from 2021-01-04 to 2021-01-06")
}
