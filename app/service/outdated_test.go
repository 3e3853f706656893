package service

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/corpus"
	"tidings/core/locale"
	"tidings/core/market"
	"tidings/core/store"
	"tidings/core/study"
)

func (r *replay) states() map[string]string {
	outdated, err := r.Outdated(r.Context())
	require.NoError(r, err)
	assert.Empty(r, locale.Missing(outdated, "labels", "mix", "judge"))
	states := map[string]string{}
	for _, result := range outdated {
		states[result.Name] = result.State
	}
	return states
}

func (r *replay) warningsOf(factor string) string {
	compared, err := r.Compare(r.Context(), CompareRequest{Factors: []string{factor}})
	require.NoError(r, err)
	return strings.Join(compared.Factors[0].Warnings, " ")
}

func (r *replay) undo(id int64) Undone {
	undone, err := r.Undo(r.Context(), UndoRequest{ID: id, Confirmed: true})
	require.NoError(r, err)
	assert.Empty(r, locale.Missing(undone, "news", "labels", "mix", "judge"))
	return undone
}

func (r *replay) mix() {
	_, err := r.Blend(r.Context(), study.BlendSpec{Name: "mix", Factors: []string{"labels", "reversal"}})
	require.NoError(r, err)
}

func TestNewerDaysLeaveResultsBehindAndOnlyChangedDataMakesThemStale(t *testing.T) {
	r := newReplay(t, 60)
	r.mix()
	_, err := r.Classify(t.Context(), study.ClassifySpec{Name: "judge", Texts: "news", Model: study.Model{Plugin: "lexicon"}}, unobserved)
	require.NoError(t, err)
	all := func(state string) map[string]string {
		return map[string]string{"labels": state, "mix": state, "judge": state}
	}

	var calendar []market.CalendarDay
	for _, day := range r.world.Index {
		calendar = append(calendar, market.CalendarDay{Date: day.Date, Open: true})
	}
	require.NoError(t, plant(t.Context(), r.Service, "calendar", "", calendar, (*store.Import).Calendar))
	require.NoError(t, plant(t.Context(), r.Service, "texts", "other", r.world.Texts[:5], labelledAtPublication))
	assert.Empty(t, r.states(), "neither a calendar that agrees nor another corpus changes anything")

	r.advance()
	assert.Equal(t, all(study.Behind), r.states())
	assert.NotContains(t, r.warningsOf("labels"), "stale")

	ticker := r.world.Securities[0].Ticker
	r.praise(ticker, r.world.Index[30].Date)
	assert.Equal(t, all(study.Stale), r.states())
	assert.Contains(t, r.warningsOf("mix"), "changed its data from "+r.world.Index[30].Date.String())
	rivalry, err := r.CompareClassifiers(t.Context(), ClassifiersRequest{Names: []string{"judge"}})
	require.NoError(t, err)
	assert.Contains(t, rivalry.Sheet.Warnings[0], "judge is stale")

	assert.Empty(t, r.undo(0).Stale)
	assert.Equal(t, all(study.Behind), r.states(), "they never saw what was undone")

	r.praise(ticker, r.world.Index[30].Date)
	r.make(study.Spec{Name: "labels", Model: study.Model{Plugin: "vendor-label"}})
	assert.Equal(t, map[string]string{"mix": study.Stale, "judge": study.Stale}, r.states())
	r.mix()
	assert.Equal(t, []string{"labels", "mix"}, r.undo(0).Stale)
	assert.Contains(t, r.warningsOf("labels"), "was undone")
	_, err = r.Export(t.Context(), "scores", "labels", filepath.Join(t.TempDir(), "scores.csv"))
	require.NoError(t, err, "a stale run's scores name texts that have gone")

	r.issueAt("mix", r.evening())
	assert.Equal(t, map[string]string{"judge": study.Behind}, r.states(), "a list is issued from factors that are up to date")

	r.make(study.Spec{Name: "labels", Model: study.Model{Plugin: "vendor-label"}, Window: 3})
	assert.Contains(t, r.warningsOf("mix"), `its member "labels" has been replaced`)
}

func TestATextBeforeTheLastCloseIsLateAndOneAfterItIsNot(t *testing.T) {
	r := newReplay(t, 40)
	for _, c := range []struct {
		hour  int
		state string
	}{{16, study.Behind}, {14, study.Stale}} {
		text := corpus.Text{Published: market.China.At(r.date(), c.hour), Tickers: []string{r.world.Securities[0].Ticker}, Title: "late", Label: "1"}
		require.NoError(t, plant(t.Context(), r.Service, "texts", "news", []corpus.Text{text}, labelledAtPublication))
		assert.Equal(t, c.state, r.states()["labels"], c.hour)
	}
}
