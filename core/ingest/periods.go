package ingest

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"tidings/core/market"
	"tidings/core/table"
)

// period is a year, alone or with its month or quarter.
var period = regexp.MustCompile(`^((?:19|20|21)\d\d)年?(?:[-/M]?(0[1-9]|1[0-2])月?|[-/M]?([1-9])月|[-/M]([1-9])|[- ]?Q([1-4]))?$`)

// periodEnd returns the last day of a period such as 2021, 2021-03, 202103, 2021年3月 or 2021Q1.
func periodEnd(cell table.Cell) (market.Date, bool) {
	parts := period.FindStringSubmatch(strings.ToUpper(wholeNumber(cell)))
	if parts == nil {
		return 0, false
	}
	month := 12
	if written := parts[2] + parts[3] + parts[4]; written != "" {
		month = atoi(written)
	} else if parts[5] != "" {
		month = 3 * atoi(parts[5])
	}
	return market.NewDate(atoi(parts[1]), time.Month(month), 1).AddMonths(1) - 1, true
}

// daysOrPeriods is days for a column that may hold periods instead.
func (f *file) daysOrPeriods(check func(time.Time) error) func() market.Date {
	day := f.days(check)
	return func() market.Date {
		if end, isPeriod := periodEnd(f.cell(f.columns["date"])); isPeriod {
			return end
		}
		return day()
	}
}

// findDates takes for the dates, if no header names them, the first other column whose values are
// mostly dates. Bare numbers must also run in one direction, or they could be measurements.
func (f *file) findDates(measurements []*column) {
	if f.requireDate() == nil {
		return
	}
	for _, c := range f.unused() {
		if !slices.ContainsFunc(measurements, func(m *column) bool { return m.index == c.index }) && f.looksLikeDates(c) {
			f.columns["date"] = c
			f.note("dates were read from %s", c.header)
			return
		}
	}
}

func (f *file) looksLikeDates(c *column) bool {
	parser, balance := f.stampParser(), 0
	var numbers []int
	for cell := range f.preview(c) {
		text := wholeNumber(cell)
		_, isDate := periodEnd(cell)
		for _, parser.order = range []string{dayFirst, monthFirst} {
			s, err := parser.parse(text)
			isDate = isDate || err == nil && s.hasDate && checkEra(s) == nil && (allDigits(text) || strings.Trim(text, "0123456789") != ".")
		}
		if balance--; isDate {
			balance += 2
		}
		if allDigits(text) && len(text) <= len("20060102") {
			numbers = append(numbers, atoi(text))
		}
	}
	rising := slices.IsSorted(numbers)
	slices.Reverse(numbers)
	return balance > 0 && (rising || slices.IsSorted(numbers))
}
