package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"
	"time"

	"tidings/core/corpus"
	"tidings/core/table"
)

// Texts reads news, reports or posts. A file without times can only train
// classifiers; in one with times, every row needs one.
func Texts(ctx context.Context, path string, o Options, s Sink[corpus.Text]) (Summary, error) {
	return read(ctx, "texts", path, o, s, (*file).texts)
}

func (f *file) texts() (func() corpus.Text, error) {
	title, body, label := f.columns["title"], f.columns["body"], f.columns["label"]
	if title == nil && body == nil {
		return nil, fmt.Errorf("%w or --column title=HEADER", f.require("body"))
	}
	tickers, err := f.tickerLists()
	if err != nil {
		return nil, err
	}
	published, received := f.publications(), f.instants("received_at", "received_date")
	source := f.words("source")
	report, err := f.reports()
	if err != nil {
		return nil, err
	}
	return func() corpus.Text {
		text := corpus.Text{Title: f.cell(title).String(), Body: f.cell(body).String(), Source: source()}
		if written := wholeNumber(f.cell(label)); !isMissing(f.cell(label)) || written == "-" { // labels may be + and -
			text.Label = written
		}
		text.Published, text.DateOnly = published()
		text.Received, _ = received()
		text.Tickers, text.Report = tickers(), report()
		if f.cell(title).IsBlank() && f.cell(body).IsBlank() {
			f.reject(cmp.Or(body, title), errors.New("the text is empty"))
		}
		return text
	}, nil
}

// publications returns a reader of publication times. A time column that is
// blank throughout, as in an export of undated texts, counts as absent.
func (f *file) publications() func() (time.Time, bool) {
	timeName, dateName := "time", "date"
	if !f.hasValues(timeName, dateName) && f.hasValues("received_at", "received_date") {
		f.note("there is no time of publication, so the time of entry stands for it")
		timeName, dateName = "received_at", "received_date"
	}
	c, timed := cmp.Or(f.columns[timeName], f.columns[dateName]), f.hasValues(timeName, dateName)
	if !timed {
		f.note("there are no times, so these texts only train classifiers; if a column holds them, pass --column time=HEADER")
	}
	read := f.instants(timeName, dateName)
	return func() (time.Time, bool) {
		at, dateOnly := read()
		switch {
		case timed && at.IsZero():
			f.reject(c, errors.New("the time is missing; put undated texts in a file of their own"))
		case !timed && !at.IsZero():
			f.reject(c, ambiguity{errors.New("the rows above have no time and this one has; put undated texts in a file of their own")})
		}
		return at, dateOnly
	}
}

// hasValues reports whether any of the named columns has a value in the first rows.
func (f *file) hasValues(names ...string) bool {
	for _, name := range names {
		for range f.preview(f.columns[name]) {
			return true
		}
	}
	return false
}

func (f *file) reports() (_ func() corpus.Report, err error) {
	written := f.notationOf("forecast", "revision")
	broker, forecast := f.words("broker"), f.numbers("forecast", written)
	written.inPercent = true
	revision := f.numbers("revision", written)
	year := memo(f, f.columns["fiscal_year"], fiscalYear)
	var shownAsPercent map[int]bool
	if c := f.columns["revision"]; c != nil {
		if shownAsPercent, err = f.table.PercentLines(c.index); err != nil {
			return nil, err
		}
	}
	return func() corpus.Report {
		report := corpus.Report{Broker: broker(), FiscalYear: year(), Forecast: optional(forecast()), Revision: optional(revision())}
		if report.Revision != nil && shownAsPercent[f.row.Line] && !strings.Contains(f.cell(f.columns["revision"]).Text, "%") {
			*report.Revision = math.Round(*report.Revision*1e12) / 1e10
		}
		if strings.HasSuffix(strings.ToUpper(wholeNumber(f.cell(f.columns["fiscal_year"]))), "A") { // the actual result
			report.Forecast, report.Revision = nil, nil
		}
		return report
	}, nil
}

var yearEnd = regexp.MustCompile(`^(\d{4})\D?12\D?31\D?(?:[ T]00:00:00)?$`)

// fiscalYear reads 2025, 2025E, FY2025, 2025年 or the year's last day, and gives 0 for a blank.
func fiscalYear(cell table.Cell) (int, error) {
	if isMissing(cell) {
		return 0, nil
	}
	digits := strings.TrimRight(strings.TrimPrefix(strings.ToUpper(wholeNumber(cell)), "FY"), "AEF年度")
	if end := yearEnd.FindStringSubmatch(digits); end != nil {
		digits = end[1]
	}
	if len(digits) != 4 || !allDigits(digits) {
		return 0, fmt.Errorf("%.60q is not a year such as 2025", cell)
	}
	return atoi(digits), nil
}

func optional(value float64) *float64 {
	if math.IsNaN(value) {
		return nil
	}
	return new(value)
}
