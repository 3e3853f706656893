package study_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/study"
	"tidings/plugins/sdk"
)

func (l lab) update(plugin study.Plugin, budget time.Duration) (study.Update, market.Panel, error) {
	record, err := study.Stored(l.Context(), l.workspace, "spy")
	require.NoError(l, err)
	update, failure := l.runner(plugin).Update(l.Context(), *record, budget)
	_, values, err := l.workspace.Factor(l.Context(), "spy")
	require.NoError(l, err)
	return update, values, failure
}

func TestAnUpdateScoresOnlyNewTextAndEqualsARunFromScratch(t *testing.T) {
	plain, seeds, sweep := spec(), spec(), spec()
	seeds.Seeds, sweep.Grid = []int64{1, 2}, study.Grid{"horizon": {1, 2, 3}}
	for name, c := range map[string]struct {
		spec         study.Spec
		models, fits int // in use, and to train for a new fold
	}{"plain": {plain, 1, 1}, "seeds": {seeds, 2, 2}, "sweep": {sweep, 3, 6}} {
		t.Run(name, func(t *testing.T) {
			l, plugin := newLab(t, newWorld(1, "2021-01-01", "2021-06-28")), learner(sdk.ReturnTarget, sdk.Shape{})
			l.run(plugin, c.spec)
			fitted, next := len(plugin.fits), newWorld(1, "2021-01-01", "2021-06-29")
			l.add(next)
			update, _, err := l.update(plugin, 0)
			require.NoError(t, err)
			arrived := slices.DeleteFunc(next.texts, func(text corpus.Text) bool {
				return text.Published.Before(market.China.Close(day("2021-06-28"))) || !text.Published.Before(market.China.Close(day("2021-06-29")))
			})
			require.NotEmpty(t, arrived)
			assert.Equal(t, study.Update{Run: "spy", Scored: c.models * len(arrived), Seconds: update.Seconds}, update)
			assert.Len(t, plugin.fits, fitted)

			july := newWorld(1, "2021-01-01", "2021-07-06")
			l.add(july)
			_, values, err := l.update(plugin, 0)
			require.ErrorContains(t, err, "needs a new model from 2021-07-01")
			assert.Len(t, plugin.fits, fitted)
			assert.Equal(t, day("2021-06-29"), values.Dates[len(values.Dates)-1])

			update, values, err = l.update(plugin, time.Minute)
			require.NoError(t, err)
			assert.Equal(t, 1, update.Fitted)
			assert.Len(t, plugin.fits, fitted+c.fits)
			_, afresh := newLab(t, july).run(learner(sdk.ReturnTarget, sdk.Shape{}), c.spec)
			assert.InDeltaSlice(t, afresh.Values, values.Values, 0)
		})
	}
}

func TestALateTrainingTextChangesNoModelInAnUpdate(t *testing.T) {
	l, plugin := newLab(t, newWorld(1, "2021-01-01", "2021-06-28")), learner(sdk.ReturnTarget, sdk.Shape{})
	_, before := l.run(plugin, spec())
	l.addTexts("news", "", corpus.Text{Published: market.China.At(day("2021-02-10"), 9), Tickers: []string{"A"}, Title: "late"})
	update, after, err := l.update(plugin, time.Hour)
	require.NoError(t, err)
	assert.Equal(t, []int{0, 0, 2}, []int{update.Scored, update.Fitted, update.Drifted}) // February trains the folds of April and May
	assert.InDeltaSlice(t, before.Values, after.Values, 0)
}

// rebuilt is a spy with another program.
type rebuilt struct{ *spy }

func (rebuilt) Executable() string { return "update_test.go" }

func TestAnUpdateRefusesAnotherProgramOrDevice(t *testing.T) {
	l, plugin := newLab(t, newWorld(1, "2021-01-01", "2021-04-20")), learner(sdk.ReturnTarget, sdk.Shape{})
	l.run(plugin, spec())
	_, _, err := l.update(rebuilt{plugin}, time.Hour)
	require.ErrorContains(t, err, "spy or its files have changed")
	plugin.plan.Device = sdk.DeviceCUDA
	_, _, err = l.update(plugin, time.Hour)
	require.ErrorContains(t, err, "would now run on cuda")
	assert.Len(t, plugin.fits, 1)
}

func TestTheReasonsOfAValueAddUpToIt(t *testing.T) {
	w := newWorld(2, "2021-01-01", "2021-04-26")
	for i := range w.texts {
		w.texts[i].Report.Broker = []string{"north", "south", "east"}[i%3]
	}
	l, tickers := newLab(t, w), []string{"A", "B", "C", "D"}
	for _, aggregate := range []sdk.AggregationKind{sdk.DecayedSum, sdk.Mean, sdk.LatestPerBroker, sdk.SameDay} {
		s := spec()
		s.Aggregate = string(aggregate)
		record, values := l.run(learner(sdk.ReturnTarget, sdk.Shape{}), s)
		evidence, err := record.Evidence(t.Context(), l.workspace, day("2021-04-26"))
		require.NoError(t, err)
		reasons, err := evidence.Reasons(t.Context(), market.China, day("2021-04-26"), tickers)
		require.NoError(t, err)
		require.NotEmpty(t, reasons)
		for ticker, texts := range reasons {
			sum := 0.0
			for _, reason := range texts {
				sum += reason.Contribution
				assert.LessOrEqual(t, reason.Contribution, texts[0].Contribution)
				assert.Contains(t, reason.Title, " "+ticker+" ")
			}
			assert.InDelta(t, values.Get(len(values.Dates)-1, market.Find(values.Tickers, ticker)), sum, 1e-9, aggregate)
		}
	}
}
