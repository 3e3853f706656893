package study_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/store"
	"tidings/core/study"
	"tidings/plugins/sdk"
)

// targets returns, by title, the examples of a fit.
func targets(job sdk.FitJob) map[string]sdk.Example {
	all := map[string]sdk.Example{}
	for _, e := range slices.Concat(job.Train, job.Validation) {
		all[job.Documents[e.Items[0].Document].Title] = e
	}
	return all
}

func (w world) close(date, ticker string) float64 {
	i := slices.IndexFunc(w.bars, func(b market.Bar) bool { return b.Date == day(date) && b.Ticker == ticker })
	return w.bars[i].Values[market.Close]
}

func bareDate(date, title string) corpus.Text {
	return corpus.Text{Published: market.China.EndOf(day(date)), DateOnly: true, Title: title, Tickers: []string{"A"}}
}

func TestAReturnAroundPublicationSpansTheClosesOnEitherSideOfTheText(t *testing.T) {
	w := half2021()
	late := text("2021-01-13 10:00", "received on Friday", "")
	late.Received = text("2021-01-15 10:00", "", "").Published
	w.texts = append(w.texts, late, bareDate("2021-01-13", "Wednesday"), bareDate("2021-01-16", "Saturday"),
		text("2021-01-13 10:00", "morning", ""), text("2021-01-13 14:45", "in the lead", ""), text("2021-01-13 15:00", "on the bell", ""),
		text("2021-01-17 10:00", "Sunday", ""), text("2021-01-01 10:00", "before the first close", ""))
	l := newLab(t, w)
	for _, c := range []struct {
		before, after int
		spans         map[string][2]int // days of January 2021, when the 13th was a Wednesday
	}{
		{0, 0, map[string][2]int{
			"morning": {12, 13}, "in the lead": {12, 13}, "received on Friday": {12, 13}, "on the bell": {13, 14},
			"Wednesday": {12, 14}, "Saturday": {15, 18}, "Sunday": {15, 18},
		}},
		{2, 3, map[string][2]int{"morning": {11, 15}, "Wednesday": {11, 18}, "Sunday": {14, 20}}},
	} {
		plugin, s := learner(sdk.PublicationTarget, sdk.Shape{}), spec()
		s.Adjust, s.Trade, s.ClosesBefore, s.ClosesAfter = "raw", "same-close", c.before, c.after
		l.run(plugin, s)
		got := targets(plugin.fits[0])
		for title, span := range c.spans {
			want := w.close(fmt.Sprint("2021-01-", span[1]), "A")/w.close(fmt.Sprint("2021-01-", span[0]), "A") - 1
			assert.InDelta(t, want, got[title].Target, 1e-12, title)
		}
		assert.EqualValues(t, day("2021-01-13"), got["morning"].Day)
		assert.EqualValues(t, day("2021-01-14"), got["in the lead"].Day)
		assert.NotContains(t, got, "before the first close")
	}
}

func TestASuspendedStocksTextsAreDroppedAndCounted(t *testing.T) {
	w := half2021()
	w.texts = slices.DeleteFunc(w.texts, func(t corpus.Text) bool { return t.Tickers[0] == "A" })
	w.bars = slices.DeleteFunc(w.bars, func(b market.Bar) bool { return b.Ticker == "A" && b.Date == day("2021-01-13") })
	w.texts = append(w.texts, text("2021-01-12 10:00", "eve", ""), text("2021-01-13 10:00", "halt", ""),
		bareDate("2021-01-13", "across"), text("2021-01-14 10:00", "resumption", ""), text("2021-01-15 10:00", "after", ""))
	plugin := learner(sdk.PublicationTarget, sdk.Shape{})
	record, _ := newLab(t, w).run(plugin, spec())
	got := targets(plugin.fits[0])
	for title, kept := range map[string]bool{"eve": true, "halt": false, "across": false, "resumption": false, "after": true} {
		_, found := got[title]
		assert.Equal(t, kept, found, title)
	}
	assert.Equal(t, 3, record.LeftOut.Of("training texts about a stock that was not trading"))
}

// gearedWorld has stocks that move by a multiple of an index: A by 2 until 19 March and then by 5, B and
// C by 1, and D by 0 and then -3. So the mean of the four moves with the index.
func gearedWorld() (w world, index []market.Bar, move func(market.Date) float64) {
	w, move = half2021(), func(d market.Date) float64 { return 0.01 * math.Sin(float64(d)) }
	levels := map[string]float64{"A": 10, "B": 10, "C": 10, "D": 10}
	for i, bar := range w.bars {
		gearing := map[string]float64{"A": 2, "B": 1, "C": 1, "D": 0}
		if bar.Date > day("2021-03-19") {
			gearing["A"], gearing["D"] = 5, -3
		}
		levels[bar.Ticker] *= 1 + gearing[bar.Ticker]*move(bar.Date)
		if w.bars[i].Values[market.Close] = levels[bar.Ticker]; bar.Ticker == "A" {
			index = append(index, w.bars[i])
			index[len(index)-1].Ticker = "000300.SH"
		}
	}
	return w, index, move
}

func TestBetasComeFromTheDaysBeforeValidation(t *testing.T) {
	w, index, move := gearedWorld()
	w.texts = append(w.texts, text("2021-02-03 10:00", "training", ""), text("2021-03-24 10:00", "validation", ""))
	l, plugin := newLab(t, w), learner(sdk.PublicationTarget, sdk.Shape{})
	record, _ := l.run(plugin, spec())
	assert.Equal(t, "returns around publication (close 1 before to close 1 after, beta-adjusted against all stocks)", record.Spec.TargetName())
	got := targets(plugin.fits[0])
	assert.InDelta(t, 0, got["training"].Target, 1e-12)
	assert.InDelta(t, (5-2)*move(day("2021-03-24")), got["validation"].Target, 1e-12)

	put(l, "", index, (*store.Import).Index) // it is A itself
	plugin, s := learner(sdk.PublicationTarget, sdk.Shape{}), spec()
	s.Index = "000300"
	l.run(plugin, s)
	assert.InDelta(t, 0, targets(plugin.fits[0])["validation"].Target, 1e-12)
	s.Index = "000905"
	assert.ErrorContains(t, l.fail(plugin, s), "this workspace has [000300.SH]")
}

func TestAReturnAroundPublicationIsPurgedOnBothSides(t *testing.T) {
	plugin, s := learner(sdk.PublicationTarget, sdk.Shape{}), spec()
	s.ClosesBefore, s.ClosesAfter = 2, 3
	record, _ := newLab(t, half2021()).run(plugin, s)
	for i, job := range plugin.fits {
		lastTrained := weekdaysAfter(market.Date(job.Train[len(job.Train)-1].Day), 2)
		assert.Greater(t, market.Date(job.Validation[0].Day), weekdaysAfter(lastTrained, 1), "no day's return is on both sides")
		assert.Less(t, weekdaysAfter(market.Date(job.Validation[len(job.Validation)-1].Day), 2), day(record.Schedule[i].TestFrom))
	}
}

func TestLabelsArePreferredToTheReturnAroundPublicationUnlessItsOptionsAreGiven(t *testing.T) {
	w, s := half2021(), spec()
	l := newLab(t, w)
	for i := range w.texts {
		w.texts[i].Label = ""
	}
	l.addTexts("plain", "", w.texts...)
	target := func(s study.Spec) string {
		record, _ := l.run(learner(sdk.LabelOrPublication, sdk.Shape{}), s)
		require.NoError(t, l.fail(learner(sdk.LabelOrPublication, sdk.Shape{}), record.Spec), "a record's spec runs again")
		return record.Spec.Target
	}
	assert.Equal(t, "label", target(s))
	s.Adjust = "raw"
	assert.Equal(t, "publication", target(s))
	s.Adjust, s.Texts = "", "plain"
	assert.Equal(t, "publication", target(s))
}
