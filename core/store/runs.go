package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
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

// RunScore is one out-of-sample score behind a factor.
type RunScore struct {
	Date     market.Date // the first trading day on which it counts
	Ticker   string
	Document int64 // the sample's latest document
	Fold     int   // from 1; 0 if nothing was trained
	Score    float64
}

// runScore is the stored layout of a RunScore.
type runScore struct {
	Date, Security, Fold int32
	Document             int64
	Score                float64
}

// NameTakenError says that a run cannot have the name of an imported factor.
type NameTakenError string

func (e NameTakenError) Error() string {
	return fmt.Sprintf("%q is the name of an imported factor; choose another --name", string(e))
}

// SaveRun stores a finished run and makes its factor the one of that name, all or nothing.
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
		_, err = tx.ExecContext(ctx, `DELETE FROM run_scores WHERE run_id = (SELECT run_id FROM factors WHERE name = ?1);
			DELETE FROM blocks WHERE dataset = ?3;
			INSERT INTO factors VALUES (?1, ?2) ON CONFLICT DO UPDATE SET run_id = ?2`, name, id, factorDataset(name))
		if err != nil {
			return err
		}
		return errors.Join(
			insertFactor(ctx, tx, s, blockSource{dataset: factorDataset(name), runID: &id}, factor),
			insertRunScores(ctx, tx, s, id, scores))
	})
}

func insertFactor(ctx context.Context, tx *sql.Tx, s securities, source blockSource, factor market.Panel) error {
	ids := make([]int32, len(factor.Tickers))
	for i, ticker := range factor.Tickers {
		ids[i] = s.stock(ticker)
	}
	for from, end := factor.Span(1); from < end; {
		to, _ := slices.BinarySearch(factor.Dates[:end], factor.Dates[from].MonthStart().AddMonths(1))
		cells := map[string][]float64{factorField: factor.Values[from*len(ids) : to*len(ids)]}
		if err := insertBlock(ctx, tx, source, factor.Dates[from:to], ids, cells); err != nil {
			return err
		}
		from = to
	}
	return nil
}

func insertRunScores(ctx context.Context, tx *sql.Tx, s securities, runID int64, scores []RunScore) error {
	const perPart = 1 << 16
	for part := 0; part*perPart < len(scores); part++ {
		var rows packed[runScore]
		for _, r := range scores[part*perPart : min((part+1)*perPart, len(scores))] {
			rows = append(rows, runScore{int32(r.Date), s.stock(r.Ticker), int32(r.Fold), r.Document, r.Score})
		}
		if _, err := tx.ExecContext(ctx, "INSERT INTO run_scores VALUES (?, ?, ?)", runID, part, rows); err != nil {
			return err
		}
	}
	return nil
}

// RunScores loads the scores behind the factor of a run, without those of texts whose import was undone.
func (w *Workspace) RunScores(ctx context.Context, name string) (info FactorInfo, scores []RunScore, err error) {
	err = w.read(ctx, func(q querier) error {
		var runID sql.NullInt64
		if info, runID, err = readFactor(ctx, q, name); err != nil {
			return err
		}
		if !runID.Valid {
			return fmt.Errorf("%q is an imported factor, which has no scores; export it as a factor", name)
		}
		s, err := readSecurities(ctx, q)
		if err != nil {
			return err
		}
		parts, err := list(ctx, q, itself[packed[runScore]], "SELECT scores FROM run_scores WHERE run_id = ? ORDER BY part", runID)
		if err != nil {
			return err
		}
		withdrawn, err := list(ctx, q, itself[int64], "SELECT id FROM documents WHERE corpus_id = 0 ORDER BY id")
		for _, r := range slices.Concat(parts...) {
			if market.Find(withdrawn, r.Document) < 0 {
				scores = append(scores, RunScore{market.Date(r.Date), s.tickers[r.Security], r.Document, int(r.Fold), r.Score})
			}
		}
		return err
	})
	return info, scores, err
}
