package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/series"
)

// Preview shows how the top of a file would be imported.
type Preview struct {
	Summary
	// Known lists the columns that the kind has.
	Known []string `json:"known"`
	// Written is the first rows as the file has them, and Read the first good ones as they would be stored.
	Written Excerpt `json:"written"`
	Read    Excerpt `json:"read"`
	// Checked counts the rows that were tried, and Rejected the bad ones, of which Rejections holds the first.
	Checked    int         `json:"checked"`
	Rejected   int         `json:"rejected"`
	Rejections []Rejection `json:"rejections"`
	// Problem says why the import would stop.
	Problem string `json:"problem,omitempty"`

	stopped error
}

// Excerpt is a few rows of text, with long cells cut short.
type Excerpt struct {
	Header []string   `json:"header"`
	Rows   [][]string `json:"rows"`
}

const checkedRows, shownRows, shownCharacters = 2000, 6, 60

// Look reads the top of a file as an import of that kind would, and stores nothing.
// Of a folder or an archive it reads the first file that would not be left out.
func Look(ctx context.Context, kind, path string, o Options) (p Preview) {
	folder, err := Expand(path, o)
	if err != nil {
		return Preview{Summary: Summary{File: cmp.Or(o.ShownAs, path)}, Rejections: []Rejection{}, Problem: err.Error()}
	}
	defer func() { _ = folder.Close() }() // it was only read
	for _, in := range folder.Inputs {
		if p = lookAs(ctx, kind, in.Path, in.Options); !folder.Excuses(p.stopped) {
			break
		}
	}
	if len(folder.Inputs) > 1 {
		p.Notes = append(p.Notes, fmt.Sprintf("this is one of the %d tables in %s", len(folder.Inputs), folder.name))
	}
	return p
}

func lookAs(ctx context.Context, kind, path string, o Options) Preview {
	switch kind {
	case "prices":
		return look(ctx, path, o, kind, Prices, spellBar)
	case "index":
		return look(ctx, path, o, kind, Index, spellBar)
	case "securities":
		return look(ctx, path, o, kind, Securities, func(s market.Security) []string {
			return []string{"ticker", s.Ticker, "name", s.Name, "industry", s.Industry,
				"as_of", spellDate(s.AsOf), "listed", spellDate(s.Listed), "delisted", spellDate(s.Delisted)}
		})
	case "members":
		return look(ctx, path, o, kind, Members, func(m market.Membership) []string {
			return []string{"ticker", m.Ticker, "from", spellDate(m.From), "until", spellDate(m.Until)}
		})
	case "calendar":
		return look(ctx, path, o, kind, Calendar, func(day market.CalendarDay) []string {
			return []string{"date", day.Date.String(), "is_open", strconv.FormatBool(day.Open)}
		})
	case "factor":
		return look(ctx, path, o, kind, Factor, func(v market.FactorValue) []string {
			return []string{"date", v.Date.String(), "ticker", v.Ticker, "value", spellNumber(v.Value)}
		})
	case "series":
		return look(ctx, path, o, kind, Series, func(row series.Row) []string {
			cells := []string{"date", row.Date.String()}
			for i, name := range row.Names {
				cells = append(cells, name, spellNumber(row.Values[i]))
			}
			return cells
		})
	}
	return look(ctx, path, o, kind, Texts, func(text corpus.Text) []string { return spellText(text, o.Market) })
}

// look is given, in spell, a function that writes a row as names, each followed by its value.
func look[T any](ctx context.Context, path string, o Options, kind string,
	read func(context.Context, string, Options, Sink[T]) (Summary, error), spell func(T) []string,
) Preview {
	p := Preview{Rejections: []Rejection{}}
	p.Known = slices.Sorted(maps.Keys(vendors().Kinds[kind]))
	var f *file
	var spelt [][]string
	o.opened = func(opened *file) { f = opened }
	reading, enough := context.WithCancel(ctx)
	defer enough()
	counts := func() bool {
		if p.Checked == checkedRows {
			enough()
			return false
		}
		p.Checked++
		return true
	}
	summary, err := read(reading, path, o, Sink[T]{
		Row: func(_ int, row T) error {
			if counts() && len(spelt) < shownRows {
				spelt = append(spelt, spell(row))
			}
			return nil
		},
		Reject: func(rejection Rejection) {
			if !counts() {
				return
			}
			if p.Rejected++; p.Rejected <= shownRows {
				p.Rejections = append(p.Rejections, rejection)
			}
		},
	})
	if p.Summary, p.Read = summary, tabulate(spelt); f != nil {
		p.Summary, p.Written = f.summary(), f.excerpt()
	}
	if err != nil && (ctx.Err() != nil || !errors.Is(err, context.Canceled)) {
		p.Problem, p.stopped = err.Error(), err
	} else if p.Rejected == p.Checked && p.Rejected > 0 && p.Checked < checkedRows {
		p.Problem = fmt.Sprintf("no row could be imported (%d rejected); the first: %s", p.Rejected, p.Rejections[0])
	}
	return p
}

func (f *file) excerpt() Excerpt {
	e := Excerpt{Header: f.table.Header}
	for _, row := range f.table.Preview {
		if row.Fault == "" && len(e.Rows) < shownRows {
			var cells []string
			for _, cell := range row.Cells {
				cells = append(cells, shorten(cell.String()))
			}
			e.Rows = append(e.Rows, cells)
		}
	}
	return e
}

// tabulate leaves out the columns that are blank throughout.
func tabulate(spelt [][]string) Excerpt {
	e := Excerpt{Rows: make([][]string, len(spelt))}
	for at := 0; len(spelt) > 0 && at < len(spelt[0]); at += 2 {
		if slices.ContainsFunc(spelt, func(row []string) bool { return row[at+1] != "" }) {
			e.Header = append(e.Header, spelt[0][at])
			for i, row := range spelt {
				e.Rows[i] = append(e.Rows[i], shorten(row[at+1]))
			}
		}
	}
	return e
}

func shorten(text string) string {
	if runes := []rune(text); len(runes) > shownCharacters {
		return string(runes[:shownCharacters]) + "…"
	}
	return text
}

func spellBar(bar market.Bar) []string {
	cells := []string{"date", bar.Date.String(), "ticker", bar.Ticker}
	for field, value := range bar.Values {
		cells = append(cells, market.Field(field).String(), spellNumber(value))
	}
	return cells
}

func spellText(t corpus.Text, m market.Market) []string {
	clock := func(at time.Time) string {
		if at.IsZero() {
			return ""
		}
		return at.In(m.Zone()).Format(time.DateTime)
	}
	year := ""
	if t.Report.FiscalYear != 0 {
		year = strconv.Itoa(t.Report.FiscalYear)
	}
	return []string{
		"time", clock(t.Published), "received_at", clock(t.Received), "ticker", strings.Join(t.Tickers, " "), "title", t.Title, "body", t.Body,
		"label", t.Label, "source", t.Source, "broker", t.Report.Broker, "fiscal_year", year,
		"forecast", corpus.Spell(t.Report.Forecast), "revision", corpus.Spell(t.Report.Revision),
	}
}

func spellDate(d market.Date) string {
	if d == market.Always || d == market.Never {
		return ""
	}
	return d.String()
}

func spellNumber(v float64) string {
	if math.IsNaN(v) {
		return ""
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}
