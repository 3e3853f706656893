package store_test

import (
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/notice"
	"tidings/core/store"
)

// picture describes everything under a folder.
func picture(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		require.NoError(t, err)
		info, err := entry.Info()
		require.NoError(t, err)
		content, _ := os.ReadFile(filepath.Join(dir, path)) // a folder has none
		files[path] = fmt.Sprint(sha256.Sum256(content), info.ModTime())
		return nil
	}))
	return files
}

// database makes a tidings.db by a script. If killed, it is as its program left it without closing.
func database(t *testing.T, script string, killed bool) string {
	t.Helper()
	dir, copied := t.TempDir(), t.TempDir()
	db, err := sql.Open("sqlite", filepath.Join(dir, "tidings.db"))
	require.NoError(t, err)
	_, err = db.Exec(script)
	require.NoError(t, errors.Join(err, os.CopyFS(copied, os.DirFS(dir)), db.Close()))
	if killed {
		return copied
	}
	return dir
}

func TestWhatIsNotThisVersionsWorkspaceIsRefusedUntouched(t *testing.T) {
	const newer, logged = "CREATE TABLE future (x); PRAGMA user_version = 999", "PRAGMA journal_mode = WAL;"
	text := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(text, "tidings.db"), []byte("date,ticker,close\n2020-01-02,600000.SH,10\n"), 0o600))
	for name, c := range map[string]struct{ dir, says string }{
		"newer":                      {database(t, logged+newer, false), "upgrade Tidings"},
		"newer, in another journal":  {database(t, newer, false), "upgrade Tidings"},
		"newer only in its log":      {database(t, logged+newer, true), "upgrade Tidings"},
		"another program's":          {database(t, "CREATE TABLE recipes (x)", false), "not a Tidings database"},
		"another's, with a version":  {database(t, logged+"CREATE TABLE recipes (x); PRAGMA user_version = 2", false), "not a Tidings database"},
		"a file that is no database": {text, "not a Tidings database"},
	} {
		before := picture(t, c.dir)
		_, err := store.Open(t.Context(), c.dir)
		assert.ErrorContains(t, err, c.says, name)
		assert.Equal(t, before, picture(t, c.dir), name)
	}
}

func TestAWorkspaceThatANewerVersionMigratesWhileItIsOpenIsNoLongerWritten(t *testing.T) {
	w := open(t)
	db, err := sql.Open("sqlite", "file:"+escaped(filepath.Join(w.Dir, "tidings.db")))
	require.NoError(t, err)
	_, err = db.Exec("PRAGMA user_version = 999")
	require.NoError(t, errors.Join(err, db.Close()))
	_, err = putPrices(t, w, bar(1, "600000.SH", 10))
	assert.ErrorContains(t, err, "upgrade Tidings")
}

func escaped(path string) string { return (&url.URL{Path: path}).EscapedPath() }

func TestAReadOnlyWorkspaceIsReadAndLeftAsItIs(t *testing.T) {
	w := open(t)
	_, err := putPrices(t, w, bar(1, "600000.SH", 10))
	require.NoError(t, errors.Join(err, w.Close(), os.Chmod(filepath.Join(w.Dir, "tidings.db"), 0o400)))
	before := picture(t, w.Dir)
	w, err = store.Open(t.Context(), w.Dir)
	require.NoError(t, err)
	prices, err := w.ImportedPrices(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []string{"600000.SH"}, prices.Tickers)
	_, err = putPrices(t, w, bar(2, "600000.SH", 11))
	assert.ErrorContains(t, err, "the workspace is read-only")
	_, err = w.Backup(t.Context(), filepath.Join(t.TempDir(), "backup.zip"))
	assert.NoError(t, errors.Join(err, w.Close()))
	assert.Equal(t, before, picture(t, w.Dir))
}

func TestAWriterSaysThatItWaitsForAnImportWhileReadersDoNotWait(t *testing.T) {
	w := open(t)
	said, done := make(chan string), make(chan error)
	_, err := w.Import(t.Context(), store.ImportOptions{}, func(*store.Import) error {
		other, err := store.Open(t.Context(), w.Dir)
		require.NoError(t, err)
		_, err = other.Factors(t.Context())
		go func() {
			done <- errors.Join(other.SaveClassification(notice.To(t.Context(), func(text string) { said <- text }), "name", "record", nil), other.Close())
		}()
		assert.Contains(t, <-said, "waiting for another write")
		return err
	})
	require.NoError(t, errors.Join(err, <-done))
	records, err := w.ClassificationRecords(t.Context())
	require.NoError(t, err)
	assert.Len(t, records, 1)
}
