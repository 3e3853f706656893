package service

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/evaluate"
	"tidings/core/figure"
	"tidings/core/market"
	"tidings/core/store"
	"tidings/core/study"
)

// follow returns the last step of a comparison, and how many there were.
func (r *replay) follow(page string, request CompareRequest) CompareStep {
	var step CompareStep
	for step.Stage != evaluate.Finished {
		var err error
		step, err = r.CompareStep(r.Context(), StepRequest{Request: request, Page: page, After: step.Number})
		require.NoError(r, err)
	}
	return step
}

// fresh compares as the command line does: in another service, which remembers nothing.
func (r *replay) fresh(request CompareRequest) figure.Sheet {
	other, err := Open(r.Context(), r.workspace.Dir, r.host)
	require.NoError(r, err)
	defer other.Close()
	c, err := other.Compare(r.Context(), request)
	require.NoError(r, err)
	return c.Sheet
}

func TestAKeptComparisonNeverOutlivesWhatItRestsOn(t *testing.T) {
	r := newReplay(t, 90)
	request := CompareRequest{Factors: []string{"labels", "reversal", "news-count"}, Options: evaluate.Options{Horizon: 2, Full: true}}
	const recalledSteps = 2
	var before figure.Sheet
	for _, change := range []struct {
		name string
		make func()
	}{
		{"nothing yet", func() {}},
		{"a day of data", r.advance},
		{"the run replaced", func() { r.make(study.Spec{Name: "labels", Model: study.Model{Plugin: "lexicon"}}) }},
		{"more factors tried", func() {
			for _, window := range []int{7, 8} {
				r.make(study.Spec{Name: "more", Model: study.Model{Plugin: "lexicon"}, Window: window})
			}
		}},
		{"industries", func() {
			moved := []market.Security{{Ticker: r.world.Bars[0].Ticker, Industry: "other", AsOf: r.world.Index[5].Date, Listed: market.Always, Delisted: market.Never}}
			require.NoError(t, plant(t.Context(), r.Service, "securities", "", moved, (*store.Import).Securities))
		}},
		{"rules", func() {
			require.NoError(t, os.WriteFile(filepath.Join(r.workspace.Dir, RulesFile), bytes.Replace(market.RulesFile(), []byte("rate = 0.001 "), []byte("rate = 0.05 "), 1), 0o600))
		}},
		{"a lock", func() {
			_, err := r.Lock(t.Context(), r.world.Index[80].Date.String())
			require.NoError(t, err)
		}},
		{"the lock opened", func() {
			_, err := r.Unlock(t.Context())
			require.NoError(t, err)
		}},
	} {
		change.make()
		computed, recalled, want := r.follow(change.name, request), r.follow(change.name+" again", request), r.fresh(request)
		assert.Greater(t, computed.Number, recalledSteps, change.name)
		assert.Equal(t, recalledSteps, recalled.Number, change.name)
		assert.Equal(t, want, computed.Sheet, change.name)
		assert.Equal(t, []any{want.Summary, want.Charts, want.Appendix}, []any{recalled.Sheet.Summary, recalled.Sheet.Charts, recalled.Sheet.Appendix}, change.name)
		assert.NotEqual(t, before, want, change.name)
		before = want
	}
}

func TestADamagedCacheIsComputedAgain(t *testing.T) {
	r := newReplay(t, 60)
	request := CompareRequest{Factors: []string{"labels"}}
	want := r.follow("first", request).Sheet
	files, err := filepath.Glob(filepath.Join(r.workspace.Dir, "cache", "comparisons", "*"))
	require.NoError(t, err)
	require.Len(t, files, 1)
	require.NoError(t, os.Truncate(files[0], 5000))
	assert.Equal(t, want, r.follow("second", request).Sheet)
}

func TestARequestThatComesLateDoesNotEndANewerOne(t *testing.T) {
	r := newReplay(t, 60)
	ask := func(serial, horizon int) (CompareStep, error) {
		return r.CompareStep(t.Context(), StepRequest{Request: CompareRequest{Factors: []string{"labels"}, Options: evaluate.Options{Horizon: horizon}}, Serial: serial})
	}
	_, err := ask(2, 5)
	require.NoError(t, err)
	_, err = ask(1, 10)
	assert.ErrorIs(t, err, errSuperseded)
	step, err := ask(2, 5)
	require.NoError(t, err)
	assert.Contains(t, step.Sheet.Subtitle, "5-day returns")
}

func TestASavedComparisonComesBackAsItWasSaved(t *testing.T) {
	r := newReplay(t, 40)
	saved := SavedComparison{"=周报 <b>", CompareRequest{Factors: []string{"size", "labels"}, Options: evaluate.Options{Horizon: 5, Against: []string{"labels"}, NewDays: new(0)}}}
	for range 2 {
		_, err := r.SaveComparison(t.Context(), saved)
		require.NoError(t, err)
	}
	_, err := r.SaveComparison(t.Context(), SavedComparison{saved.Name, CompareRequest{Factors: []string{"absent"}}})
	assert.ErrorContains(t, err, `no factor named "absent"`)
	all, err := r.Comparisons(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []SavedComparison{saved}, all)
	require.NoError(t, r.DeleteComparison(t.Context(), saved.Name))
	assert.ErrorContains(t, r.DeleteComparison(t.Context(), saved.Name), "no saved comparison")
}

func TestOnlyARunMadeAfterAPeriodWasOpenedIsWarnedOf(t *testing.T) {
	r := newReplay(t, 60)
	_, err := r.Lock(t.Context(), r.world.Index[50].Date.String())
	require.NoError(t, err)
	_, err = r.Unlock(t.Context())
	require.NoError(t, err)
	r.make(study.Spec{Name: "later", Model: study.Model{Plugin: "lexicon"}})
	for range 2 {
		r.advance()
		r.issueAt("labels", r.evening())
	}
	warnings := strings.Join(r.fresh(CompareRequest{Factors: []string{"labels", "later"}}).Warnings, "\n")
	assert.Contains(t, warnings, "later was made after the period")
	assert.NotContains(t, warnings, "labels was made after the period", "it was only brought up to date")
}

func TestLiveResultsHaveTheirFactorsColour(t *testing.T) {
	r := newReplay(t, 60)
	r.make(study.Spec{Name: "second", Model: study.Model{Plugin: "lexicon"}})
	for range 3 {
		r.issueAt("second", r.evening())
		r.advance()
	}
	compared := r.fresh(CompareRequest{Factors: []string{"second"}}).Charts[0].Series[0].Color
	assert.NotEqual(t, figure.FactorColor(0), compared)
	assert.Equal(t, compared, r.results("second").Sheet.Charts[0].Series[0].Color)
}
