package store_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/market"
	"tidings/core/store"
)

// listed returns a workspace that knows the stocks A to D.
func listed(t *testing.T) *store.Workspace {
	t.Helper()
	w := openPlain(t)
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
	_, latest, err := w.RunScoresBetween(t.Context(), "run", 36, 72)
	require.NoError(t, err)
	assert.Equal(t, scores[70_000:], latest)
}
