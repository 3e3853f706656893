package event_test

import (
	"math"
	"sort"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/econ"
	"tidings/core/event"
	"tidings/core/market"
	"tidings/core/synth"
)

// planted scores each stock-day of a generated world by the true tone of its last text.
func planted(t *testing.T, signal float64) event.Input {
	t.Helper()
	config := synth.Demo()
	config.Signal = signal
	world, err := synth.Generate(config)
	require.NoError(t, err)
	in, stockOf := emptyInput(config.Days, len(world.Securities)), map[string]int{}
	for i, security := range world.Securities {
		stockOf[security.Ticker] = i
	}
	closes := market.NewPanel(in.Scores.Dates, in.Scores.Tickers)
	for _, bar := range world.Bars {
		day := sort.Search(config.Days, func(day int) bool { return world.Index[day].Date >= bar.Date })
		closes.Row(day)[stockOf[bar.Ticker]] = bar.Values[market.Close] * bar.Values[market.AdjFactor]
	}
	setReturns(in, closes)
	for i, text := range world.Texts {
		day := sort.Search(config.Days, func(day int) bool { return text.Published.Before(market.China.Close(world.Index[day].Date)) })
		if day < config.Days {
			in.Scores.Row(day)[stockOf[text.Tickers[0]]] = float64(world.Tones[i])
		}
	}
	return in
}

func TestThePlantedJumpAndDriftAreFoundAndThePlaceboHasNeither(t *testing.T) {
	r := run(t, planted(t, 1), event.Options{})
	events, placebo := r.Study.Events, r.Study.Placebo.Difference
	assert.Greater(t, *events.Difference.Daily[event.DefaultBefore].T, 20.0)
	assert.Greater(t, *events.High.Drift.T, 3.0)
	assert.Less(t, *events.Low.Drift.T, -3.0)
	assert.Greater(t, *r.Panel.Tradable.T, 3.0)
	for _, nothing := range []econ.Estimate{events.Difference.RunUp, placebo.Reaction, placebo.Drift, r.Market.Lags[1].Mean} {
		assert.InDelta(t, 0, *nothing.T, 3)
	}
	assert.Equal(t, events.Difference.Events, placebo.Events)
}

func TestAJumpThatNobodyCouldTradeIsNotADrift(t *testing.T) {
	r := run(t, planted(t, 0), event.Options{})
	assert.Greater(t, *r.Study.Events.Difference.Reaction.T, 20.0)
	assert.InDelta(t, 0, *r.Study.Events.Difference.Drift.T, 3)
	assert.InDelta(t, 0, *r.Panel.Tradable.T, 3)
}

// falseAlarms returns how often each test finds something in noise, at the 5% level.
func falseAlarms(t *testing.T, trials, days, stocks int, coverage float64) map[string]float64 {
	t.Helper()
	rates := map[string]float64{}
	for seed := range trials {
		r, err := event.Run(noise(uint64(seed), days, stocks, coverage), event.Options{BetaDays: 60, Seed: uint64(seed)})
		require.NoError(t, err)
		for name, e := range map[string]econ.Estimate{
			"reaction": r.Study.Events.Difference.Reaction, "drift": r.Study.Events.Difference.Drift, "drift of high scores": r.Study.Events.High.Drift,
			"placebo": r.Study.Placebo.Difference.Drift, "panel": r.Panel.Tradable, "market": r.Market.Lags[1].Mean,
		} {
			var alarm float64
			if *e.P < 0.05 {
				alarm = 1
			}
			rates[name] += alarm / float64(trials)
		}
	}
	return rates
}

func TestClusteredOverlappingNoiseRaisesAnAlarmOneTimeInTwenty(t *testing.T) {
	const trials = 200
	for name, rate := range falseAlarms(t, trials, 300, 24, 0.5) {
		assert.InDelta(t, 0.05, rate, 3*math.Sqrt(0.05*0.95/trials), name)
	}
}

func TestWithoutTextIsNotAScoreOfZero(t *testing.T) {
	in := noise(1, 300, 30, 0.1)
	want := run(t, in, event.Options{}).Panel
	for i := range in.Scores.Values {
		in.Scores.Values[i] += 50
	}
	assert.InEpsilon(t, *want.Tradable.Value, *run(t, in, event.Options{}).Panel.Tradable.Value, 1e-9)
	assert.Equal(t, 30*(300-60-5), want.Rows, "only the days before a beta and its lags are lost")
}

func TestBetasComeFromBeforeTheWindow(t *testing.T) {
	const day = 80
	in := noise(1, 120, 40, 0)
	for t, index := range in.Market {
		for stock := range in.Returns.Tickers {
			in.Returns.Row(t)[stock], in.Scores.Row(day)[stock] = 2*index, float64(stock)
			if t >= day-event.DefaultBefore {
				in.Returns.Row(t)[stock] = 3 * index
			}
		}
	}
	high := run(t, in, event.Options{}).Study.Events.High
	assert.Equal(t, 8, high.Events)
	for k, e := range high.Daily {
		assert.InDelta(t, in.Market[day-event.DefaultBefore+k], *e.Value, 1e-12)
	}
}
