package event_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"gonum.org/v1/gonum/floats"

	"tidings/core/event"
)

func warnings(r event.Report) string { return strings.Join(r.Warnings, " ") }

func TestLabelsGiveTheirExtremesAsEvents(t *testing.T) {
	for _, c := range []struct{ negative, neutral, high, low int }{{2, 95, 3, 2}, {10, 30, 60, 10}, {82, 0, 18, 82}} {
		in := noise(1, 150, 100, 0)
		for stock := range 100 {
			in.Scores.Row(100)[stock] = float64(min(1, max(0, stock+1-c.negative)) + min(1, max(0, stock+1-c.negative-c.neutral)) - 1)
		}
		r := run(t, in, event.Options{})
		assert.Equal(t, [2]int{c.high, c.low}, [2]int{r.Study.Events.High.Events, r.Study.Events.Low.Events})
		assert.Equal(t, c.neutral, r.LeftOut.Of("event study: scores in neither tail"))
	}
}

func TestOneDateGivesMeansWithoutIntervals(t *testing.T) {
	in := noise(1, 150, 50, 0)
	floats.Span(in.Scores.Row(100), -1, 1)
	r := run(t, in, event.Options{})
	assert.NotNil(t, r.Study.Events.Difference.Drift.Value)
	assert.Nil(t, r.Study.Events.Difference.Drift.T)
	for _, warning := range []string{"too few separate dates", "No placebo", "No panel regression", "No market regression"} {
		assert.Contains(t, warnings(r), warning)
	}
}

func TestOneStockHasAStudyButNoRegressions(t *testing.T) {
	r := run(t, noise(1, 600, 1, 1), event.Options{})
	assert.NotNil(t, r.Study.Events.Difference.Drift.T)
	assert.Nil(t, r.Panel)
	assert.Nil(t, r.Market)
}

func TestScoresThatDifferOnlyByDateExplainOnlyTheMarket(t *testing.T) {
	in := noise(1, 300, 100, 0)
	for day := range 298 {
		floats.Span(in.Scores.Row(day), in.Market[day+2], in.Market[day+2])
		in.Market[day] += 0.001 * in.Returns.Row(day)[0]
	}
	r := run(t, in, event.Options{})
	assert.Contains(t, warnings(r), "No event study: there is no event")
	assert.Contains(t, warnings(r), `No panel regression: "score at lag 1" does not vary`)
	assert.InDelta(t, 0.01, *r.Market.Lags[1].Mean.Value, 0.001)
	assert.Nil(t, r.Market.Lags[1].Dispersion.Value)
}

func TestEveryScoreIsAnEventOrCountedAsLeftOut(t *testing.T) {
	in := noise(1, 200, 20, 0.3)
	for i := 0; i < len(in.Returns.Values); i += 37 {
		in.Returns.Values[i] = math.NaN()
	}
	in.Scores.Values[2000], in.Returns.Values[3000] = math.Inf(1), math.Inf(-1)
	r := run(t, in, event.Options{})
	accounted := r.Study.Events.Difference.Events + r.LeftOut.Of("infinite scores")
	for _, reason := range []string{
		"first scores, with too few to rank among", "scores in neither tail",
		"events with too few earlier returns for a beta", "events whose stock did not trade on the execution day",
	} {
		assert.Positive(t, r.LeftOut.Of("event study: "+reason), reason)
		accounted += r.LeftOut.Of("event study: " + reason)
	}
	assert.Equal(t, in.Scores.Count(), accounted)
}

func TestTheSeedMovesOnlyThePlacebo(t *testing.T) {
	in := noise(1, 200, 20, 0.3)
	r, other := run(t, in, event.Options{}), run(t, in, event.Options{Seed: 2})
	assert.Equal(t, r, run(t, in, event.Options{}))
	assert.Equal(t, r.Study.Events, other.Study.Events)
	assert.NotEqual(t, r.Study.Placebo, other.Study.Placebo)
}

func TestUnusableInputSaysWhy(t *testing.T) {
	constant, noMarket, misaligned := noise(1, 100, 20, 0), noise(1, 100, 20, 1), noise(1, 100, 20, 1)
	floats.Span(constant.Scores.Values, 0.1, 0.1)
	floats.AddConst(math.NaN(), noMarket.Market)
	misaligned.Market = nil
	for message, in := range map[string]event.Input{
		"no score falls on a priced stock": noise(1, 100, 20, 0), "every score is 0.1": constant,
		"allows no analysis": noMarket, "must share their dates": misaligned,
	} {
		_, err := event.Run(in, event.Options{})
		assert.ErrorContains(t, err, message)
	}
	for flag, o := range map[string]event.Options{
		"--before": {Before: -1}, "--after": {After: 1}, "--tail": {Tail: math.NaN()}, "--lags": {Lags: 21}, "--beta-days": {BetaDays: 5},
	} {
		_, err := event.Run(constant, o)
		assert.ErrorContains(t, err, flag)
	}
}
