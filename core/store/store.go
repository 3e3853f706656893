// Package store keeps a workspace: one SQLite file, model artifacts and caches.
package store

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"sync"
	"time"

	"tidings/core/market"
	"tidings/core/memo"
	"tidings/core/notice"
)

// Workspace is an open workspace folder. It is safe for concurrent use, also
// by several processes; writers take turns.
type Workspace struct {
	Dir      string
	db       *sql.DB
	readOnly bool
	// sound holds, by key, the sizes and times that a fit's files had when they last passed CheckFit.
	sound sync.Map
	// Both are nil without KeepPanels.
	factors     *memo.Memo[string, market.Panel]
	priceFields *memo.Memo[market.Field, market.Panel]
}

// Close releases the database.
func (w *Workspace) Close() error { return w.db.Close() }

// write runs change in a transaction, which is kept only if it returns nil. It waits its turn for as long as ctx lasts.
func (w *Workspace) write(ctx context.Context, change func(*sql.Tx) error) error {
	if w.readOnly {
		return errReadOnly
	}
	err := explain(w.transact(ctx, change))
	if isFull(err) {
		w.emptyLog(ctx) // of what the failed write left there
	}
	return err
}

func (w *Workspace) transact(ctx context.Context, change func(*sql.Tx) error) error {
	var tx *sql.Tx
	err := inTurn(ctx, func() (err error) {
		tx, err = w.db.BeginTx(ctx, nil)
		return err
	})
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	// A newer Tidings may have migrated the workspace since it was opened.
	if _, err := pendingMigrations(ctx, tx); err != nil {
		return fmt.Errorf("cannot change the workspace %s: %w", w.Dir, err)
	}
	if err := change(tx); err != nil {
		return err
	}
	defer notice.Meanwhile(ctx, "writing to the disk")()
	return tx.Commit()
}

// exec is write for one statement.
func (w *Workspace) exec(ctx context.Context, query string, args ...any) (result sql.Result, err error) {
	err = w.write(ctx, func(tx *sql.Tx) (err error) {
		result, err = tx.ExecContext(ctx, query, args...)
		return err
	})
	return result, err
}

// emptyLog gives the log's room back to the disk, unless the log is in use.
func (w *Workspace) emptyLog(ctx context.Context) {
	_, _ = w.db.ExecContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)")
}

// withGrace returns a context that outlasts ctx by a little, for storing work that is already done.
func withGrace(ctx context.Context) (context.Context, func()) {
	const grace = 5 * time.Second
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
	return lasting, func() {
		stop()
		cancel()
	}
}

// read runs look on one snapshot of the database.
func (w *Workspace) read(ctx context.Context, look func(querier) error) error {
	tx, err := w.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	return look(tx)
}

// querier is a database or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// each calls visit for every row of a query.
func each(ctx context.Context, q querier, visit func(*sql.Rows) error, query string, args ...any) error {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := visit(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// list scans every row of a query into the places that columns names in a new T.
func list[T any](ctx context.Context, q querier, columns func(*T) []any, query string, args ...any) ([]T, error) {
	items := []T{}
	err := each(ctx, q, func(rows *sql.Rows) error {
		items = append(items, *new(T))
		return rows.Scan(columns(&items[len(items)-1])...)
	}, query, args...)
	return items, err
}

func itself[T any](value *T) []any { return []any{value} }

// Settings are the facts that hold for a whole workspace.
type Settings struct {
	// Market is empty until the first import that depends on one.
	Market market.Market
	// Synthetic marks a workspace that holds generated data.
	Synthetic bool
}

// Settings reads the workspace's settings.
func (w *Workspace) Settings(ctx context.Context) (Settings, error) { return readSettings(ctx, w.db) }

func readSettings(ctx context.Context, q querier) (Settings, error) {
	var s Settings
	err := q.QueryRowContext(ctx, `SELECT coalesce((SELECT value FROM settings WHERE key = 'market'), ''),
		EXISTS (SELECT 1 FROM settings WHERE key = 'synthetic')`).Scan(&s.Market, &s.Synthetic)
	return s, err
}

// CacheDir returns the disposable folder that plugins share, creating it if it can. Its users must do without it otherwise.
func (w *Workspace) CacheDir() (string, error) {
	if !w.readOnly {
		_ = os.MkdirAll(w.path(cacheFolder), 0o700)
	}
	return w.path(cacheFolder), nil
}

// Verify checks the structure of the whole database, and the files of every fit.
func (w *Workspace) Verify(ctx context.Context) error {
	if err := w.verifyDatabase(ctx, w.db); err != nil {
		return err
	}
	keys, err := list(ctx, w.db, itself[string], "SELECT key FROM fits")
	for i := 0; i < len(keys) && err == nil; i++ {
		err = w.CheckFit(ctx, keys[i])
	}
	return err
}

func (w *Workspace) verifyDatabase(ctx context.Context, q querier) error {
	var verdict string
	err := q.QueryRowContext(ctx, "PRAGMA quick_check(1)").Scan(&verdict)
	if err == nil && verdict != "ok" {
		err = fmt.Errorf("%s is damaged: %s", w.Dir, verdict)
	}
	return explain(err)
}
