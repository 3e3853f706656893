package store_test

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/store"
)

func open(t *testing.T) *store.Workspace {
	t.Helper()
	w, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "工作区 #1?%"))
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, w.Close()) })
	return w
}

// put imports rows as the lines of a file, numbered from 2.
func put[T any](t *testing.T, w *store.Workspace, options store.ImportOptions, open func(*store.Import) (store.Writer[T], error), rows ...T) (store.ImportReport, error) {
	t.Helper()
	return w.Import(t.Context(), options, func(im *store.Import) error {
		writer, err := open(im)
		if err != nil {
			return err
		}
		for i, row := range rows {
			if err := writer.Add(store.Origin{File: "file.csv", Line: i + 2}, row); err != nil {
				return err
			}
		}
		return writer.Finish()
	})
}

func counts(r store.ImportReport, err error) any {
	if err != nil {
		return err
	}
	return [3]int{r.Rows, r.Duplicates, r.Rejected}
}

func TestTheWorkspaceRemembersItsMarket(t *testing.T) {
	w := open(t)
	_, err := putTexts(t, w, store.LabelOptions{}, corpus.Text{Title: "undated, and about no stock"})
	require.NoError(t, err)
	_, err = put(t, w, store.ImportOptions{Market: market.US}, (*store.Import).Prices, bar(1, "AAPL", 10))
	require.NoError(t, err)
	_, err = putPrices(t, w, bar(2, "AAPL", 11))
	require.NoError(t, err)
	prices, err := w.Prices(t.Context())
	require.NoError(t, err)
	assert.Equal(t, market.US, prices.Market)

	_, err = put(t, w, store.ImportOptions{Market: market.China}, (*store.Import).Prices, bar(1, "600000.SH", 10))
	assert.ErrorContains(t, err, "holds the us market")
}

func TestALaterImportClosesAMembershipAndFillsAProfile(t *testing.T) {
	w := open(t)
	index := store.ImportOptions{Name: "index"}
	spell := market.Membership{Ticker: "A", From: 1, Until: market.Never}
	assert.Equal(t, [3]int{1, 1, 0}, counts(put(t, w, index, (*store.Import).Members, spell, spell)))
	spell.Until = 9
	assert.Equal(t, [3]int{1, 0, 1}, counts(put(t, w, index, (*store.Import).Members, spell, market.Membership{Ticker: "A", From: 1, Until: 5})))
	members, err := w.Members(t.Context(), "index")
	require.NoError(t, err)
	assert.Equal(t, []market.Membership{spell}, members)

	blank := market.Security{Ticker: "A", AsOf: market.Always, Listed: market.Always, Delisted: market.Never}
	named, classed := blank, blank
	named.Name, named.Listed, classed.Industry = "甲", 3, "银行"
	for _, profile := range []market.Security{named, classed} {
		assert.Equal(t, [3]int{1, 0, 0}, counts(put(t, w, store.ImportOptions{}, (*store.Import).Securities, profile)))
	}
	named.Industry = "银行"
	profiles, err := w.Profiles(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []market.Security{named}, profiles)
}

func TestAFailedFitLeavesNothing(t *testing.T) {
	w := open(t)
	write := func(outcome error) func(string) (any, error) {
		return func(dir string) (any, error) {
			return "record", errors.Join(os.WriteFile(filepath.Join(dir, "weights"), []byte("w"), 0o600), outcome)
		}
	}
	require.Error(t, w.SaveFit(t.Context(), "key", write(errors.New("diverged"))))
	left, err := os.ReadDir(filepath.Dir(w.ArtifactDir("key")))
	require.NoError(t, err)
	assert.Empty(t, left)

	require.NoError(t, w.SaveFit(t.Context(), "key", write(nil)))
	var record string
	found, err := w.Fit(t.Context(), "key", &record)
	require.NoError(t, err)
	assert.True(t, found)
	assert.Equal(t, "record", record)
	assert.FileExists(t, filepath.Join(w.ArtifactDir("key"), "weights"))
}

func TestAStoredScoreIsNeverRewritten(t *testing.T) {
	w := open(t)
	a, b := corpus.DigestOf("a"), corpus.DigestOf("b")
	require.NoError(t, w.SaveScores(t.Context(), "model", []corpus.Digest{a}, []float64{0.25}))
	require.NoError(t, w.SaveScores(t.Context(), "model", []corpus.Digest{a, b}, []float64{0.5, math.NaN()}))
	scores, err := w.Scores(t.Context(), "model")
	require.NoError(t, err)
	assert.Equal(t, 0.25, scores[a])
	assert.True(t, math.IsNaN(scores[b]))
}

func TestARunReplacesItsNamesFactorButNeverAnImportedOne(t *testing.T) {
	w := open(t)
	_, err := put(t, w, store.ImportOptions{Name: "mine"}, (*store.Import).Factor, market.FactorValue{Date: 1, Ticker: "A", Value: 7})
	require.NoError(t, err)
	panel := func(date market.Date) market.Panel {
		return market.Panel{Dates: []market.Date{date, date + 40}, Tickers: []string{"A"}, Values: []float64{1, 2}}
	}
	assert.ErrorContains(t, w.SaveRun(t.Context(), "mine", 0, panel(1), nil), "imported factor")

	scores := []store.RunScore{{Date: 5, Ticker: "A", Document: 3, Fold: 2, Score: -0.5}}
	require.NoError(t, w.SaveRun(t.Context(), "run", 1, panel(1), nil))
	require.NoError(t, w.SaveRun(t.Context(), "run", 2, panel(5), scores))
	info, values, err := w.Factor(t.Context(), "run")
	require.NoError(t, err)
	assert.Equal(t, panel(5), values)
	assert.JSONEq(t, "2", string(info.Run))
	_, stored, err := w.RunScores(t.Context(), "run")
	require.NoError(t, err)
	assert.Equal(t, scores, stored)
	records, err := w.RunRecords(t.Context())
	require.NoError(t, err)
	assert.Len(t, records, 2)

	_, err = put(t, w, store.ImportOptions{Name: "run"}, (*store.Import).Factor, market.FactorValue{Date: 1, Ticker: "A", Value: 7})
	assert.ErrorContains(t, err, "name of a run")
}
