package store

import (
	"context"
	"database/sql"
	"fmt"
	"math"

	"tidings/core/market"
	"tidings/core/series"
)

// SeriesNames lists the imported series.
func (w *Workspace) SeriesNames(ctx context.Context) ([]string, error) {
	return list(ctx, w.db, itself[string], "SELECT DISTINCT name FROM series WHERE value IS NOT NULL ORDER BY name")
}

// Series loads an imported series.
func (w *Workspace) Series(ctx context.Context, name string) (market.Series, error) {
	s, err := readSeries(ctx, w.db, name)
	if err == nil && s.Dates == nil {
		err = notFound(ctx, w.db, "series", name, "(SELECT DISTINCT name FROM series)", "add some with: tidings import series FILE --name NAME")
	}
	return s, err
}

func readSeries(ctx context.Context, q querier, name string) (s market.Series, err error) {
	err = each(ctx, q, func(rows *sql.Rows) error {
		var date market.Date
		var value sql.NullFloat64
		err := rows.Scan(&date, &value, new(any))
		if !value.Valid {
			value.Float64 = math.NaN()
		}
		s.Dates, s.Values = append(s.Dates, date), append(s.Values, value.Float64)
		return err
	}, "SELECT date, value, max(import_id) FROM series WHERE name = ? GROUP BY date ORDER BY date", name)
	return s, err
}

// seriesWriter stores the values that are new. A blank never replaces a value.
type seriesWriter struct {
	im     *Import
	insert *sql.Stmt
	cells  map[string]map[market.Date]seriesCell
}

// seriesCell is a current value, and the row of this import that gave it, if one did.
type seriesCell struct {
	value float64
	from  Origin
}

// Series returns the writer of the series, which go under the import's name.
func (im *Import) Series() (Writer[series.Row], error) {
	insert, err := im.tx.PrepareContext(im.ctx, "INSERT OR REPLACE INTO series VALUES (?, ?, ?, ?)")
	return withJournal(im, &seriesWriter{im, insert, map[string]map[market.Date]seriesCell{}}), err
}

func (w *seriesWriter) Add(at Origin, row series.Row) error {
	names := make([]string, len(row.Names))
	for i, column := range row.Names {
		names[i] = w.im.options.Name + "." + column
		if err := w.load(names[i]); err != nil {
			return err
		}
		switch before, exists := w.cells[names[i]][row.Date]; {
		case !exists || before.value == row.Values[i] || math.IsNaN(before.value) || math.IsNaN(row.Values[i]):
		case before.from != Origin{}:
			return fmt.Errorf("%s, line %d: %s has another value for %s than in %s, line %d; a series has one value a date, so give each security its own column or file",
				at.File, at.Line, column, row.Date, before.from.File, before.from.Line)
		case !w.im.options.Replace:
			return fmt.Errorf("%s, line %d: %s is %v on %s, but the workspace has %v; pass --replace to overwrite it, or choose another --name",
				at.File, at.Line, names[i], row.Values[i], row.Date, before.value)
		}
	}
	isNew := false
	for i, value := range row.Values {
		before, exists := w.cells[names[i]][row.Date]
		if exists && math.IsNaN(value) {
			continue
		}
		if w.cells[names[i]][row.Date] = (seriesCell{value, at}); !exists || before.value != value {
			isNew = true
			if _, err := w.insert.ExecContext(w.im.ctx, names[i], row.Date, w.im.id, sql.NullFloat64{Float64: value, Valid: !math.IsNaN(value)}); err != nil {
				return err
			}
		}
	}
	w.im.count(isNew)
	return nil
}

func (w *seriesWriter) load(name string) error {
	if w.cells[name] != nil {
		return nil
	}
	stored, err := readSeries(w.im.ctx, w.im.tx, name)
	w.cells[name] = map[market.Date]seriesCell{}
	for t, date := range stored.Dates {
		w.cells[name][date] = seriesCell{value: stored.Values[t]}
	}
	w.im.report.Notes = append(w.im.report.Notes, "stored the series "+name)
	return err
}

func (w *seriesWriter) Finish() error { return w.insert.Close() }
