package store_test

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"net/url"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/corpus"
	"tidings/core/store"
)

// direct opens a workspace's database beside it.
func direct(t *testing.T, w *store.Workspace) *sql.DB {
	t.Helper()
	db, err := sql.Open("sqlite", (&url.URL{Scheme: "file", Path: filepath.Join(w.Dir, "tidings.db")}).String())
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, db.Close()) })
	return db
}

func TestACorpusIsItsDocumentsReadRowByRowWithOrWithoutStoredStamps(t *testing.T) {
	w, random := open(t), rand.New(rand.NewPCG(3, 4))
	for round := range 4 {
		texts, _ := scattered(random, 1500)
		for i := range texts {
			if text := &texts[i]; i%2 == 0 {
				text.Body, text.Source, text.Received = fmt.Sprint("正文", random.Int()), []string{"", "来源"}[i/2%2], time.Unix(random.Int64N(2e5)-1e5, 0)
				text.Report = corpus.Report{Broker: "券商", FiscalYear: 2000 + i, Forecast: new(random.NormFloat64()), Revision: []*float64{nil, new(0.0)}[i/4%2]}
			} else if round > 1 {
				text.Label = fmt.Sprint(round % 2)
			}
		}
		_, err := putTexts(t, w, store.LabelOptions{}, texts...)
		require.NoError(t, err)
		if round == 2 {
			_, err := direct(t, w).Exec("DELETE FROM facts")
			require.NoError(t, err)
		}
		page, err := w.Texts(t.Context(), store.TextQuery{Corpus: "news"})
		require.NoError(t, err)
		slices.Reverse(page.Mentions)
		require.Equal(t, page.Mentions, mentions(t, w))
	}
}

func TestAFactIsWorkedOutOnceForEachDocument(t *testing.T) {
	w := open(t)
	derived := func(name string) int {
		c, err := w.Corpus(t.Context(), "news")
		require.NoError(t, err)
		var calls atomic.Int64
		facts, err := c.Facts(t.Context(), name, func(fact []byte, d *corpus.Document) []byte {
			calls.Add(1)
			return append(fact, d.Title...)
		})
		require.NoError(t, err)
		for i, whole := range mentions(t, w) {
			require.Equal(t, []string{"", whole.Title}, []string{c.Mentions[i].Title, facts.Of(whole.ID)})
		}
		c.KeepFacts(t.Context())
		return int(calls.Load())
	}
	var many []corpus.Text
	for i := range 9000 {
		many = append(many, news(1+i%28, fmt.Sprint(i), "", "A", "B"))
	}
	_, err := putTexts(t, w, store.LabelOptions{}, many...)
	require.NoError(t, err)
	assert.Equal(t, []int{9000, 0}, []int{derived("title"), derived("title")})
	_, err = putTexts(t, w, store.LabelOptions{}, many[0], news(1, "late", "", "A"))
	require.NoError(t, err)
	assert.Equal(t, []int{1, 9001}, []int{derived("title"), derived("another")})

	_, err = w.Clean(t.Context(), store.CleanOptions{}, time.Hour, func() ([]string, error) { return nil, nil })
	require.NoError(t, err)
	assert.Equal(t, 9001, derived("title"), "cleaned")

	_, err = direct(t, w).Exec("UPDATE facts SET records = substr(records, 1, length(records) - 1)")
	require.NoError(t, err)
	_, err = w.Corpus(t.Context(), "news")
	assert.ErrorContains(t, err, "damaged")
}
