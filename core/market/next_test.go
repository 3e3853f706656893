package market_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"tidings/core/market"
)

func TestTheNextTradingDayIsTheCalendarsOrElseTheNextWeekday(t *testing.T) {
	october := func(day int) market.Date { return market.NewDate(2021, 10, day) } // the 1st is a Friday
	holiday := []market.CalendarDay{{Date: october(0), Open: true}, {Date: october(8), Open: true}}
	for _, c := range []struct {
		from, next market.Date
		calendar   []market.CalendarDay
		listed     bool
	}{
		{october(0), october(1), nil, false},
		{october(1), october(4), nil, false},
		{october(0), october(8), holiday, true},
		{october(8), october(11), holiday, false},
		{october(-3), october(-2), holiday, false},
		{october(0), october(4), []market.CalendarDay{{Date: october(1)}}, false},
	} {
		next, listed := market.NextTradingDay(c.from, c.calendar)
		assert.Equal(t, []any{c.next, c.listed}, []any{next, listed}, c.from)
	}
}
