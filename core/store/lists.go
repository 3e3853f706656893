package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"

	"tidings/core/market"
)

// Portfolio is a factor that is followed on fixed terms. Factor is empty once that has been deleted.
type Portfolio struct {
	Name, Factor string
	Terms        json.RawMessage
}

// Portfolios lists the portfolios, oldest first.
func (w *Workspace) Portfolios(ctx context.Context) ([]Portfolio, error) {
	return list(ctx, w.db, func(p *Portfolio) []any { return []any{&p.Name, &p.Factor, asJSON{&p.Terms}} },
		"SELECT name, coalesce(factor, ''), terms FROM portfolios ORDER BY rowid")
}

// RankedStock is a stock's value in a list, before and after treatment.
type RankedStock struct {
	Ticker string  `json:"ticker"`
	Value  float64 `json:"value" doc:"After screening and treatment"`
	Raw    float64 `json:"raw"`
}

// rankedStock is the stored layout of a RankedStock.
type rankedStock struct {
	Security   int32
	Value, Raw float64
}

// ListRecord is the record of an issued list.
type ListRecord struct {
	ID     int64
	Record json.RawMessage
}

// Lists returns the records of a portfolio's lists, in the order of issue.
func (w *Workspace) Lists(ctx context.Context, portfolio string) ([]ListRecord, error) {
	return list(ctx, w.db, func(l *ListRecord) []any { return []any{&l.ID, asJSON{&l.Record}} }, "SELECT id, record FROM lists WHERE portfolio = ? ORDER BY id", portfolio)
}

// SaveList adds a list, and with the first its portfolio. after is the id of the list that it follows on from, or 0.
func (w *Workspace) SaveList(ctx context.Context, p Portfolio, after int64, record any, ranking []RankedStock, reasons any) (id int64, err error) {
	err = w.write(ctx, func(tx *sql.Tx) error {
		var latest int64
		if err := tx.QueryRowContext(ctx, "SELECT coalesce(max(id), 0) FROM lists WHERE portfolio = ?", p.Name).Scan(&latest); err != nil {
			return err
		}
		if latest != after {
			return fmt.Errorf("another list of %q was issued meanwhile; try again", p.Name)
		}
		s, err := readSecurities(ctx, tx)
		if err != nil {
			return err
		}
		rows := make(packed[rankedStock], len(ranking))
		for i, r := range ranking {
			rows[i] = rankedStock{s.stock(r.Ticker), r.Value, r.Raw}
		}
		if _, err := tx.ExecContext(ctx, "INSERT INTO portfolios VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET factor = ?2", p.Name, p.Factor, string(p.Terms)); err != nil {
			return err
		}
		id, err = insert(ctx, tx, "INSERT INTO lists VALUES (NULL, ?, ?, ?, ?)", p.Name, asJSON{record}, rows, asJSON{reasons})
		return err
	})
	return id, err
}

// ListRankings loads the rankings of some lists, by id.
func (w *Workspace) ListRankings(ctx context.Context, ids ...int64) (map[int64][]RankedStock, error) {
	s, err := readSecurities(ctx, w.db)
	if err != nil {
		return nil, err
	}
	rankings := map[int64][]RankedStock{}
	return rankings, each(ctx, w.db, func(rows *sql.Rows) error {
		var id int64
		var stored packed[rankedStock]
		err := rows.Scan(&id, &stored)
		rankings[id] = make([]RankedStock, len(stored))
		for i, r := range stored {
			rankings[id][i] = RankedStock{s.tickers[r.Security], r.Value, r.Raw}
		}
		return err
	}, "SELECT id, ranking FROM lists WHERE id IN (SELECT value FROM json_each(?))", asJSON{ids})
}

// ListReasons reads the reasons of a list into reasons.
func (w *Workspace) ListReasons(ctx context.Context, id int64, reasons any) error {
	return w.db.QueryRowContext(ctx, "SELECT reasons FROM lists WHERE id = ?", id).Scan(asJSON{reasons})
}

// NextTradingDay returns the first trading day after a date, and whether the imported calendar says so; else it is the next weekday.
func (w *Workspace) NextTradingDay(ctx context.Context, date market.Date) (next market.Date, listed bool, err error) {
	calendar, err := readCalendar(ctx, w.db)
	next, listed = market.NextTradingDay(date, calendar)
	return next, listed, err
}

// Superseding runs redo, which makes some factors again, and then forgets the runs that they had before, unless
// redo keeps them. So bringing a factor up to date adds no run, and its record says when it was first started. The seeds and settings of the named factor go with it.
func (w *Workspace) Superseding(ctx context.Context, name string, redo func() (keep bool, err error)) error {
	before, err := list(ctx, w.db, itself[int64], "SELECT run_id FROM factors WHERE run_id IS NOT NULL AND (name = ?1 OR instr(name, ?1 || '/') = 1)", name)
	if err != nil {
		return err
	}
	keep, failure := redo()
	if keep {
		return failure
	}
	ctx = context.WithoutCancel(ctx)
	err = w.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `UPDATE runs SET record = json_set(runs.record, '$.first_started', coalesce(old.record ->> 'first_started', old.record ->> 'started'))
				FROM factors, runs old WHERE runs.id = factors.run_id AND old.name = factors.name AND old.id <> runs.id AND old.id IN (SELECT value FROM json_each(?1));
			DELETE FROM runs WHERE id IN (SELECT value FROM json_each(?1)) AND id NOT IN (SELECT run_id FROM factors WHERE run_id IS NOT NULL)`, asJSON{before})
		return err
	})
	return errors.Join(failure, err)
}
