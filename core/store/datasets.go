package store

import (
	"context"
	"slices"
	"time"

	"tidings/core/market"
)

// Dataset sums up the imports of one kind and name.
type Dataset struct {
	Kind, Name     string
	Files          []string
	Rows, Rejected int
	// FirstImported and LastImported are the same if there was one import.
	FirstImported, LastImported time.Time
	// From and To are its first and last dates, or empty if it has none.
	From, To string
}

// Datasets lists those that are wanted, in the order of their first import.
func (w *Workspace) Datasets(ctx context.Context, wanted func(kind, name string) bool) (sets []Dataset, err error) {
	type imported struct {
		Dataset
		at int64
	}
	imports, err := list(ctx, w.db, func(i *imported) []any {
		return []any{&i.Kind, &i.Name, &i.at, &i.Rows, &i.Rejected, &i.From, &i.To, asJSON{&i.Files}}
	}, `SELECT kind, name, imported_at, report ->> 'rows', report ->> 'rejected', coalesce(report ->> 'from', ''), coalesce(report ->> 'to', ''),
		(SELECT json_group_array(value ->> 'file') FROM json_each(report, '$.files') WHERE type = 'object') FROM imports ORDER BY id`)
	for _, im := range imports {
		if !wanted(im.Kind, im.Name) {
			continue
		}
		i := slices.IndexFunc(sets, func(d Dataset) bool { return d.Kind == im.Kind && d.Name == im.Name })
		if i < 0 {
			i, sets = len(sets), append(sets, Dataset{Kind: im.Kind, Name: im.Name, FirstImported: time.Unix(im.at, 0).UTC()})
		}
		d := &sets[i]
		d.Files, d.Rows, d.Rejected, d.LastImported = append(d.Files, im.Files...), d.Rows+im.Rows, d.Rejected+im.Rejected, time.Unix(im.at, 0).UTC()
		d.cover(im.From, im.To)
	}
	for i := 0; i < len(sets) && err == nil; i++ {
		err = w.coverStored(ctx, &sets[i])
	}
	return sets, err
}

func (d *Dataset) cover(from, to string) {
	if d.From == "" || from != "" && from < d.From {
		d.From = from
	}
	d.To = max(d.To, to)
}

// coverStored finds the period of a panel or a series. That of texts would take a scan, so their imports record it.
func (w *Workspace) coverStored(ctx context.Context, d *Dataset) error {
	if d.Kind == "series" {
		var from, to string
		err := w.db.QueryRowContext(ctx, `SELECT coalesce(date(min(date) * 86400, 'unixepoch'), ''), coalesce(date(max(date) * 86400, 'unixepoch'), '')
			FROM series WHERE import_id IN (SELECT id FROM imports WHERE kind = 'series' AND name = ?)`, d.Name).Scan(&from, &to)
		d.cover(from, to)
		return err
	}
	name := d.Kind
	if d.Kind == "factor" {
		name += ":" + d.Name
	}
	ends, err := list(ctx, w.db, itself[packed[market.Date]], `SELECT dates FROM blocks WHERE dataset = ?1
		AND month IN ((SELECT min(month) FROM blocks WHERE dataset = ?1), (SELECT max(month) FROM blocks WHERE dataset = ?1))`, name)
	for _, dates := range ends {
		d.cover(slices.Min(dates).String(), slices.Max(dates).String())
	}
	return err
}

// period spans some instants.
type period struct{ first, last time.Time }

func (p *period) add(at time.Time) {
	if p.first.IsZero() || at.Before(p.first) {
		p.first = at
	}
	if at.After(p.last) {
		p.last = at
	}
}

func (p *period) dates(zone *time.Location) (from, to string) {
	if p.first.IsZero() {
		return "", ""
	}
	return p.first.In(zone).Format(time.DateOnly), p.last.In(zone).Format(time.DateOnly)
}
