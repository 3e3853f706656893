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
	"strings"

	sqlite3 "modernc.org/sqlite/lib"

	"tidings/core/notice"
)

//go:embed migrations/*.sql
var migrations embed.FS

// The ways to connect to the database.
const (
	// shared flushes each commit to the disk. Its busy timeout is short, since write does the waiting.
	shared = "_txlock=immediate&_busy_timeout=1000&_journal_mode=WAL&_synchronous=FULL&_foreign_keys=1" +
		"&_pragma=page_size(16384)&_pragma=fullfsync(1)&_pragma=journal_size_limit(67108864)"
	// alone keeps other programs out, and so needs no room on the disk for the log's index.
	alone = shared + "&vfs=unix-excl"
	// withLog and withoutLog change no file, and make none.
	withLog    = "mode=ro&readonly_shm=1&_busy_timeout=1000"
	withoutLog = "mode=ro&immutable=1"
)

// Open opens the workspace in dir, creating or migrating it as needed. One that is read-only, or on a
// full disk, opens for reading. One that a newer Tidings wrote is refused, with every file as it was.
func Open(ctx context.Context, dir string) (*Workspace, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot create the workspace: %w; choose another folder with -w", err)
	}
	w := &Workspace{Dir: dir}
	if err := w.open(ctx); err != nil {
		return nil, fmt.Errorf("cannot open the workspace %s: %w", dir, explain(err))
	}
	return w, nil
}

func (w *Workspace) open(ctx context.Context) error {
	if err := w.inspect(ctx); err != nil {
		return err
	}
	err := errReadOnly
	if isWritable(w.Dir) && isWritable(w.path(databaseFile)) {
		err = w.connect(ctx, shared)
	}
	if code(err) == sqlite3.SQLITE_IOERR || isFull(err) {
		if w.connect(ctx, alone) == nil {
			err = nil
		}
	}
	if err != nil && Exists(w.Dir) && (isReadOnly(err) || code(err) == sqlite3.SQLITE_CANTOPEN) {
		w.readOnly, err = true, w.connect(ctx, w.untouched())
	} else if code(err) == sqlite3.SQLITE_CANTOPEN {
		err = errReadOnly
	}
	if err != nil {
		return err
	}
	if err := w.migrate(ctx); err != nil {
		return errors.Join(err, w.db.Close())
	}
	if release, err := w.Use(ctx); err == nil { // which makes the lock's file, and waits for a cleaning
		release()
	}
	return nil
}

func (w *Workspace) path(names ...string) string {
	return filepath.Join(append([]string{w.Dir}, names...)...)
}

// isWritable goes by permissions alone, since opening the database's file would drop this program's locks on it.
func isWritable(path string) bool {
	info, err := os.Stat(path)
	return err != nil || info.Mode().Perm()&0o200 != 0
}

// untouched returns the way to read the database without changing anything.
func (w *Workspace) untouched() string {
	if log, err := os.Stat(w.path(databaseFile + "-wal")); err == nil && log.Size() > 0 {
		return withLog
	}
	return withoutLog
}

func (w *Workspace) source(way string) string {
	path := "/" + strings.TrimPrefix(filepath.ToSlash(w.path(databaseFile)), "/") // also before a drive letter
	return (&url.URL{Scheme: "file", Path: path, RawQuery: way}).String()
}

func (w *Workspace) connect(ctx context.Context, way string) error {
	db, err := sql.Open("sqlite", w.source(way))
	if err != nil {
		return err
	}
	err = inTurn(ctx, func() error {
		_, err := pendingMigrations(ctx, db)
		return err
	})
	if err != nil {
		return errors.Join(err, db.Close())
	}
	w.db = db
	return nil
}

// inspect refuses a database that is not this Tidings' to change. Any other trouble is left for the real opening to find.
func (w *Workspace) inspect(ctx context.Context) error {
	for _, way := range []string{w.untouched(), withoutLog} {
		db, err := sql.Open("sqlite", w.source(way))
		if err != nil {
			return err
		}
		var foreign bool
		if _, err = pendingMigrations(ctx, db); err == nil {
			err = db.QueryRowContext(ctx, "SELECT count(*) > 0 AND NOT max(name = 'run_scores') FROM sqlite_schema").Scan(&foreign)
		}
		_ = db.Close() // it wrote nothing
		switch {
		case foreign || code(err) == sqlite3.SQLITE_NOTADB:
			return errForeign
		case code(err) == 0:
			return err
		}
	}
	return nil
}

func migrationNames() []string {
	names, _ := fs.Glob(migrations, "migrations/*.sql") // the pattern is valid
	return names
}

// pendingMigrations lists those that the database lacks, or refuses one that has more.
func pendingMigrations(ctx context.Context, q querier) ([]string, error) {
	var version int
	names := migrationNames()
	switch err := q.QueryRowContext(ctx, "PRAGMA user_version").Scan(&version); {
	case err != nil:
		return nil, err
	case version < 0:
		return nil, errForeign
	case version > len(names):
		return nil, fmt.Errorf("a newer Tidings wrote it (format %d; this one reads up to %d); upgrade Tidings", version, len(names))
	}
	return names[version:], nil
}

// migrate applies the numbered migrations that the file lacks, all or none.
func (w *Workspace) migrate(ctx context.Context) error {
	if todo, err := pendingMigrations(ctx, w.db); err != nil || len(todo) == 0 {
		return err
	}
	if w.readOnly {
		return errors.New("it is read-only, and must first be brought up to this version's format; open a copy of it that you may write to")
	}
	return w.write(ctx, func(tx *sql.Tx) error {
		todo, err := pendingMigrations(ctx, tx) // another process may have been first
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
		_, err = tx.ExecContext(ctx, fmt.Sprintf("PRAGMA user_version = %d", len(migrationNames())))
		return err
	})
}

// inTurn repeats try for as long as another writer has the database.
func inTurn(ctx context.Context, try func() error) error {
	return notice.Await(ctx, "waiting for another write to this workspace, such as an import, to finish", func() (bool, error) {
		if err := try(); code(err) != sqlite3.SQLITE_BUSY {
			return true, err
		}
		return false, nil
	})
}
