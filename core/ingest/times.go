package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"tidings/core/market"
	"tidings/core/table"
)

// timeColumn reads the dates and times of one column.
type timeColumn struct {
	*column
	stampParser
	zone *time.Location // that the header names, or nil
	// zonedDates is set if the column's zoned times are all at midnight, which
	// is how bare dates look once they are converted to instants.
	zonedDates bool
}

func (f *file) stampParser() stampParser {
	return stampParser{f.options.Market, f.options.DateOrder, f.table.SerialZero}
}

// timeColumn returns nil if the file lacks the named column.
func (f *file) timeColumn(name string) *timeColumn {
	c := f.columns[name]
	if c == nil {
		return nil
	}
	t := &timeColumn{column: c, stampParser: f.stampParser(), zonedDates: true}
	if _, remark := splitRemark(c.header); remark != "" {
		if t.zone = t.zoneNamed(strings.ToUpper(remark)); t.zone != nil {
			f.note("times in %s were read in the zone that its header names", c.header)
		}
	}
	if t.order == "" {
		t.order = f.provenOrder(t)
	}
	for cell := range f.preview(c) {
		if s, err := t.stamp(cell); err == nil && s.zone != nil {
			if _, midnight := t.midnightOf(s); !midnight {
				t.zonedDates = false
				break
			}
		}
	}
	return t
}

// provenOrder returns the order of day and month if the first rows hold dates,
// such as 25/03/2021, that allow only one and none that allows only the other.
func (f *file) provenOrder(t *timeColumn) string {
	dmy, mdy := t.stampParser, t.stampParser
	dmy.order, mdy.order = dayFirst, monthFirst
	proofs := map[string]string{}
	for cell := range f.preview(t.column) {
		text := cell.String()
		if len(text) >= len("2006") && allDigits(text[:len("2006")]) { // the year comes first
			continue
		}
		_, dmyErr := dmy.parse(text)
		_, mdyErr := mdy.parse(text)
		if (dmyErr == nil) == (mdyErr == nil) {
			continue
		}
		if _, err := t.parse(text); err == nil && dmyErr == nil {
			proofs[dayFirst] = text
		} else if err == nil {
			proofs[monthFirst] = text
		}
	}
	for order, proof := range proofs {
		if len(proofs) == 1 {
			f.note("dates in %s were read as %s, the only order that fits %q", t.header, order, proof)
			return order
		}
	}
	return ""
}

func (t *timeColumn) stamp(cell table.Cell) (stamp, error) {
	s, err := t.parse(cell.String())
	if s.zone == nil && s.clock != 0 {
		s.zone = t.zone
	}
	return s, err
}

// midnightOf reports whether s is the start of a day, in its own zone, the
// market's or UTC, and which day.
func (t *timeColumn) midnightOf(s stamp) (market.Date, bool) {
	if s.clock == 0 || s.zone == nil {
		return s.date, s.clock == 0
	}
	for _, zone := range []*time.Location{t.market.Zone(), time.UTC} {
		if there := stampOf(s.in(nil).In(zone)); there.clock == 0 {
			return there.date, true
		}
	}
	return 0, false
}

// instant places s in time. Midnight is how pandas and spreadsheets write a
// bare date, and taking it at its word would use the day's text a day early;
// so only midnight in a foreign zone, among other real times, is believed.
func (t *timeColumn) instant(s stamp) (at time.Time, dateOnly bool) {
	at = s.in(t.market.Zone())
	if s.clock == 0 && at.Equal(t.market.At(s.date, 0)) {
		return t.market.EndOf(s.date), true
	}
	if t.zonedDates {
		if date, midnight := t.midnightOf(s); midnight {
			return t.market.EndOf(date), true
		}
	}
	return at.In(t.market.Zone()), false
}

// day returns the market's day on which s falls.
func (t *timeColumn) day(s stamp) market.Date {
	at, _ := t.instant(s)
	return market.DateOf(at)
}

// datedStamp is stamp for a cell that must hold a date.
func (t *timeColumn) datedStamp(cell table.Cell) (stamp, error) {
	if isMissing(cell) {
		return stamp{}, errBlank
	}
	s, err := t.stamp(cell)
	if err == nil && !s.hasDate {
		err = fmt.Errorf("%q has no date; if that is in another column, name it with --column date=HEADER", cell)
	}
	return s, err
}

// lastYear bounds real dates; vendors write later ones, such as 9999-12-31, for "never".
const lastYear = 2199

// days returns a reader of a date column that every row must fill. check, if
// not nil, may refuse a time of day.
func (f *file) days(check func(time.Time) error) func() market.Date {
	t := f.timeColumn("date")
	return memo(f, t.column, func(cell table.Cell) (market.Date, error) {
		s, err := t.datedStamp(cell)
		if err != nil {
			return 0, err
		}
		if err := checkEra(s); err != nil {
			return 0, err
		}
		at, dateOnly := t.instant(s)
		if check != nil && !dateOnly {
			err = check(at)
		}
		return market.DateOf(at), err
	})
}

func checkEra(s stamp) error {
	if year := s.date.Time().Year(); year <= 1900 || year > lastYear {
		return fmt.Errorf("%s is a placeholder or a slip, not a real date", s.date)
	}
	return nil
}

// bounds returns a reader of a column of period ends, which gives open where
// the column or the date is missing, or is a placeholder such as 9999-12-31.
func (f *file) bounds(name string, open market.Date) func() market.Date {
	t := f.timeColumn(name)
	if t == nil {
		return func() market.Date { return open }
	}
	return memo(f, t.column, func(cell table.Cell) (market.Date, error) {
		const lastSerial = "2958465" // 9999-12-31 in a workbook
		if text := wholeNumber(cell); isMissing(cell) || text == "0" || text == lastSerial {
			return open, nil
		}
		s, err := t.datedStamp(cell)
		if err != nil || open == market.Never && s.date.Time().Year() > lastYear {
			return open, err
		}
		return t.day(s), nil
	})
}

// instants returns a reader of a moment held in a time column, a date column
// or both. It gives the zero time where both are missing.
func (f *file) instants(timeName, dateName string) func() (at time.Time, dateOnly bool) {
	times, dates := f.timeColumn(timeName), f.timeColumn(dateName)
	return func() (time.Time, bool) {
		hasTime := times != nil && !isMissing(f.cell(times.column))
		hasDate := dates != nil && !isMissing(f.cell(dates.column))
		var s stamp
		var err error
		from := times
		switch {
		case hasTime && hasDate:
			s, from, err = combine(dates, times, f.cell(dates.column), f.cell(times.column))
		case hasTime:
			s, err = times.datedStamp(f.cell(times.column))
		case hasDate:
			from = dates
			s, err = dates.datedStamp(f.cell(dates.column))
		default:
			return time.Time{}, false
		}
		if err = cmp.Or(err, checkEra(s)); err != nil {
			f.reject(from.column, err)
			return time.Time{}, false
		}
		return from.instant(s)
	}
}

// combine joins a date and a time of day; a time with its own date stands
// alone. It also returns the column that decided, or that is at fault.
func combine(dates, times *timeColumn, dateCell, timeCell table.Cell) (stamp, *timeColumn, error) {
	// Beside a date, 93000 and 0930 are times of day, unless they are a serial number near its own.
	const nearDays = 31
	if digits := wholeNumber(timeCell); allDigits(digits) && len(digits) >= 3 && len(digits) <= 6 &&
		math.Abs(float64(atoi(digits)-atoi(wholeNumber(dateCell)))) > nearDays {
		digits = strings.Repeat("0", len(digits)%2) + digits
		timeCell = table.Cell{Text: digits[:2] + ":" + digits[2:4] + ":" + cmp.Or(digits[4:], "00")}
	}
	s, err := times.stamp(timeCell)
	if err != nil || s.hasDate {
		return s, times, err
	}
	day, err := dates.datedStamp(dateCell)
	if err != nil {
		return s, dates, err
	}
	if s.date, s.hasDate = dates.day(day), true; s.zone == nil && s.clock != 0 {
		s.zone = dates.zone
	}
	return s, times, nil
}

// pandasIndex is the header of an unnamed index in Parquet.
const pandasIndex = "__index_level_0__"

// requireDate finds the date column, which pandas may have written as an
// unnamed index.
func (f *file) requireDate() error {
	for i, header := range f.table.Header {
		if f.columns["date"] == nil && (i == 0 && header == "" || header == pandasIndex) && f.holdsDates(&column{i, header}) {
			f.columns["date"] = &column{i, header}
			f.note("dates were read from the unnamed column")
		}
	}
	return f.require("date")
}

// holdsDates reports whether c's first value is a date, and not merely a
// number that could be a spreadsheet's.
func (f *file) holdsDates(c *column) bool {
	for cell := range f.preview(c) {
		return f.isDate(cell.String()) && (len(cell.String()) >= len("20060102") || f.table.IsWorkbook() && c.header == "")
	}
	return false
}

func (f *file) isDate(text string) bool {
	if len(text) > longestHeader {
		return false
	}
	s, err := f.stampParser().parse(text)
	return err == nil && s.hasDate || errors.As(err, new(ambiguity))
}
