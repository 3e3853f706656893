package study_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/study"
	"tidings/plugins/sdk"
)

// tipster scores a text with the depth-th number of its title, and abstains if there is none.
type tipster struct{ *spy }

func (tipster) Score(_ context.Context, job sdk.ScoreJob) ([]sdk.Score, error) {
	params, err := sdk.Decode[spyParams](job.Params)
	scores := make([]sdk.Score, len(job.Samples))
	for i, sample := range job.Samples {
		tips := strings.Fields(job.Documents[sample.Items[0].Document].Title)
		if scores[i].Abstain = params.Depth > len(tips); !scores[i].Abstain {
			scores[i].Value, _ = strconv.ParseFloat(tips[params.Depth-1], 64)
		}
	}
	return scores, err
}

// tippedWorld has a text for each stock and day with three numbers. One of the first two, as right
// says, is the return from the next close to the one after, and the other its opposite. The third
// is the return up to the next close, which cannot be traded.
func tippedWorld(right func(market.Date) int) world {
	const stocks = 4
	w := world{bars: half2021().bars}
	for i, bar := range w.bars[:len(w.bars)-2*stocks] {
		next, after := w.bars[i+stocks].Values[market.Close], w.bars[i+2*stocks].Values[market.Close]
		tips := []any{1 - after/next, 1 - after/next, next/bar.Values[market.Close] - 1}
		tips[right(bar.Date)] = after/next - 1
		w.texts = append(w.texts, corpus.Text{Published: market.China.At(bar.Date, 10), Tickers: []string{bar.Ticker}, Title: fmt.Sprint(tips...)})
	}
	return w
}

func gridSpec(grid study.Grid) study.Spec {
	s := spec()
	s.Grid = grid
	return s
}

func chosen(r study.Record) (labels []string) {
	for _, choice := range r.Sweep.Choices {
		labels = append(labels, r.Sweep.Settings[choice.Setting].Label)
	}
	return labels
}

func TestEachFoldTakesTheSettingThatEarnedMostJustBeforeIt(t *testing.T) {
	w := tippedWorld(func(d market.Date) int { // the first tip is right in April alone
		if d.MonthStart() == day("2021-04-01") {
			return 0
		}
		return 1
	})
	for name, target := range map[string]sdk.TargetKind{"trained": sdk.ReturnTarget, "untrained": sdk.NoTarget} {
		t.Run(name, func(t *testing.T) {
			l, plugin, s := newLab(t, w), tipster{learner(target, sdk.Shape{})}, gridSpec(study.Grid{"depth": {4, 3, 1, 2}})
			s.Aggregate = "none"
			record, values := l.run(plugin, s)
			assert.Equal(t, []string{"depth=2", "depth=1", "depth=2"}, chosen(record))
			assert.Equal(t, study.Choice{Setting: 3, From: "2021-03-14", To: "2021-03-31", Rivals: 3}, record.Sweep.Choices[0])
			assert.Equal(t, "2021-04-01", record.First)
			assert.JSONEq(t, `{"mode":"fast"}`, string(record.Params))
			got := cells(values, market.Never)
			for date, sign := range map[string]float64{"2021-04-13": -1, "2021-05-11": -1, "2021-06-15": 1} { // each fold is a month late
				tradable := w.close((day(date)+2).String(), "B")/w.close((day(date)+1).String(), "B") - 1
				assert.InDelta(t, sign*tradable, got[date+" B"], 1e-12, date)
			}
			_, scores, err := l.workspace.RunScores(t.Context(), "spy")
			require.NoError(t, err)
			assert.Len(t, scores, len(got))
			records, err := l.workspace.RunRecords(t.Context())
			require.NoError(t, err)
			assert.Len(t, records, 4+1)

			s.Choose = "once"
			record, _ = l.run(plugin, s)
			assert.Equal(t, []string{"depth=2", "depth=2", "depth=2"}, chosen(record))
		})
	}
}

func TestNothingFromACutOffOnChangesItsChoice(t *testing.T) {
	s := gridSpec(study.Grid{"target": {"return", "publication"}, "max-train": {"30", "40", "50"}})
	s.Aggregate, s.Trade = "none", "same-close"
	whole := newWorld(1, "2021-01-01", "2021-05-20")
	for _, bar := range whole.bars { // every stock has news on the eve of the cut-off
		if bar.Date == day("2021-03-31") {
			whole.texts = append(whole.texts, corpus.Text{Published: market.China.At(bar.Date, 10), Tickers: []string{bar.Ticker}, Title: bar.Ticker})
		}
	}
	want, _ := newLab(t, whole).run(learner(sdk.ReturnTarget, sdk.Shape{}), s)
	past, _ := whole.split(day("2021-03-31"))
	var later []int
	for seed := range uint64(4) {
		_, future := newWorld(2+seed, "2021-01-01", "2021-05-20").split(day("2021-03-31"))
		random := rand.New(rand.NewPCG(seed, 0))
		for i := range future.bars { // moves that would swamp the validation period, were they seen
			future.bars[i].Values[market.Close] *= 1 + 99*random.Float64()
		}
		got, _ := newLab(t, world{slices.Concat(past.bars, future.bars), slices.Concat(past.texts, future.texts)}).run(learner(sdk.ReturnTarget, sdk.Shape{}), s)
		assert.Equal(t, want.Sweep.Choices[0], got.Sweep.Choices[0])
		later = append(later, got.Sweep.Choices[1].Setting)
	}
	assert.Equal(t, 6, want.Sweep.Choices[0].Rivals)
	assert.Greater(t, len(slices.Compact(later)), 1, "the next choice does see those days")
}

func TestASettingIsTriedWithAModelThatHasNotSeenTheValidationPeriod(t *testing.T) {
	plugin := learner(sdk.ReturnTarget, sdk.Shape{})
	record, _ := newLab(t, half2021()).run(plugin, gridSpec(study.Grid{"depth": {1}}))
	require.Len(t, plugin.fits, 6)
	for i, trial := range plugin.fits[3:] {
		assert.Less(t, weekdaysAfter(market.Date(trial.Validation[len(trial.Validation)-1].Day), 4), day(record.Sweep.Choices[i].From))
	}
}

func TestAFailedSweepResumesAndAWiderOneFitsOnlyWhatIsNew(t *testing.T) {
	l, plugin, s := newLab(t, half2021()), learner(sdk.ReturnTarget, sdk.Shape{}), gridSpec(study.Grid{"depth": {1, 2}, "window": {5, 10}})
	plugin.failAt = 8
	require.ErrorContains(t, l.fail(plugin, s), "setting depth=2 window=5: fold 2 of 3: out of memory")
	record, _ := l.run(plugin, s)
	assert.Positive(t, record.LeftOut.Of("samples before the first test day"))
	assert.Len(t, plugin.fits, 2*6+1, "three folds and three trials for each depth, whatever the window")
	s.Grid["depth"] = []any{1, 2, 3}
	l.run(plugin, s)
	assert.Len(t, plugin.fits, 3*6+1)
}

func TestSeedsAreAveraged(t *testing.T) {
	l, plugin, s := newLab(t, half2021()), learner(sdk.ReturnTarget, sdk.Shape{}), spec()
	s.MaxTrain = 40
	want := map[string]float64{}
	for _, s.Seed = range []int64{1, 2} {
		_, values := l.run(plugin, s)
		for cell, v := range cells(values, market.Never) {
			want[cell] += v / 2
		}
	}
	require.NotEqual(t, plugin.fits[0].Documents, plugin.fits[3].Documents)
	s.Seed, s.Seeds = 0, []int64{1, 2}
	record, values := l.run(plugin, s)
	assert.InDeltaMapValues(t, want, cells(values, market.Never), 1e-9)
	assert.Equal(t, 3, record.Reused)
}

func TestASmallerShareOfTheTextsIsPartOfALargerOne(t *testing.T) {
	w := half2021()
	l, s := newLab(t, w), spec()
	var previous []sdk.Document
	for _, s.TextShare = range []float64{0.2, 0.5, 1} {
		plugin := learner(sdk.NoTarget, sdk.Shape{})
		plugin.plan.Outside = []sdk.Resource{{Name: fmt.Sprint(s.TextShare)}} // so that no score is reused
		record, _ := l.run(plugin, s)
		assert.InDelta(t, 1-s.TextShare, float64(record.LeftOut.Of("texts outside the share kept"))/float64(len(w.texts)), 0.06)
		assert.Subset(t, plugin.scored[0].Documents, previous)
		previous = plugin.scored[0].Documents
	}
}

func TestABadGridIsRefusedBeforeAnyFit(t *testing.T) {
	l, huge := newLab(t, half2021()), study.Grid{}
	for i := range 70 {
		huge[fmt.Sprint("p", i)] = []any{1, 2}
	}
	for want, grid := range map[string]study.Grid{
		"at most 200":                  huge,
		"depth=0 is not valid":         {"depth": {1, 0}},
		`no parameter "width"`:         {"width": {1}},
		`no parameter "window"`:        {"param:window": {1}},
		"no values":                    {"depth": {}},
		"the same value twice":         {"depth": {1, "1"}},
		"a seed is never chosen":       {"seed": {1, 2}},
		"cannot vary train-months":     {"train-months": {3, 4}},
		"text_share=0 is not a value":  {"text_share": {1, 0}},
		"window=soon is not a value":   {"window": {"soon"}},
		"--text-share must be above 0": {"text_share": {1, 2}},
		"only with --target publicati": {"adjust": {"raw"}, "target": {"publication", "return"}},
	} {
		plugin := learner(sdk.ReturnTarget, sdk.Shape{})
		assert.ErrorContains(t, l.fail(plugin, gridSpec(grid)), want)
		assert.Empty(t, plugin.fits, want)
	}
}
