package market_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tidings/core/market"
)

func dates(texts ...string) []market.Date {
	list := make([]market.Date, len(texts))
	for i, text := range texts {
		var err error
		if list[i], err = market.ParseDate(text); err != nil {
			panic(err)
		}
	}
	return list
}

func firstCounts(t *testing.T, clock market.Clock, instant string) string {
	t.Helper()
	at, err := time.Parse(time.RFC3339, instant)
	require.NoError(t, err)
	return clock.Days[clock.Arrive(at).Row].String()
}

// Thursday and Friday before China's National Day holiday of 2021, and the days after it.
func autumn() market.Clock {
	return market.Clock{Market: market.China, Days: dates("2021-09-23", "2021-09-24", "2021-09-27", "2021-09-30", "2021-10-08")}
}

func TestFridayAfterCloseNewsFirstCountsOnMonday(t *testing.T) {
	assert.Equal(t, "2021-09-24", firstCounts(t, autumn(), "2021-09-24T14:59:59+08:00"))
	assert.Equal(t, "2021-09-27", firstCounts(t, autumn(), "2021-09-24T15:00:00+08:00"))
	assert.Equal(t, "2021-09-27", firstCounts(t, autumn(), "2021-09-24T07:00:01Z"))
}

func TestABareDateCountsAfterThatDaysClose(t *testing.T) {
	assert.Equal(t, 1, autumn().Arrive(market.China.EndOf(dates("2021-09-23")[0])).Row)
}

func TestHolidayNewsRollsForwardUnaged(t *testing.T) {
	arrival := autumn().Arrive(time.Date(2021, 10, 2, 1, 0, 0, 0, time.UTC))
	assert.Equal(t, market.Arrival{Day: dates("2021-10-02")[0], Row: 4, Counted: dates("2021-10-08")[0]}, arrival)
}

func TestNewsFromBeforeThePricesOrAGapInThemAgesFromItsOwnDay(t *testing.T) {
	clock := market.Clock{Market: market.China, Days: dates("2020-01-02", "2022-01-04")}
	assert.Equal(t, "2019-12-20", clock.Arrive(time.Date(2019, 12, 20, 1, 0, 0, 0, time.UTC)).Counted.String())
	assert.Equal(t, "2021-03-01", clock.Arrive(time.Date(2021, 3, 1, 1, 0, 0, 0, time.UTC)).Counted.String())
}

func TestALeadCutsTextOffBeforeTheClose(t *testing.T) {
	clock := autumn()
	clock.Lead = 30 * time.Minute
	assert.Equal(t, "2021-09-23", firstCounts(t, clock, "2021-09-23T14:29:00+08:00"))
	assert.Equal(t, "2021-09-24", firstCounts(t, clock, "2021-09-23T14:31:00+08:00"))
}

func TestTheUSCloseFollowsDaylightSavingAndHalfDays(t *testing.T) {
	clock := market.Clock{Market: market.US, Days: dates("2015-01-15", "2015-01-16", "2015-07-15", "2015-07-16", "2015-11-27", "2015-11-30")}
	assert.Equal(t, "2015-01-15", firstCounts(t, clock, "2015-01-15T20:30:00Z"))
	assert.Equal(t, "2015-07-16", firstCounts(t, clock, "2015-07-15T20:30:00Z"))
	assert.Equal(t, "2015-11-30", firstCounts(t, clock, "2015-11-27T18:30:00Z"))
}

func TestTextCountsOnTheFirstDayThatClosesAfterIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		clock := autumn()
		clock.Market = rapid.SampledFrom([]market.Market{market.China, market.US}).Draw(t, "market")
		at := clock.Days[0].Time().Add(time.Duration(rapid.IntRange(-200_000, 1_600_000).Draw(t, "seconds")) * time.Second)
		row := clock.Arrive(at).Row
		for i, day := range clock.Days {
			require.Equal(t, i >= row, at.Before(clock.Market.Close(day)))
		}
	})
}

func TestAddMonthsStopsAtTheEndOfAShorterMonth(t *testing.T) {
	assert.Equal(t, "2020-02-29", dates("2019-12-31")[0].AddMonths(2).String())
	assert.Equal(t, "2018-11-15", dates("2019-12-15")[0].AddMonths(-13).String())
}

func TestAnImportedCalendarDecidesOnlyTheDaysItSpans(t *testing.T) {
	priced := dates("2020-12-31", "2021-01-04", "2021-01-07", "2021-01-09", "2021-01-10", "2021-01-12")
	var calendar []market.CalendarDay
	for _, d := range dates("2021-01-04", "2021-01-05", "2021-01-07", "2021-01-09", "2021-01-11", "2023-01-03") {
		calendar = append(calendar, market.CalendarDay{Date: d, Open: d.Time().Weekday() != time.Saturday})
	}
	assert.Equal(t, dates("2020-12-31", "2021-01-04", "2021-01-05", "2021-01-07", "2021-01-11", "2021-01-12"), market.TradingDays(priced, calendar))
}

func TestTheWeekendBeforeTheFirstPriceRollsForwardToo(t *testing.T) {
	clock := market.Clock{Market: market.China, Days: dates("2021-03-01")}
	assert.Equal(t, "2021-03-01", clock.Arrive(market.China.EndOf(dates("2021-02-26")[0])).Counted.String())
}
