package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"tidings/core/market"
)

// FactorInfo names a factor. Run is the record of the run that made it, or nil if it was imported.
type FactorInfo struct {
	Name string
	Run  json.RawMessage
}

// Factors lists the factors in the order in which their names first appeared.
func (w *Workspace) Factors(ctx context.Context) ([]FactorInfo, error) { return readFactors(ctx, w.db) }

func readFactors(ctx context.Context, q querier) ([]FactorInfo, error) {
	return list(ctx, q, func(f *FactorInfo) []any { return []any{&f.Name, asJSON{&f.Run}} },
		"SELECT f.name, record FROM factors f LEFT JOIN runs r ON r.id = run_id ORDER BY f.rowid")
}

// RunRecords returns the record of every finished run, oldest first.
func (w *Workspace) RunRecords(ctx context.Context) ([]json.RawMessage, error) {
	return list(ctx, w.db, func(record *json.RawMessage) []any { return []any{asJSON{record}} }, "SELECT record FROM runs ORDER BY id")
}

// FactorInfo finds a factor without loading its values.
func (w *Workspace) FactorInfo(ctx context.Context, name string) (FactorInfo, error) {
	info, _, err := readFactor(ctx, w.db, name)
	return info, err
}

// Factor loads a factor on its own axes.
func (w *Workspace) Factor(ctx context.Context, name string) (info FactorInfo, panel market.Panel, err error) {
	err = w.read(ctx, func(q querier) error {
		if info, _, err = readFactor(ctx, q, name); err != nil {
			return err
		}
		panel, err = w.factorValues(ctx, q, name)
		return err
	})
	return info, panel, err
}

func readFactor(ctx context.Context, q querier, name string) (info FactorInfo, runID sql.NullInt64, err error) {
	err = q.QueryRowContext(ctx, "SELECT f.name, record, run_id FROM factors f LEFT JOIN runs r ON r.id = run_id WHERE f.name = ?", name).
		Scan(&info.Name, asJSON{&info.Run}, &runID)
	if errors.Is(err, sql.ErrNoRows) {
		err = notFound(ctx, q, "factor", name, "factors", "make one with tidings run, or tidings import factor")
	}
	return info, runID, err
}

// NameTakenError says that a run cannot have the name of an imported factor.
type NameTakenError string

func (e NameTakenError) Error() string {
	return fmt.Sprintf("%q is the name of an imported factor; choose another --name", string(e))
}

// SaveRun stores a finished run and makes its factor the one of that name, all or nothing.
// It takes over the months and scores of the name's earlier run that have not changed.
func (w *Workspace) SaveRun(ctx context.Context, name string, record any, factor market.Panel, scores []RunScore) error {
	return w.write(ctx, func(tx *sql.Tx) error {
		if info, _, err := readFactor(ctx, tx, name); err == nil && info.Run == nil {
			return NameTakenError(name)
		}
		s, err := readSecurities(ctx, tx)
		if err != nil {
			return err
		}
		id, err := insert(ctx, tx, "INSERT INTO runs VALUES (NULL, ?, ?)", name, asJSON{record})
		if err != nil {
			return err
		}
		if err := errors.Join(storeFactor(ctx, tx, s, factorDataset(name), id, factor), storeRunScores(ctx, tx, s, name, id, scores)); err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `DELETE FROM run_scores WHERE run_id = (SELECT run_id FROM factors WHERE name = ?1);
			DELETE FROM blocks WHERE dataset = ?3 AND run_id IS NOT ?2;
			INSERT INTO factors VALUES (?1, ?2) ON CONFLICT DO UPDATE SET run_id = ?2`, name, id, factorDataset(name))
		return err
	})
}

// storeFactor gives a run a block for each month. Only the last has the stocks without
// a value, so that a stock that is listed later changes no earlier month.
func storeFactor(ctx context.Context, tx *sql.Tx, s securities, dataset string, runID int64, factor market.Panel) error {
	var cells []float64
	for from, end := factor.Span(1); from < end; {
		to, _ := slices.BinarySearch(factor.Dates[:end], factor.Dates[from].MonthStart().AddMonths(1))
		var stocks []int
		var ids []int32
		for stock, ticker := range factor.Tickers {
			isValued := to == end
			for t := from; t < to && !isValued; t++ {
				isValued = !math.IsNaN(factor.Get(t, stock))
			}
			if isValued {
				stocks, ids = append(stocks, stock), append(ids, s.stock(ticker))
			}
		}
		cells = cells[:0]
		for t := from; t < to; t++ {
			row := factor.Row(t)
			for _, stock := range stocks {
				cells = append(cells, row[stock])
			}
		}
		dates := factor.Dates[from:to]
		taken, err := takeOver(ctx, tx, `UPDATE blocks SET run_id = ? WHERE dataset = ? AND month = ? AND dates = ? AND securities = ?
			AND (SELECT cells FROM chunks WHERE block_id = id) = ?`, runID, dataset, dates[0].MonthStart(), packed[market.Date](dates), packed[int32](ids), encodeCells(cells))
		if err == nil && !taken {
			err = insertBlock(ctx, tx, blockSource{dataset: dataset, runID: &runID}, dates, ids, map[string][]float64{factorField: cells})
		}
		if err != nil {
			return err
		}
		from = to
	}
	return nil
}

// takeOver reports whether an update found a row.
func takeOver(ctx context.Context, tx *sql.Tx, update string, args ...any) (bool, error) {
	result, err := tx.ExecContext(ctx, update, args...)
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	return rows > 0, err
}
