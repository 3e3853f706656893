package ingest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"tidings/core/market"
	"tidings/core/series"
)

// Series reads dates and, as a series each, all the other columns that hold numbers.
func Series(ctx context.Context, path string, o Options, s Sink[series.Row]) (Summary, error) {
	return read(ctx, "series", path, o, s, func(f *file) (func() series.Row, error) {
		f.findDates(nil)
		if err := f.require("date"); err != nil {
			return nil, err
		}
		numeric := slices.DeleteFunc(f.unused(), func(c *column) bool { return !f.holdsNumbers(c) })
		if len(numeric) == 0 {
			return nil, fmt.Errorf("no column beside the dates holds numbers; the file has %s", listHeaders(f.table.Header))
		}
		return f.seriesRows(f.daysOrPeriods(func(at time.Time) error {
			if err := f.requireByClose(at); err != nil {
				return ambiguity{err}
			}
			return nil
		}), numeric)
	})
}

// Columns reads the columns with the given headers. The file need not have dates.
func Columns(ctx context.Context, path string, headers []string, o Options, s Sink[series.Row]) (Summary, error) {
	return read(ctx, "series", path, o, s, func(f *file) (func() series.Row, error) {
		var wanted []*column
		for _, header := range headers {
			i, err := findChosen(f.table.Header, header)
			if err != nil {
				return nil, fmt.Errorf("--columns %s: %w", header, err)
			}
			wanted = append(wanted, &column{i, f.table.Header[i]})
		}
		header, chosen := o.Columns["date"]
		if !chosen {
			f.findDates(wanted)
		}
		if c := f.columns["date"]; header != "" || !chosen && c != nil && !f.holdsCounts(c) {
			return f.seriesRows(f.daysOrPeriods(nil), wanted) // both values of a row are equally late
		}
		delete(f.columns, "date")
		f.note("no dates were read, so the rows are taken in the order written, as oldest first")
		return f.seriesRows(func() market.Date { return market.Always }, wanted)
	})
}

func (f *file) seriesRows(date func() market.Date, columns []*column) (func() series.Row, error) {
	var names []string
	for _, c := range columns {
		if c.header == "date" {
			return nil, errors.New(`"date" is the header of the dates, not of a series; choose another column, or rename that one`)
		} else if taken := f.columns[c.header]; taken != nil && taken.index != c.index {
			return nil, fmt.Errorf("two columns are headed %q; rename or remove one", c.header)
		}
		f.columns[c.header], names = c, append(names, c.header)
	}
	written := f.notationOf(names...)
	readers := make([]func() float64, len(names))
	for i, name := range names {
		readers[i] = f.numbers(name, written)
	}
	return func() series.Row {
		row := series.Row{Date: date(), Names: names, Values: make([]float64, len(readers))}
		dated := f.fault == nil
		for i, read := range readers {
			row.Values[i] = read()
		}
		if dated && f.fault != nil {
			f.fault = ambiguity{fmt.Errorf("%w; correct it or leave it blank, since without its row the gap would go unseen", f.fault)}
		}
		return row
	}, nil
}

// holdsNumbers reports whether most of c's first values are numbers. One that starts blank may hold them further down.
func (f *file) holdsNumbers(c *column) bool {
	point, comma := notation{decimal: '.', units: f.names.Units}, notation{decimal: ',', units: f.names.Units}
	balance := 0
	for cell := range f.preview(c) {
		_, pointErr := point.parse(cell)
		_, commaErr := comma.parse(cell)
		if balance++; pointErr != nil && commaErr != nil {
			balance -= 2
		}
	}
	return balance >= 0
}

// holdsCounts reports whether c starts with a number too small for a date, as a count of periods does.
func (f *file) holdsCounts(c *column) bool {
	for cell := range f.preview(c) {
		_, isYear := periodEnd(cell)
		text := wholeNumber(cell)
		return !isYear && allDigits(text) && len(text) <= len("2006")
	}
	return true
}
