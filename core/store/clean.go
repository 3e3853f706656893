package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"tidings/core/notice"
)

// CleanOptions say how far a cleaning goes.
type CleanOptions struct {
	DryRun     bool `json:"dry_run,omitempty" doc:"Only say what would go"`
	Unfinished bool `json:"unfinished,omitempty" doc:"Also remove the models and scores of runs that were cut short"`
}

// Amount is a number of things and the room that they take.
type Amount struct {
	Count int   `json:"count"`
	Bytes int64 `json:"bytes"`
}

// Cleaning says what was removed, or would be.
type Cleaning struct {
	DryRun    bool   `json:"dry_run"`
	Fits      Amount `json:"fits" doc:"Models that no factor, classifier or unfinished run needs"`
	Scores    Amount `json:"scores" doc:"Their stored scores"`
	Staging   Amount `json:"staging" doc:"The folders of fits that were killed"`
	Caches    Amount `json:"caches"`
	Uploads   Amount `json:"uploads" doc:"Copies of files that were never imported"`
	FreePages Amount `json:"free_pages" doc:"Unused room inside the database"`
	Bytes     int64  `json:"bytes" doc:"In all"`
	// Unfinished names the runs and classifiers whose work was kept, so that they can resume.
	Unfinished []string `json:"unfinished"`
	Busy       bool     `json:"busy" doc:"Something is using the workspace, so only staging and uploads were looked at"`
}

// Clean removes what nothing needs. needed names the scorers of finished results; it is called while nothing can add one.
// Uploads younger than uploadAge stay.
func (w *Workspace) Clean(ctx context.Context, o CleanOptions, uploadAge time.Duration, needed func() ([]string, error)) (Cleaning, error) {
	if w.readOnly {
		return Cleaning{}, errReadOnly
	}
	c := &cleaner{Workspace: w, Cleaning: Cleaning{DryRun: o.DryRun, Unfinished: []string{}}}
	w.eachAbandonedStaging("", func(path string) { c.remove(path, &c.Staging) })
	c.removeEntries(w.path(cacheFolder, uploadsFolder), &c.Uploads, func(entry fs.DirEntry) bool {
		info, err := entry.Info()
		return err == nil && time.Since(info.ModTime()) > uploadAge
	})
	err := c.whileAlone(func() error {
		c.removeEntries(w.path(cacheFolder), &c.Caches, func(entry fs.DirEntry) bool { return entry.Name() != uploadsFolder })
		if err := c.removeFacts(ctx); err != nil {
			return err
		}
		keep, err := needed()
		if err != nil {
			return err
		}
		return c.removeScorers(ctx, keep, o.Unfinished)
	})
	if err == nil && !c.Busy {
		err = c.compact(ctx)
	}
	c.Bytes = c.Fits.Bytes + c.Cleaning.Scores.Bytes + c.Staging.Bytes + c.Caches.Bytes + c.Uploads.Bytes + c.FreePages.Bytes
	return c.Cleaning, explain(cmp.Or(err, c.failure))
}

const uploadsFolder = "uploads"

type cleaner struct {
	*Workspace
	Cleaning
	failure error // the first; a file that will not go stops nothing else
}

func (c *cleaner) whileAlone(clean func() error) error {
	lock := flock.New(c.path(useLock))
	defer lock.Close()
	alone, err := lock.TryLock()
	if c.Busy = !alone; !alone {
		return err
	}
	return clean()
}

// remove deletes a file or folder, but not what a link points to.
func (c *cleaner) remove(path string, amount *Amount) {
	amount.Count++
	_ = filepath.WalkDir(path, func(_ string, entry fs.DirEntry, err error) error { // what cannot be read is not counted
		if err == nil && entry.Type().IsRegular() {
			if info, err := entry.Info(); err == nil {
				amount.Bytes += info.Size()
			}
		}
		return nil
	})
	if !c.DryRun {
		c.failure = cmp.Or(c.failure, os.RemoveAll(path))
	}
}

// removeEntries leaves alone a folder that a link leads to, since a workspace may come from someone else.
func (c *cleaner) removeEntries(dir string, amount *Amount, goes func(fs.DirEntry) bool) {
	for folder := dir; folder != c.Dir; folder = filepath.Dir(folder) {
		if info, err := os.Lstat(folder); err != nil || !info.IsDir() {
			return
		}
	}
	entries, err := os.ReadDir(dir)
	c.failure = cmp.Or(c.failure, err)
	for _, entry := range entries {
		if goes(entry) {
			c.remove(filepath.Join(dir, entry.Name()), amount)
		}
	}
}

// removeFacts leaves the stamps, which everything needs. On a full disk it leaves them all.
func (c *cleaner) removeFacts(ctx context.Context) error {
	const others = " FROM facts WHERE name <> '" + stampFact + "'"
	var amount Amount
	err := c.db.QueryRowContext(ctx, "SELECT count(DISTINCT corpus_id || name), coalesce(sum(length(records)), 0)"+others).Scan(&amount.Count, &amount.Bytes)
	if err == nil && amount.Count > 0 && !c.DryRun {
		if _, err = c.exec(ctx, "DELETE"+others); errors.Is(err, ErrFull) {
			return nil
		}
	}
	c.Caches.Count, c.Caches.Bytes = c.Caches.Count+amount.Count, c.Caches.Bytes+amount.Bytes
	return err
}

// isKey tells a fit's folder from one of the user's own.
func isKey(name string) bool { return len(name) == 32 && strings.Trim(name, "0123456789abcdef") == "" }

func (c *cleaner) removeScorers(ctx context.Context, keep []string, alsoUnfinished bool) (err error) {
	const unneeded = " NOT IN (SELECT value FROM json_each(?1))"
	keep = append([]string{}, keep...)
	if !alsoUnfinished {
		const worthKeeping = " FROM claims WHERE scorer" + unneeded + " AND (scorer IN (SELECT key FROM fits) OR scorer IN (SELECT scorer FROM scores))"
		if c.Unfinished, err = list(ctx, c.db, itself[string], "SELECT DISTINCT task"+worthKeeping, asJSON{keep}); err != nil {
			return err
		}
		claimed, err := list(ctx, c.db, itself[string], "SELECT scorer FROM claims")
		if err != nil {
			return err
		}
		keep = append(keep, claimed...)
	}
	err = c.db.QueryRowContext(ctx, "SELECT coalesce(sum(length(scores) / 8), 0), coalesce(sum(length(samples) + length(scores)), 0) FROM scores WHERE scorer"+unneeded,
		asJSON{keep}).Scan(&c.Cleaning.Scores.Count, &c.Cleaning.Scores.Bytes)
	if err == nil {
		err = c.db.QueryRowContext(ctx, "SELECT freelist_count, freelist_count * page_size FROM pragma_freelist_count, pragma_page_size").Scan(&c.FreePages.Count, &c.FreePages.Bytes)
	}
	if err != nil {
		return err
	}
	forget := func() error {
		if c.DryRun {
			return nil
		}
		return c.write(ctx, func(tx *sql.Tx) error {
			_, err := tx.ExecContext(ctx, "DELETE FROM fits WHERE key"+unneeded+"; DELETE FROM scores WHERE scorer"+unneeded+"; DELETE FROM claims WHERE ?2", asJSON{keep}, alsoUnfinished)
			return err
		})
	}
	// The rows go first, so that none names half a folder; but on a full disk they need the folders' room.
	if err = forget(); err != nil && !errors.Is(err, ErrFull) {
		return err
	}
	c.removeEntries(c.path(artifactsFolder), &c.Fits, func(entry fs.DirEntry) bool { return isKey(entry.Name()) && !slices.Contains(keep, entry.Name()) })
	if err != nil {
		return forget()
	}
	return nil
}

// compact gives the database's unused room back to the disk. That rewrites it, so it is done only for a tenth or more.
func (c *cleaner) compact(ctx context.Context) error {
	var size int64
	if err := c.db.QueryRowContext(ctx, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").Scan(&size); err != nil {
		return err
	}
	if 10*(c.FreePages.Bytes+c.Cleaning.Scores.Bytes) < size {
		c.FreePages = Amount{}
		return nil
	}
	if c.DryRun {
		return nil
	}
	defer c.emptyLog(ctx)
	defer notice.Meanwhile(ctx, "rewriting the database without its unused room")()
	err := inTurn(ctx, func() error {
		_, err := c.db.ExecContext(ctx, "VACUUM")
		return err
	})
	if isFull(err) { // later writes will use the free pages
		c.FreePages, err = Amount{}, nil
	}
	return err
}
