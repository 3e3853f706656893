// Package store keeps a workspace: one SQLite file, model artifacts and caches.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	_ "modernc.org/sqlite" // the database/sql driver

	"tidings/core/market"
	"tidings/core/memo"
)

//go:embed migrations/*.sql
var migrations embed.FS

// Workspace is an open workspace folder. It is safe for concurrent use, also
// by several processes; writers take turns.
type Workspace struct {
	Dir string
	db  *sql.DB
	// Both are nil without KeepPanels.
	factors     *memo.Memo[string, market.Panel]
	priceFields *memo.Memo[market.Field, market.Panel]
}

// Open opens the workspace in dir, creating or migrating it as needed.
func Open(ctx context.Context, dir string) (*Workspace, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot create the workspace: %w; choose another folder with -w", err)
	}
	source := url.URL{
		Scheme: "file", Path: filepath.ToSlash(filepath.Join(dir, "tidings.db")),
		RawQuery: "_txlock=immediate&_pragma=busy_timeout(600000)&_pragma=page_size(16384)&_pragma=journal_mode(WAL)&_pragma=foreign_keys(1)",
	}
	db, err := sql.Open("sqlite", source.String())
	if err != nil {
		return nil, err
	}
	w := &Workspace{Dir: dir, db: db}
	if err := w.migrate(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open the workspace %s: %w", dir, err), db.Close())
	}
	return w, nil
}

// Close releases the database.
func (w *Workspace) Close() error { return w.db.Close() }

// migrate applies the numbered migrations that the file lacks, all or none.
func (w *Workspace) migrate(ctx context.Context) error {
	names, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return err
	}
	pending := func(q querier) ([]string, error) {
		var version int
		if err := q.QueryRowContext(ctx, "PRAGMA user_version").Scan(&version); err != nil {
			return nil, err
		}
		if version > len(names) {
			return nil, fmt.Errorf("a newer Tidings wrote it (format %d; this one reads up to %d); upgrade Tidings", version, len(names))
		}
		return names[version:], nil
	}
	if todo, err := pending(w.db); err != nil || len(todo) == 0 {
		return err
	}
	return w.write(ctx, func(tx *sql.Tx) error {
		todo, err := pending(tx) // another process may have been first
		if err != nil {
			return err
		}
		for _, name := range todo {
			script, err := migrations.ReadFile(name)
			if err != nil {
				return err
			}
			if _, err := tx.ExecContext(ctx, string(script)); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		_, err = tx.ExecContext(ctx, fmt.Sprintf("PRAGMA user_version = %d", len(names)))
		return err
	})
}

// write runs change in a transaction, which is kept only if it returns nil.
func (w *Workspace) write(ctx context.Context, change func(*sql.Tx) error) error {
	tx, err := w.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if err := change(tx); err != nil {
		return err
	}
	return tx.Commit()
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

// CacheDir returns the disposable folder that plugins share, creating it.
func (w *Workspace) CacheDir() (string, error) {
	dir := filepath.Join(w.Dir, "cache")
	return dir, os.MkdirAll(dir, 0o700)
}

// Verify has SQLite check the structure of the whole database.
func (w *Workspace) Verify(ctx context.Context) error {
	var verdict string
	err := w.db.QueryRowContext(ctx, "PRAGMA quick_check(1)").Scan(&verdict)
	if err == nil && verdict != "ok" {
		err = fmt.Errorf("%s is damaged: %s", w.Dir, verdict)
	}
	return err
}
