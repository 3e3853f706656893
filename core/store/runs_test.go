package store_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/market"
	"tidings/core/store"
)

// listed returns a workspace that knows the stocks A to D.
func listed(t *testing.T) *store.Workspace {
	t.Helper()
	w := open(t)
	_, err := putTexts(t, w, store.LabelOptions{}, news(1, "all", "", "A", "B", "C", "D"))
	require.NoError(t, err)
	return w
}

func TestARunComesBackAsItWasSavedWhateverItReplaced(t *testing.T) {
	w, random := listed(t), rand.New(rand.NewPCG(5, 6))
	for range 60 {
		dates := []market.Date{0, 10, 35, 45, 70, 100, 110}[random.IntN(2) : 5+random.IntN(3)]
		factor := market.NewPanel(dates, []string{"A", "B", "C"}[random.IntN(2):])
		for cell := range factor.Values { // so few values that months often repeat
			factor.Values[cell] = []float64{math.NaN(), math.NaN(), math.NaN(), 1}[random.IntN(4)]
		}
		factor.Values[0], factor.Values[len(factor.Values)-1] = float64(random.IntN(2)), 1
		scores := slices.Repeat([]store.RunScore{{Date: -5, Ticker: "B", Document: 1 << 40, Fold: 2, Score: -0.5}}, 1+random.IntN(2))
		require.NoError(t, w.SaveRun(t.Context(), "run", 0, factor, scores))
		_, values, err := w.Factor(t.Context(), "run")
		require.NoError(t, err)
		require.Equal(t, fmt.Sprint(factor), fmt.Sprint(values))
		_, stored, err := w.RunScores(t.Context(), "run")
		require.NoError(t, err)
		require.Equal(t, scores, stored)
	}
}

func TestOneMoreDayAndANewStockStoreOnlyTheLastMonthAndScoresAgain(t *testing.T) {
	w := listed(t)
	before := market.Panel{Dates: []market.Date{0, 35, 70}, Tickers: []string{"A", "C"}, Values: []float64{1, 2, 3, 4, 5, 6}}
	after := before.Align([]market.Date{0, 35, 70, 71}, []string{"A", "B", "C"})
	after.Row(3)[1] = 7
	scores := slices.Repeat([]store.RunScore{{Date: 35, Ticker: "A"}}, 70_000)
	require.NoError(t, w.SaveRun(t.Context(), "run", 1, before, scores))
	scores = append(scores, store.RunScore{Date: 71, Ticker: "B", Score: 7})
	require.NoError(t, w.SaveRun(t.Context(), "run", 2, after, scores))

	var rows string
	require.NoError(t, direct(t, w).QueryRow(`SELECT (SELECT group_concat(id ORDER BY id) FROM blocks) || ' ' ||
		(SELECT group_concat(rowid ORDER BY rowid) FROM run_scores)`).Scan(&rows))
	assert.Equal(t, "1,2,4 1,3", rows)
	_, values, err := w.Factor(t.Context(), "run")
	require.NoError(t, err)
	assert.Equal(t, fmt.Sprint(after), fmt.Sprint(values))
	_, latest, err := w.RunScoresFrom(t.Context(), "run", 36)
	require.NoError(t, err)
	assert.Equal(t, scores[70_000:], latest)
}

func TestAGlanceTrustsAnEarlierCheckUntilTheFilesChangeOrALoadFindsDamage(t *testing.T) {
	made := open(t)
	require.NoError(t, made.SaveFit(t.Context(), "key", func(dir string) (any, error) {
		return 0, os.WriteFile(filepath.Join(dir, "weights"), []byte("sound"), 0o600)
	}))
	path := filepath.Join(made.ArtifactDir("key"), "weights")
	info, err := os.Stat(path)
	require.NoError(t, err)
	rewrite := func(content string, at time.Time) *store.Workspace {
		require.NoError(t, errors.Join(os.WriteFile(path, []byte(content), 0o600), os.Chtimes(path, at, at)))
		w, err := store.Open(t.Context(), made.Dir)
		require.NoError(t, err)
		t.Cleanup(func() { assert.NoError(t, w.Close()) })
		return w
	}
	rotten := rewrite("sOund", info.ModTime())
	require.NoError(t, rotten.GlanceAtFit(t.Context(), "key"))
	require.ErrorContains(t, rotten.CheckFit(t.Context(), "key"), "damaged")
	require.ErrorContains(t, rotten.GlanceAtFit(t.Context(), "key"), "damaged")

	require.NoError(t, rewrite("sound", info.ModTime()).GlanceAtFit(t.Context(), "key"))
	require.ErrorContains(t, rewrite("sOund", info.ModTime().Add(time.Second)).GlanceAtFit(t.Context(), "key"), "damaged")
}
