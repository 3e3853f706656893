package store

import (
	"cmp"
	"context"
	"fmt"

	"tidings/core/market"
)

// This file stores the small tables: profiles, members and the calendar. In
// each, a later import's row supersedes an earlier one with the same key.

// Profiles returns the descriptions of the stocks, by ticker and then date.
func (w *Workspace) Profiles(ctx context.Context) ([]market.Security, error) {
	return readProfiles(ctx, w.db)
}

func readProfiles(ctx context.Context, q querier) ([]market.Security, error) {
	return list(ctx, q, func(s *market.Security) []any {
		return []any{&s.Ticker, &s.AsOf, &s.Name, &s.Industry, &s.Listed, &s.Delisted, new(any)}
	}, `SELECT ticker, as_of, name, industry, listed, delisted, max(p.import_id)
		FROM profiles p JOIN securities s ON s.id = security_id GROUP BY ticker, as_of ORDER BY ticker, as_of`)
}

// Members returns the spells of membership in a universe.
func (w *Workspace) Members(ctx context.Context, universe string) ([]market.Membership, error) {
	return readMembers(ctx, w.db, universe)
}

func readMembers(ctx context.Context, q querier, universe string) ([]market.Membership, error) {
	return list(ctx, q, func(m *market.Membership) []any { return []any{&m.Ticker, &m.From, &m.Until, new(any)} },
		`SELECT ticker, from_date, until_date, max(m.import_id)
		FROM members m JOIN securities s ON s.id = security_id WHERE universe = ? GROUP BY ticker, from_date`, universe)
}

// Universes lists the names of the imported universes.
func (w *Workspace) Universes(ctx context.Context) ([]string, error) {
	return list(ctx, w.db, itself[string], "SELECT DISTINCT universe FROM members ORDER BY 1")
}

func readCalendar(ctx context.Context, q querier) ([]market.CalendarDay, error) {
	return list(ctx, q, func(d *market.CalendarDay) []any { return []any{&d.Date, &d.Open, new(any)} },
		"SELECT date, is_open, max(import_id) FROM calendar GROUP BY date ORDER BY date")
}

// rowKey is the key of a row in any of the small tables.
type rowKey struct {
	ticker string
	date   market.Date
}

// versionWriter stores the rows that differ from the current version of their key.
type versionWriter[T comparable] struct {
	im      *Import
	key     func(T) rowKey
	current map[rowKey]T
	seen    map[rowKey]Origin
	// complete fills a row's blanks from the version before it.
	complete func(row, before T) T
	insert   func(row T, security int32) error
	finish   func() error
}

func newVersionWriter[T comparable](im *Import, stored []T, key func(T) rowKey) *versionWriter[T] {
	w := &versionWriter[T]{im: im, key: key, current: map[rowKey]T{}, seen: map[rowKey]Origin{}, finish: func() error { return nil }}
	for _, row := range stored {
		w.current[key(row)] = row
	}
	return w
}

func (w *versionWriter[T]) Add(at Origin, row T) error {
	key := w.key(row)
	before, exists := w.current[key]
	if exists && w.complete != nil {
		row = w.complete(row, before)
	}
	isNew := !exists || row != before
	if first, repeated := w.seen[key]; repeated && isNew {
		w.im.reject(at, "", fmt.Sprintf("contradicts %s, line %d, which was kept", first.File, first.Line))
		return nil
	}
	w.seen[key], w.current[key] = at, row
	w.im.count(isNew)
	security, err := w.im.security(securityKey{ticker: key.ticker})
	if err != nil || !isNew {
		return err
	}
	return w.insert(row, security)
}

func (w *versionWriter[T]) Finish() error { return w.finish() }

// Securities returns the writer of stock descriptions.
func (im *Import) Securities() (Writer[market.Security], error) {
	stored, err := readProfiles(im.ctx, im.tx)
	w := newVersionWriter(im, stored, func(s market.Security) rowKey { return rowKey{s.Ticker, s.AsOf} })
	w.complete = func(s, before market.Security) market.Security {
		s.Name, s.Industry = cmp.Or(s.Name, before.Name), cmp.Or(s.Industry, before.Industry)
		if s.Listed == market.Always {
			s.Listed = before.Listed
		}
		if s.Delisted == market.Never {
			s.Delisted = before.Delisted
		}
		return s
	}
	w.insert = func(s market.Security, security int32) error {
		_, err := im.tx.ExecContext(im.ctx, "INSERT INTO profiles VALUES (?, ?, ?, ?, ?, ?, ?)",
			security, s.AsOf, im.id, s.Name, s.Industry, s.Listed, s.Delisted)
		return err
	}
	return withJournal(im, w), err
}

// Members returns the writer of the universe that the import names.
func (im *Import) Members() (Writer[market.Membership], error) {
	stored, err := readMembers(im.ctx, im.tx, im.options.Name)
	w := newVersionWriter(im, stored, func(m market.Membership) rowKey { return rowKey{m.Ticker, m.From} })
	w.insert = func(m market.Membership, security int32) error {
		_, err := im.tx.ExecContext(im.ctx, "INSERT INTO members VALUES (?, ?, ?, ?, ?)", im.options.Name, security, m.From, im.id, m.Until)
		return err
	}
	return withJournal(im, w), err
}

// Calendar returns the writer of trading days.
func (im *Import) Calendar() (Writer[market.CalendarDay], error) {
	stored, err := readCalendar(im.ctx, im.tx)
	w := newVersionWriter(im, stored, func(d market.CalendarDay) rowKey { return rowKey{date: d.Date} })
	w.insert = func(d market.CalendarDay, _ int32) error {
		_, err := im.tx.ExecContext(im.ctx, "INSERT INTO calendar VALUES (?, ?, ?)", d.Date, im.id, d.Open)
		return err
	}
	w.finish = func() (err error) {
		im.from, err = firstMovedDay(im.ctx, im.tx, stored)
		return err
	}
	return withJournal(im, w), err
}
