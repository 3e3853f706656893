package market

import (
	"slices"
	"time"
)

// NextTradingDay returns the first trading day after a date, and whether the calendar, which must rise, lists it.
// Where that does not reach, it is the next weekday that is not known to be closed.
func NextTradingDay(date Date, calendar []CalendarDay) (next Date, listed bool) {
	if len(calendar) > 0 && calendar[0].Date <= date+1 {
		i := slices.IndexFunc(calendar, func(day CalendarDay) bool { return day.Date > date && day.Open })
		if i >= 0 && calendar[i].Date-date <= longestClosure {
			return calendar[i].Date, true
		}
	}
	for next = date + 1; onlyWeekend(next, next+1) || slices.Contains(calendar, CalendarDay{Date: next}); {
		next++
	}
	return next, false
}

// Open returns the instant at which the opening price of d is fixed: in China, the end of the call auction.
func (m Market) Open(d Date) time.Time {
	if m == US {
		return m.At(d, 9).Add(30 * time.Minute)
	}
	return m.At(d, 9).Add(25 * time.Minute)
}
