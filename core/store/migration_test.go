package store_test

import (
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/store"
)

func TestTheFirstMigrationIsAsReleased(t *testing.T) {
	script, err := os.ReadFile("migrations/0001_workspace.sql")
	require.NoError(t, err)
	assert.Equal(t, "c7955755fc7087c4cdfa3bf11fedb6246e97288bfc559fef2bdb4aba92589234", fmt.Sprintf("%x", sha256.Sum256(script)), "add a migration instead")
}

// asFormatOne copies a workspace into a file that only the first migration has touched.
func asFormatOne(t *testing.T, w *store.Workspace) (dir string) {
	t.Helper()
	dir = t.TempDir()
	script, err := os.ReadFile("migrations/0001_workspace.sql")
	require.NoError(t, err)
	db, err := sql.Open("sqlite", filepath.Join(dir, "tidings.db"))
	require.NoError(t, err)
	db.SetMaxOpenConns(1) // an attachment belongs to its connection
	_, err = db.Exec(string(script) + "PRAGMA user_version = 1")
	require.NoError(t, err)
	var copyAll string
	require.NoError(t, db.QueryRow(`SELECT group_concat(printf('INSERT INTO main.%s SELECT %s FROM source.%s', name,
		(SELECT group_concat(c.name) FROM pragma_table_info(s.name) c), name), ';')
		FROM sqlite_schema s WHERE type = 'table' AND name NOT LIKE 'sqlite%'`).Scan(&copyAll))
	_, err = db.Exec("ATTACH ? AS source", filepath.Join(w.Dir, "tidings.db"))
	require.NoError(t, err)
	_, err = db.Exec(copyAll)
	require.NoError(t, errors.Join(err, db.Close()))
	return dir
}

func TestAWorkspaceOfFormatOneOpensWhole(t *testing.T) {
	source, ctx := open(t), t.Context()
	_, err := putPrices(t, source, bar(1, "600000.SH", 10), bar(2, "600000.SH", 11))
	require.NoError(t, err)
	_, err = putTexts(t, source, store.LabelOptions{}, corpus.Text{Title: "利好", Label: "1"}, corpus.Text{Title: "利空", Label: "0"})
	require.NoError(t, err)
	values := market.Panel{Dates: []market.Date{1, 2}, Tickers: []string{"600000.SH"}, Values: []float64{1, 2}}
	require.NoError(t, source.SaveRun(ctx, "run", "record", values, nil))

	w, err := store.Open(ctx, asFormatOne(t, source))
	require.NoError(t, err)
	defer w.Close()
	require.NoError(t, w.Verify(ctx))
	prices, err := w.ImportedPrices(ctx)
	require.NoError(t, err)
	assert.Equal(t, []float64{10, 11}, prices.Fields[market.Close].Values)
	texts := mentions(t, w)
	require.Len(t, texts, 2)
	assert.Equal(t, mentions(t, source), texts)
	_, factor, err := w.Factor(ctx, "run")
	require.NoError(t, err)
	assert.Equal(t, values, factor)

	predictions := []store.Prediction{{Document: texts[0].ID, Wording: texts[0].Content, Side: 2, Imported: -1, Affinities: [5]float64{0.25, 0.75}}}
	require.NoError(t, w.SaveClassification(ctx, "first", "record", predictions))
	stored, err := w.Classification(ctx, "first", new(string))
	require.NoError(t, err)
	assert.Equal(t, predictions, stored)
	require.NoError(t, w.Correct(ctx, store.Correction{Document: texts[0].ID, Label: "0", Polarity: -1, Made: time.Now()}))
	history, err := w.Corrections(ctx, "news")
	require.NoError(t, err)
	require.Len(t, history, 1)
	assert.Equal(t, texts[0].Title, history[0].Title)
}

func TestMentionsThatAnEarlierUndoLeftBehindGoWithTheMigration(t *testing.T) {
	source := open(t)
	for _, title := range []string{"kept", "withdrawn"} {
		_, err := putTexts(t, source, store.LabelOptions{}, news(1, title, "", "A"))
		require.NoError(t, err)
	}
	_, err := direct(t, source).Exec("UPDATE imports SET kind = 'undone' WHERE id = 2")
	require.NoError(t, err)
	w, err := store.Open(t.Context(), asFormatOne(t, source))
	require.NoError(t, err)
	defer w.Close()
	texts := mentions(t, w)
	require.Len(t, texts, 1)
	assert.Equal(t, "kept", texts[0].Title)
}
