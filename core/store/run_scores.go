package store

import (
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"tidings/core/market"
)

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

const runScoreSize = 3*4 + 2*8

func (r runScore) appendTo(part []byte) []byte {
	order := binary.LittleEndian
	part = order.AppendUint32(order.AppendUint32(order.AppendUint32(part, uint32(r.Date)), uint32(r.Security)), uint32(r.Fold))
	return order.AppendUint64(order.AppendUint64(part, uint64(r.Document)), math.Float64bits(r.Score))
}

func readRunScore(b []byte) runScore {
	order := binary.LittleEndian
	return runScore{int32(order.Uint32(b)), int32(order.Uint32(b[4:])), int32(order.Uint32(b[8:])), int64(order.Uint64(b[12:])), math.Float64frombits(order.Uint64(b[20:]))}
}

// storeRunScores takes over the parts that are the same in the run which the factor has so far.
func storeRunScores(ctx context.Context, tx *sql.Tx, s securities, factor string, runID int64, scores []RunScore) error {
	const perPart = 1 << 16
	var stored []byte
	for part := 0; part*perPart < len(scores); part++ {
		stored = stored[:0]
		for _, r := range scores[part*perPart : min((part+1)*perPart, len(scores))] {
			stored = runScore{int32(r.Date), s.stock(r.Ticker), int32(r.Fold), r.Document, r.Score}.appendTo(stored)
		}
		taken, err := takeOver(ctx, tx, "UPDATE run_scores SET run_id = ? WHERE run_id = (SELECT run_id FROM factors WHERE name = ?) AND part = ? AND scores = ?", runID, factor, part, stored)
		if err == nil && !taken {
			_, err = tx.ExecContext(ctx, "INSERT INTO run_scores VALUES (?, ?, ?)", runID, part, stored)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// RunScores loads the scores behind the factor of a run, without those of texts whose import was undone.
func (w *Workspace) RunScores(ctx context.Context, name string) (FactorInfo, []RunScore, error) {
	return w.RunScoresFrom(ctx, name, market.Always)
}

// RunScoresFrom is RunScores from a day on.
func (w *Workspace) RunScoresFrom(ctx context.Context, name string, from market.Date) (info FactorInfo, scores []RunScore, err error) {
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
		withdrawn, err := list(ctx, q, itself[int64], "SELECT id FROM documents WHERE corpus_id = 0 ORDER BY id")
		if err != nil {
			return err
		}
		return each(ctx, q, func(rows *sql.Rows) error {
			var size int
			var part sql.RawBytes
			if err := rows.Scan(&size, &part); err != nil {
				return err
			} else if len(part)%runScoreSize != 0 {
				return errors.New("the workspace is damaged: a run's scores are cut short")
			}
			if scores == nil && from == market.Always {
				scores = make([]RunScore, 0, size/runScoreSize)
			}
			for stored := range slices.Chunk(part, runScoreSize) {
				if r := readRunScore(stored); from <= market.Date(r.Date) && market.Find(withdrawn, r.Document) < 0 {
					scores = append(scores, RunScore{market.Date(r.Date), s.tickers[r.Security], r.Document, int(r.Fold), r.Score})
				}
			}
			return nil
		}, "SELECT (SELECT sum(length(scores)) FROM run_scores WHERE run_id = ?1), scores FROM run_scores WHERE run_id = ?1 ORDER BY part", runID)
	})
	return info, scores, err
}
