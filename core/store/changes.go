package store

import (
	"context"

	"tidings/core/market"
)

// Change is an import that stands, or the undoing of one. Their ids rise together.
type Change struct {
	ID         int64
	Kind, Name string
	// From is the earliest day that it bears on.
	From market.Date
	// Undone is the import that it undid, or 0.
	Undone int64
}

// Changes lists them, oldest first.
func (w *Workspace) Changes(ctx context.Context) ([]Change, error) { return readChanges(ctx, w.db) }

func readChanges(ctx context.Context, q querier) ([]Change, error) {
	return list(ctx, q, func(c *Change) []any { return []any{&c.ID, &c.Kind, &c.Name, &c.From, &c.Undone} },
		"SELECT id, kind, name, first_day, undone FROM changes ORDER BY id")
}

// LatestImport returns the id of the last change to the prices, the index levels, the calendar, or texts or a factor with one of the names.
func (w *Workspace) LatestImport(ctx context.Context, names ...string) (id int64, err error) {
	err = w.db.QueryRowContext(ctx, `SELECT coalesce(max(id), 0) FROM changes
		WHERE kind IN ('prices', 'index', 'calendar') OR kind IN ('texts', 'factor') AND name IN (SELECT value FROM json_each(?))`, asJSON{names}).Scan(&id)
	return id, err
}

// LatestChange returns the id of the last change of any kind.
func (w *Workspace) LatestChange(ctx context.Context) (id int64, err error) {
	err = w.db.QueryRowContext(ctx, "SELECT coalesce(max(id), 0) FROM changes").Scan(&id)
	return id, err
}

// firstMovedDay returns the first day that is a trading day under only one of an earlier calendar and the present one.
func firstMovedDay(ctx context.Context, q querier, earlier []market.CalendarDay) (market.Date, error) {
	prices, err := openWholeDataset(ctx, q, pricesDataset)
	if err != nil {
		return 0, err
	}
	present, err := readCalendar(ctx, q)
	before, now := append(market.TradingDays(prices.dates, earlier), market.Never), append(market.TradingDays(prices.dates, present), market.Never)
	for t := range min(len(before), len(now)) {
		if before[t] != now[t] {
			return min(before[t], now[t]), err
		}
	}
	return market.Never, err
}
