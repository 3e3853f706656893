package store

import (
	"context"
	"database/sql"
	"maps"
	"slices"

	"tidings/core/market"
)

// ScoreIndex holds the scores behind a run's factor by ticker, still packed, so that one stock's are read at once.
type ScoreIndex struct{ byTicker map[string][]byte }

// ScoreIndex loads the scores behind a factor. An imported factor and a blend have none.
func (w *Workspace) ScoreIndex(ctx context.Context, name string) (index ScoreIndex, err error) {
	err = w.read(ctx, func(q querier) error {
		_, runID, err := readFactor(ctx, q, name)
		if err != nil {
			return err
		}
		s, err := readSecurities(ctx, q)
		if err != nil {
			return err
		}
		bySecurity := map[int32][]byte{}
		err = each(ctx, q, func(rows *sql.Rows) error {
			var part sql.RawBytes
			err := rows.Scan(&part)
			for ; len(part) >= runScoreSize; part = part[runScoreSize:] {
				security := readRunScore(part).Security
				bySecurity[security] = append(bySecurity[security], part[:runScoreSize]...)
			}
			return err
		}, "SELECT scores FROM run_scores WHERE run_id = ? ORDER BY part", runID)
		index.byTicker = map[string][]byte{}
		for security, scores := range bySecurity {
			index.byTicker[s.tickers[security]] = scores
		}
		return err
	})
	return index, err
}

// Tickers lists the stocks that have a score.
func (x ScoreIndex) Tickers() []string { return slices.Sorted(maps.Keys(x.byTicker)) }

// Of returns a stock's scores, oldest first.
func (x ScoreIndex) Of(ticker string) []RunScore {
	stored := x.byTicker[ticker]
	scores := make([]RunScore, len(stored)/runScoreSize)
	for i := range scores {
		r := readRunScore(stored[i*runScoreSize:])
		scores[i] = RunScore{market.Date(r.Date), ticker, r.Document, int(r.Fold), r.Score}
	}
	return scores
}
