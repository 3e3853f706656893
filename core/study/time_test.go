package study_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/study"
	"tidings/plugins/sdk"
)

func half2021() world { return newWorld(1, "2021-01-01", "2021-06-30") }

// split divides a world at the close of a day.
func (w world) split(last market.Date) (before, after world) {
	for _, bar := range w.bars {
		if bar.Date <= last {
			before.bars = append(before.bars, bar)
		} else {
			after.bars = append(after.bars, bar)
		}
	}
	for _, text := range w.texts {
		if text.Published.Before(market.China.Close(last)) {
			before.texts = append(before.texts, text)
		} else {
			after.texts = append(after.texts, text)
		}
	}
	return before, after
}

func cells(p market.Panel, last market.Date) map[string]float64 {
	all := map[string]float64{}
	for t, date := range p.Dates {
		for stock, v := range p.Row(t) {
			if date <= last && !math.IsNaN(v) {
				all[date.String()+" "+p.Tickers[stock]] = v
			}
		}
	}
	return all
}

func TestNothingAfterADateChangesAValueUpToIt(t *testing.T) {
	for name, c := range map[string]struct {
		plugin *spy
		change func(*study.Spec)
	}{
		"labels":           {learner(sdk.LabelOrReturn, sdk.Shape{}), func(*study.Spec) {}},
		"returns":          {learner(sdk.ReturnTarget, sdk.Shape{}), func(s *study.Spec) { s.MaxTrain = 50 }},
		"windows":          {learner(sdk.ReturnTarget, sdk.Shape{Days: 4, PerDay: 1}), func(s *study.Spec) { s.Aggregate = "none" }},
		"next open":        {learner(sdk.ReturnTarget, sdk.Shape{}), func(s *study.Spec) { s.Trade = "next-open" }},
		"same close":       {learner(sdk.ReturnTarget, sdk.Shape{}), func(s *study.Spec) { s.Trade, s.Horizon = "same-close", 1 }},
		"publication":      {learner(sdk.PublicationTarget, sdk.Shape{}), func(s *study.Spec) { s.Trade, s.Aggregate = "same-close", "none" }},
		"wide publication": {learner(sdk.PublicationTarget, sdk.Shape{}), func(s *study.Spec) { s.ClosesBefore, s.ClosesAfter, s.TrainTexts = 2, 4, "copy" }},
		"sweep":            {learner(sdk.ReturnTarget, sdk.Shape{}), func(s *study.Spec) { s.Grid = study.Grid{"text_share": {0.9, 1}} }},
		"another corpus":   {learner(sdk.LabelTarget, sdk.Shape{}), func(s *study.Spec) { s.TrainTexts = "copy" }},
	} {
		t.Run(name, func(t *testing.T) {
			s := spec()
			c.change(&s)
			factorOf := func(w world) market.Panel {
				l := newLab(t, w)
				l.addTexts("copy", "at-publication", w.texts...)
				_, values := l.run(c.plugin, s)
				return values
			}
			whole := half2021()
			// A stock that lists late, with news from before it does.
			whole.bars = slices.DeleteFunc(whole.bars, func(b market.Bar) bool { return b.Ticker == "A" && b.Date < day("2021-05-10") })
			want := factorOf(whole)
			for _, last := range []market.Date{day("2021-04-01"), day("2021-05-03"), day("2021-05-21")} {
				past, _ := whole.split(last)
				_, otherFuture := newWorld(2, "2021-01-01", "2021-07-31").split(last)
				require.NotEmpty(t, cells(want, last))
				assert.Equal(t, cells(want, last), cells(factorOf(past), last), "cut at %s", last)
				scrambled := factorOf(world{slices.Concat(past.bars, otherFuture.bars), slices.Concat(past.texts, otherFuture.texts)})
				assert.Equal(t, cells(want, last), cells(scrambled, last), "scrambled after %s", last)
				assert.NotEqual(t, cells(want, last+7), cells(scrambled, last+7))
			}
		})
	}
}

func TestImportOrderChangesNothing(t *testing.T) {
	w, s := half2021(), spec()
	s.MaxTrain = 40
	plugin := learner(sdk.ReturnTarget, sdk.Shape{Days: 3, PerDay: 1})
	want, wantValues := newLab(t, w).run(plugin, s)

	random := rand.New(rand.NewPCG(1, 2))
	random.Shuffle(len(w.texts), func(i, j int) { w.texts[i], w.texts[j] = w.texts[j], w.texts[i] })
	slices.Reverse(w.bars)
	l := newLab(t, world{w.bars[:100], w.texts[:100]})
	l.add(w)
	got, gotValues := l.run(plugin, s)
	assert.Equal(t, want.DataHash, got.DataHash)
	assert.Equal(t, cells(wantValues, market.Never), cells(gotValues, market.Never))
}

// weekdaysAfter is the test's own trading calendar.
func weekdaysAfter(d market.Date, n int) market.Date {
	for n > 0 {
		if d++; d.Time().Weekday() != time.Saturday && d.Time().Weekday() != time.Sunday {
			n--
		}
	}
	return d
}

func TestReturnTargetsStartAtExecutionAndArePurgedOnBothSides(t *testing.T) {
	w, plugin := half2021(), learner(sdk.ReturnTarget, sdk.Shape{})
	closes := map[string]float64{}
	for _, bar := range w.bars {
		closes[fmt.Sprint(bar.Date, bar.Ticker)] = bar.Values[market.Close]
	}
	gain := func(d market.Date, ticker string) float64 {
		return closes[fmt.Sprint(weekdaysAfter(d, 4), ticker)]/closes[fmt.Sprint(weekdaysAfter(d, 1), ticker)] - 1
	}
	record, _ := newLab(t, w).run(plugin, spec())
	require.Len(t, plugin.fits, 3)
	for i, job := range plugin.fits {
		cutoff := day(record.Schedule[i].TestFrom)
		assert.Equal(t, market.NewDate(2021, time.Month(4+i), 1), cutoff)
		assert.GreaterOrEqual(t, market.Date(job.Train[0].Day), cutoff.AddMonths(-3))
		assert.Less(t, weekdaysAfter(market.Date(job.Train[len(job.Train)-1].Day), 4), market.Date(job.Validation[0].Day))
		assert.Less(t, weekdaysAfter(market.Date(job.Validation[len(job.Validation)-1].Day), 4), cutoff)
		for _, e := range slices.Concat(job.Train, job.Validation) {
			d, ticker := market.Date(e.Day), strings.Fields(job.Documents[e.Items[0].Document].Title)[1]
			want := gain(d, ticker) - (gain(d, "A")+gain(d, "B")+gain(d, "C")+gain(d, "D"))/4
			require.InDelta(t, want, e.Target, 1e-12)
			require.Equal(t, want > 0, e.Class == 1)
		}
	}
}

func TestAnUnstatedLabelTrainsOnlyThirtyDaysOnAndNeverReachesScoring(t *testing.T) {
	plugin := learner(sdk.LabelOrReturn, sdk.Shape{})
	record, _ := newLab(t, half2021()).run(plugin, spec())
	assert.Equal(t, "label", record.Spec.Target)
	job := plugin.fits[0]
	last := func(examples []sdk.Example) market.Date {
		return market.DateOf(published(t, job.Documents[examples[len(examples)-1].Items[0].Document]))
	}
	assert.Equal(t, day("2021-03-01"), last(job.Validation)) // known on 31 March, the eve of the cut-off
	assert.Equal(t, market.Date(job.Validation[0].Day)-31, last(job.Train))
	for _, d := range slices.Concat(job.Documents, plugin.scored[0].Documents) {
		require.Zero(t, d.Label)
	}
}

func TestNoFoldScoresATextThatItTrainedOn(t *testing.T) {
	w, plugin := half2021(), learner(sdk.LabelTarget, sdk.Shape{})
	l := newLab(t, w)
	l.addTexts("news", "at-publication", w.texts...)
	record, _ := l.run(plugin, spec())
	require.Len(t, plugin.scored, 3)
	for i, job := range plugin.scored {
		for _, d := range job.Documents {
			require.NotContains(t, plugin.fits[i].Documents, d)
		}
	}
	assert.Equal(t, "2021-04-01", record.First)
}

func text(at, title, label string) corpus.Text {
	when, err := time.ParseInLocation("2006-01-02 15:04", at, market.China.Zone())
	if err != nil {
		panic(err)
	}
	return corpus.Text{Published: when, Title: title, Label: label, Tickers: []string{"A"}}
}

func TestTheLabelFactorMatchesAHandCalculation(t *testing.T) {
	late := text("2021-01-04 09:00", "received on Wednesday", "1")
	late.Received = text("2021-01-13 10:00", "", "").Published
	l := newLab(t, world{bars: half2021().bars})
	l.addTexts("news", "at-publication", late,
		text("2021-01-07 14:00", "Thursday", "1"), text("2021-01-08 15:30", "Friday evening", "0"), text("2021-01-10 08:00", "Sunday", "0"),
		text("2021-01-12 09:00", "Thursday", "1"), text("2021-02-08 09:00", "Thursday", "1"), text("2021-01-12 10:00", "快讯", "1"))
	plugin := labelReader()
	plugin.plan.DropTitlesWith = []string{"快讯"}
	record, values := l.run(plugin, spec())
	assert.InDeltaMapValues(t, map[string]float64{
		"2021-01-07 A": 1, "2021-01-08 A": 29.0 / 30, "2021-01-11 A": 26.0/30 - 2, "2021-01-12 A": (25.0 - 58) / 30, "2021-01-13 A": (24.0-56)/30 + 1,
	}, cells(values, day("2021-01-13")), 1e-12)
	assert.InDelta(t, (-2*2.0+4)/30+1, cells(values, market.Never)["2021-02-08 A"], 1e-12, "a month on, the same words are news again")
	assert.Equal(t, "1 texts that repeat one of the last 30 days, 1 texts dropped by the plugin's title filter", record.LeftOut.String())
}

func TestALabelIsTradedOnlyOnceItIsStatedToBeKnown(t *testing.T) {
	l := newLab(t, world{half2021().bars, []corpus.Text{text("2021-01-04 09:00", "news", "1")}})
	assert.ErrorContains(t, l.fail(labelReader(), spec()), "--label-known at-publication")
	l.addTexts("news", "after:3", text("2021-01-04 09:00", "news", "1"))
	record, _ := l.run(labelReader(), spec())
	assert.Equal(t, "2021-01-07", record.First)
}

func TestAWindowHoldsTheLatestTextsOfEachDayAndLosesNoWeekend(t *testing.T) {
	l := newLab(t, world{half2021().bars, []corpus.Text{
		text("2021-01-07 09:00", "early", ""), text("2021-01-07 10:00", "noon", ""), text("2021-01-07 11:00", "late", ""), text("2021-01-08 16:00", "weekend", ""),
	}})
	plugin := &spy{plan: sdk.Plan{Fields: []sdk.Field{sdk.Title}, Shape: sdk.Shape{Days: 2, PerDay: 2}}}
	l.run(plugin, spec())
	var got []string
	for _, sample := range plugin.scored[0].Samples {
		var items []string
		for _, item := range sample.Items {
			items = append(items, fmt.Sprint(plugin.scored[0].Documents[item.Document].Title, item.DaysAgo))
		}
		got = append(got, strings.Join(items, " "))
	}
	assert.Equal(t, []string{"noon0 late0", "noon1 late1", "weekend1"}, got)
	assert.Len(t, plugin.scored[0].Documents, 3)
}

func TestAnUndatedCorpusTrainsOnceIsNamedAndIsNeverScored(t *testing.T) {
	w := half2021()
	undated := slices.Clone(w.texts[100:160])
	for i := range undated {
		undated[i].Published, undated[i].Body = time.Time{}, "the scored copy has only the title"
	}
	l, plugin, s := newLab(t, w), learner(sdk.LabelOrReturn, sdk.Shape{}), spec()
	l.addTexts("forum", "", undated...)
	s.TrainTexts = "forum"
	record, _ := l.run(plugin, s)
	assert.Len(t, plugin.fits, 1)
	assert.Less(t, record.First, "2021-01-05")
	assert.Equal(t, 60, record.LeftOut.Of("texts that are also in the undated training corpus"))
	assert.Equal(t, "spy rests on outside knowledge that could have seen the whole period: corpus forum, undated.", record.Hindsight(record.First, record.Last))
}

func TestDatedKnowledgeMarksOnlyThePeriodItCouldHaveSeen(t *testing.T) {
	record := study.Record{Name: "bert", Identity: study.Identity{Outside: []study.Outside{{Kind: "checkpoint", Name: "base", Date: "2018-11-03"}}}}
	assert.Contains(t, record.Hindsight("2018-01-02", "2020-01-02"), "the period up to 2018-11-03")
	assert.Contains(t, record.Hindsight("2015-01-02", "2016-01-04"), "the whole period")
	assert.Empty(t, record.Hindsight("2019-01-02", "2020-01-02"))
}
