package health

import (
	"slices"
	"time"

	"tidings/core/market"
)

// LongestHoliday returns the most weekdays in a row that are taken for a holiday.
func LongestHoliday(m market.Market) int {
	if m == market.US {
		return 2
	}
	return 10
}

// ThinWindow is how many trading days before and after a day are searched for the number of stocks that it should have.
const ThinWindow = 60

// fewestToJudge is how many stocks a market needs before half of them being absent is more than chance.
const fewestToJudge = 6

// dayFault says what is wrong with a trading day as a whole.
type dayFault struct {
	lacking   bool // most stocks, or all, have no price
	afterHole bool // days are missing between the one before and this one
}

// checkDays finds the faults of whole days.
func checkDays(m market.Market, dates []market.Date, priced []int, found findings) []dayFault {
	days := make([]dayFault, len(dates))
	var run Fault
	var runKind Kind
	for t, date := range dates {
		if isWeekend(date) && priced[t] > 0 {
			found.add(Weekend, Fault{Date: date, Days: 1, Value: float64(priced[t])})
		}
		if missing := weekdaysBetween(dates[max(t-1, 0)], date); len(missing) > LongestHoliday(m) {
			found.add(MissingDays, Fault{Date: missing[0], Days: len(missing), gravity: float64(len(missing))})
			days[t].afterHole = true
		}
		usual := min(slices.Max(priced[max(t-ThinWindow, 0):t+1]), slices.Max(priced[t:min(t+ThinWindow+1, len(dates))]))
		if t > 0 && len(dates)-t <= ThinWindow { // a last import may have held only some of the stocks
			usual = slices.Max(priced[max(t-ThinWindow, 0):t])
		}
		var kind Kind
		if priced[t] == 0 {
			kind = MissingDays
		} else if usual >= fewestToJudge && 2*priced[t] < usual {
			kind = ThinDays
		}
		if days[t].lacking = kind != ""; isWeekend(date) && kind == ThinDays {
			kind = ""
		}
		if kind != runKind {
			if runKind != "" {
				found.add(runKind, run)
			}
			run, runKind = Fault{Date: date, Value: float64(priced[t]), Against: float64(usual)}, kind
		}
		run.Days, run.gravity = run.Days+1, run.gravity+1
	}
	if runKind != "" {
		found.add(runKind, run)
	}
	return days
}

func isWeekend(date market.Date) bool {
	day := date.Time().Weekday()
	return day == time.Saturday || day == time.Sunday
}

func weekdaysBetween(after, before market.Date) (weekdays []market.Date) {
	for date := after + 1; date < before; date++ {
		if !isWeekend(date) {
			weekdays = append(weekdays, date)
		}
	}
	return weekdays
}
