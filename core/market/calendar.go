package market

import (
	"slices"
	"time"
)

// TradingDays returns the trading days from the first price date to the last.
// The imported calendar decides the days that it spans; elsewhere the price
// dates do. Both lists must rise.
func TradingDays(priced []Date, imported []CalendarDay) []Date {
	if len(priced) == 0 || len(imported) == 0 {
		return priced
	}
	days := slices.DeleteFunc(slices.Clone(priced), func(d Date) bool {
		i, listed := slices.BinarySearchFunc(imported, d, func(day CalendarDay, d Date) int { return int(day.Date - d) })
		if listed {
			return true // added below if it is open
		}
		// A calendar may list open days only, but a long gap lies between two imports.
		return i > 0 && i < len(imported) && imported[i].Date-imported[i-1].Date <= longestClosure
	})
	for _, day := range imported {
		if day.Open && day.Date >= priced[0] && day.Date <= priced[len(priced)-1] {
			days = append(days, day.Date)
		}
	}
	slices.Sort(days)
	return days
}

// longestClosure is the most days that a holiday can put between two trading
// days (China's Spring Festival of 1999 took 20). A longer gap is missing data.
const longestClosure = 21

// Clock places instants on trading days.
type Clock struct {
	Market Market
	Days   []Date
	// Lead is how long before each close the day's text is cut off.
	Lead time.Duration
}

// Arrival says when a text begins to count.
type Arrival struct {
	// Day is the first calendar day whose cut-off comes after the text.
	Day Date
	// Row indexes the first trading day on or after Day; it is len(Days) if there is none yet.
	Row int
	// Counted is the day from which the text ages: that trading day, so that
	// weekend and holiday text rolls forward at full weight. Text from well before
	// the prices, or from a gap in them, ages from its own Day.
	Counted Date
}

// Arrive places an instant. Text stamped with the very second of the cut-off is too late for it.
func (c Clock) Arrive(available time.Time) Arrival {
	day := DateOf(available.In(c.Market.Zone()))
	if !available.Before(c.Market.Close(day).Add(-c.Lead)) {
		day++
	}
	row, rolls := c.Roll(day)
	if rolls {
		return Arrival{Day: day, Row: row, Counted: c.Days[row]}
	}
	return Arrival{Day: day, Row: row, Counted: day}
}

// Roll returns the row of the first trading day on or after a day, and whether
// only a weekend or a holiday lies between them.
func (c Clock) Roll(day Date) (row int, rolls bool) {
	row, _ = slices.BinarySearch(c.Days, day)
	return row, row < len(c.Days) && (onlyWeekend(day, c.Days[row]) || row > 0 && c.Days[row]-c.Days[row-1] <= longestClosure)
}

// onlyWeekend reports whether there is no weekday with from <= day < to.
func onlyWeekend(from, to Date) bool {
	for day := from; day < to; day++ {
		if weekday := day.Time().Weekday(); weekday != time.Saturday && weekday != time.Sunday {
			return false
		}
	}
	return true
}
