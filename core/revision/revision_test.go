package revision_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tidings/core/corpus"
	"tidings/core/revision"
	"tidings/core/tally"
)

// row is a line of a feed. Its days count from 2024-12-01, and an entry day of 0 is the day of writing.
type row struct {
	written, entered int
	broker, body     string
	year             int
	forecast, change *float64
}

func resolve(t require.TestingT, rows ...row) (described []string) {
	reports, err := revision.Resolve(mentions(rows), revision.ProseOf, new(tally.Counts))
	require.NoError(t, err)
	for _, r := range reports {
		if r.Origin == revision.None {
			described = append(described, "none")
		} else {
			described = append(described, fmt.Sprintf("%d %+.1f %s", r.Report.FiscalYear, *r.Report.Revision, r.Origin))
		}
	}
	return described
}

func mentions(rows []row) (all []corpus.Mention) {
	day := func(days int) time.Time { return time.Date(2024, 12, 1+days, 9, 0, 0, 0, time.UTC) }
	for _, r := range rows {
		text := corpus.Text{
			Published: day(r.written), Received: day(r.entered), Title: fmt.Sprint("report ", r.written), Body: r.body,
			Report: corpus.Report{Broker: r.broker, FiscalYear: r.year, Forecast: r.forecast, Revision: r.change},
		}
		all = append(all, corpus.Mention{Document: &corpus.Document{Text: text, Content: corpus.DigestOf(text.Title, text.Body)}, Ticker: "600000.SH"})
	}
	slices.SortStableFunc(all, corpus.Mention.Compare)
	return all
}

func forecast(day int, broker string, year int, value float64) row {
	return row{written: day, broker: broker, year: year, forecast: &value}
}

const derived = " " + string(revision.Derived)

func TestARevisionComparesOneBrokersForecastsOfOneYear(t *testing.T) {
	assert.Equal(t, []string{"none", "none", "2024 +10.0" + derived, "none", "2025 -25.0" + derived}, resolve(t,
		forecast(0, "a", 2024, 10), forecast(1, "b", 2024, 20), forecast(2, "a", 2024, 11),
		forecast(40, "a", 2025, 16), // the turn of the year is growth, not a revision
		forecast(50, "a", 2025, 12)))
}

func TestAZeroOrNegativeEarlierForecast(t *testing.T) {
	assert.Equal(t, []string{"none", "2024 +50.0" + derived, "2024 +100.0" + derived, "none", "2024 -200.0" + derived}, resolve(t,
		forecast(0, "a", 2024, -4), forecast(1, "a", 2024, -2), forecast(2, "a", 2024, 0), forecast(3, "a", 2024, 3), forecast(4, "a", 2024, -3)))
}

func TestAForecastWithoutABrokerOrAYearRevisesNothing(t *testing.T) {
	assert.Equal(t, slices.Repeat([]string{"none"}, 4), resolve(t,
		forecast(0, "", 2024, 1), forecast(1, "", 2024, 2), forecast(2, "a", 0, 1), forecast(3, "a", 0, 2)))
}

func TestTheRowsOfAReportAreOneAndGiveTheNearestYearThatHasARevision(t *testing.T) {
	assert.Equal(t, []string{"none", "2025 +5.0" + derived}, resolve(t,
		forecast(0, "a", 2026, 30), forecast(0, "a", 2025, 20),
		forecast(9, "a", 2026, 60), forecast(9, "a", 2024, 9), forecast(9, "a", 2025, 21)))
	assert.Equal(t, []string{"none", "none"}, resolve(t, forecast(0, "a", 2024, 1), forecast(5, "a", 2024, 2), forecast(5, "a", 2024, 3)),
		"two rows disagree")
}

func TestALateOrRepeatedEntryUndoesNoNewerForecast(t *testing.T) {
	late, repeat := forecast(1, "a", 2024, 50), forecast(0, "a", 2024, 10)
	late.entered, repeat.entered = 6, 45
	assert.Equal(t, []string{"none", "2024 +100.0" + derived, "none", "2024 +10.0" + derived}, resolve(t,
		forecast(0, "a", 2024, 10), forecast(5, "a", 2024, 20), late, repeat, forecast(60, "a", 2024, 22)))
}

func TestTheSourcesAreTriedInOrder(t *testing.T) {
	const both, level = "我们预计2025年归母净利润为12亿元（前值10亿元）。", "我们预计2025年归母净利润为9亿元。"
	assert.Equal(t, []string{
		"2025 +3.0 supplied", "2025 +50.0" + derived, "2025 +20.0 " + string(revision.Read), "2025 -25.0 " + string(revision.DerivedFromProse),
	}, resolve(t,
		row{written: 0, broker: "a", body: both, year: 2025, forecast: new(2.0), change: new(3.0)},
		row{written: 1, broker: "a", body: both, year: 2025, forecast: new(3.0)},
		row{written: 2, broker: "a", body: both},
		row{written: 3, broker: "a", body: level}))
}

func TestSuppliedFractionsBesidePercentagesAreRefused(t *testing.T) {
	feed := func(supplied float64) (rows []row) {
		for day := range 25 {
			rows = append(rows, row{written: day, broker: "a", change: &supplied}, forecast(day, "b", 2025, float64(10+day%2)))
		}
		return rows
	}
	_, err := revision.Resolve(mentions(feed(0.05)), revision.ProseOf, new(tally.Counts))
	require.ErrorContains(t, err, "look like fractions")
	assert.Len(t, resolve(t, feed(5)...), 50)
}

func TestNeitherTheOrderOfRowsNorLaterOnesChangeARevision(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) row {
			r := forecast(rapid.IntRange(0, 8).Draw(t, "day"), rapid.SampledFrom([]string{"a", "b"}).Draw(t, "broker"),
				rapid.IntRange(2024, 2025).Draw(t, "year"), float64(rapid.IntRange(-2, 4).Draw(t, "forecast")))
			r.entered = r.written + rapid.IntRange(0, 2).Draw(t, "delay")
			return r
		}), 1, 20).Draw(t, "rows")
		whole := resolve(t, rows...)
		assert.Equal(t, whole, resolve(t, rapid.Permutation(rows).Draw(t, "order")...))
		past := resolve(t, slices.DeleteFunc(rows, func(r row) bool { return r.entered > 5 })...)
		assert.True(t, slices.Equal(past, whole[:len(past)]))
	})
}

func TestAClosedYearHidesNoRevision(t *testing.T) {
	const may = 160
	assert.Equal(t, []string{"none", "2025 -50.0" + derived}, resolve(t,
		forecast(0, "a", 2024, 100), forecast(0, "a", 2025, 150), forecast(may, "a", 2024, 101), forecast(may, "a", 2025, 75)))
	assert.Equal(t, []string{"2025 +7.0 supplied"}, resolve(t,
		row{written: may, year: 2024, change: new(0.0)}, row{written: may, year: 2025, change: new(7.0)}))
}

func TestAForecastThatChangedOutOfSightIsComparedWithNothing(t *testing.T) {
	assert.Equal(t, []string{"none", "2025 -50.0 supplied", "none", "2025 +10.0" + derived}, resolve(t,
		forecast(0, "a", 2025, 100), row{written: 1, broker: "a", year: 2025, change: new(-50.0)}, forecast(2, "a", 2025, 50), forecast(3, "a", 2025, 55)))
	level := func(day, profit int) row {
		return row{written: day, broker: "a", body: fmt.Sprintf("我们预计2025年归母净利润为%d亿元。", profit)}
	}
	assert.Equal(t, slices.Repeat([]string{"none"}, 4), resolve(t,
		level(0, 10), row{written: 1, broker: "a", body: "我们下调盈利预测。"}, level(2, 8), level(190, 9)))
}

func TestTheSameWordsWithOtherFiguresAreAnotherReport(t *testing.T) {
	all := mentions([]row{forecast(0, "a", 2025, 100), forecast(0, "a", 2024, 80), forecast(10, "a", 2025, 100), forecast(20, "a", 2025, 50)})
	for _, m := range all {
		m.Content = all[0].Content
	}
	all[1].Received = all[1].Received.Add(time.Second)
	var leftOut tally.Counts
	reports, err := revision.Resolve(all, revision.ProseOf, &leftOut)
	require.NoError(t, err)
	assert.Equal(t, "1 further rows of a report, 1 reports that repeat an earlier one", leftOut.String())
	assert.InDelta(t, -50, *reports[1].Report.Revision, 1e-9)
}
