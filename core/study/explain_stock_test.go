package study_test

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/study"
	"tidings/plugins/sdk"
)

// attentive is a spy that explains with the score that it would give. A day weighs
// its age, a text its place from 1, and a text's first two words 1/4 and 3/4.
type attentive struct {
	*spy
	spoil func(*sdk.Explanation)
}

func newAttentive(shape sdk.Shape) *attentive {
	return &attentive{learner(sdk.ReturnTarget, shape), func(*sdk.Explanation) {}}
}

func (a *attentive) Description() sdk.Description {
	description := a.spy.Description()
	description.Explains = true
	return description
}

func (a *attentive) Explain(ctx context.Context, job sdk.ExplainJob) ([]sdk.Explanation, error) {
	scores, err := a.Score(ctx, job.ScoreJob)
	e := sdk.Explanation{Method: "attention", Score: scores[0]}
	for age := range a.plan.Shape.Days {
		e.Days = append(e.Days, float64(age))
	}
	for i := range job.Samples[0].Items {
		e.Documents = append(e.Documents, float64(i+1))
		e.Spans = append(e.Spans, sdk.Span{Item: i, End: 1, Weight: 0.25}, sdk.Span{Item: i, Start: 1, End: 2, Weight: 0.75})
	}
	a.spoil(&e)
	return []sdk.Explanation{e}, err
}

func TestAStocksExplanationHasTheScoreThatTheRunStored(t *testing.T) {
	sweep, seeded := gridSpec(study.Grid{"text_share": {0.7, 0.8}}), spec()
	sweep.Seeds, seeded.Seeds, seeded.Trade, seeded.LeadMinutes = []int64{1, 2}, []int64{1, 2}, "same-close", 300
	sweep.MaxTrain, seeded.MaxTrain = 60, 60 // so that the seeds learn from different samples
	for _, c := range []struct {
		spec  study.Spec
		shape sdk.Shape
	}{{seeded, sdk.Shape{}}, {seeded, sdk.Shape{Days: 6, PerDay: 1}}, {sweep, sdk.Shape{Days: 6, PerDay: 2}}} {
		l, plugin := newLab(t, half2021()), newAttentive(c.shape)
		whole, _ := l.run(plugin, c.spec)
		for _, name := range []string{whole.Name, whole.SeedRuns()[1]} {
			info, scores, err := l.workspace.RunScores(t.Context(), name)
			require.NoError(t, err)
			record, err := study.RecordOf(info)
			require.NoError(t, err)
			folds := map[int]bool{}
			for part := range slices.Chunk(scores, len(scores)/6) {
				e, err := l.runner(plugin).ExplainStock(t.Context(), *record, part[0].Ticker, part[0].Date.String(), study.Approach{})
				require.NoError(t, err)
				var want, got []float64
				for _, score := range scores {
					if score.Ticker == part[0].Ticker && score.Date == part[0].Date {
						want = append(want, score.Score)
					}
				}
				for _, s := range e.Samples {
					got, folds[s.Fold] = append(got, *s.Score), true
				}
				assert.Equal(t, want, got)
				assert.Empty(t, e.Warnings)
			}
			assert.Len(t, folds, 3)
		}
	}
}

// aboutE adds a stock whose texts in June are only those given.
func aboutE(t *testing.T, texts ...corpus.Text) lab {
	w := half2021()
	for _, bar := range w.bars {
		if bar.Ticker == "A" {
			bar.Ticker = "E"
			w.bars = append(w.bars, bar)
		}
	}
	w.texts = append(w.texts, texts...)
	return newLab(t, w)
}

func textOfE(date string, hour int, title string) corpus.Text {
	return corpus.Text{Published: market.China.At(day(date), hour), Tickers: []string{"E"}, Title: title}
}

func TestAStocksExplanationPutsEachWeightOnItsDayTextAndWord(t *testing.T) {
	l := aboutE(t, textOfE("2021-06-07", 16, "😀涨停"), textOfE("2021-06-08", 9, "利好"), textOfE("2021-06-10", 10, "亏损"), textOfE("2021-06-10", 16, "太晚"))
	plugin := newAttentive(sdk.Shape{Days: 3, PerDay: 5})
	record, _ := l.run(plugin, spec())
	e, err := l.runner(plugin).ExplainStock(t.Context(), record, "E", "2021-06-10", study.Approach{})
	require.NoError(t, err)
	var got [][]any
	for _, day := range e.Samples[0].Days {
		got = append(got, []any{day.Date, *day.Weight, day.Shade})
		for _, text := range day.Texts {
			got = append(got, []any{text.Time, text.Title, *text.Weight})
		}
	}
	assert.Equal(t, [][]any{
		{"2021-06-10", 0.0, 0.0}, {"2021-06-10 10:00", "亏损", 3.0},
		{"2021-06-09", 1.0, 0.5},
		{"2021-06-08", 2.0, 1.0}, {"2021-06-08 09:00", "利好", 2.0}, {"2021-06-07 16:00", "😀涨停", 1.0},
	}, got)
	assert.Equal(t, []study.Piece{{Text: "😀", Weight: 0.25}, {Text: "涨", Weight: 0.75, Shade: 1}, {Text: "停"}}, e.Samples[0].Days[2].Texts[1].Pieces)
	assert.False(t, e.Signed)
}

func TestAStockThatCannotBeExplainedSaysWhy(t *testing.T) {
	l, plugin := aboutE(t, textOfE("2021-06-01", 9, "利好"), textOfE("2021-06-10", 9, "亏损")), newAttentive(sdk.Shape{Days: 2, PerDay: 5})
	record, _ := l.run(plugin, spec())
	explain := func(ticker, date string) (study.StockExplanation, error) {
		return l.runner(plugin).ExplainStock(t.Context(), record, ticker, date, study.Approach{})
	}
	refusal := func(ticker, date string) error {
		_, err := explain(ticker, date)
		return err
	}
	assert.ErrorContains(t, refusal("E", "2021-06-05"), "the nearest dates with one are 2021-06-01, 2021-06-02, 2021-06-10, 2021-06-11")
	assert.ErrorContains(t, refusal("F", "2021-06-01"), `no score for "F" on any date`)
	assert.ErrorContains(t, refusal("E", "June"), "YYYY-MM-DD")

	plugin.spoil = func(e *sdk.Explanation) { e.Spans[0].Item = 1 }
	assert.ErrorContains(t, refusal("E", ""), "in text 2 of a sample of 1")
	plugin.spoil = func(e *sdk.Explanation) { e.Days = e.Days[:1] }
	assert.ErrorContains(t, refusal("E", ""), "weighed 1 days of a sample of 2")
	plugin.spoil = func(e *sdk.Explanation) { e.Score.Value++ }
	e, err := explain("E", "")
	require.NoError(t, err)
	assert.Equal(t, "2021-06-11", e.Date)
	assert.Contains(t, e.Warnings[0], "no longer gives the stored score")

	l.addTexts("news", "", textOfE("2021-06-09", 9, "补发"))
	assert.ErrorContains(t, refusal("E", "2021-06-10"), "have changed since")
	assert.NoError(t, refusal("E", "2021-06-11"))
}
