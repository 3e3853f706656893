package store_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/corpus"
	"tidings/core/store"
)

// scattered draws texts that repeat, some undated and some from before 1970, and names the mention that each is.
func scattered(random *rand.Rand, count int) (texts []corpus.Text, keys []string) {
	for range count {
		title, hour, ticker := random.IntN(40), random.IntN(100)-50, fmt.Sprint("T", random.IntN(3))
		text := corpus.Text{Title: fmt.Sprint(title), Tickers: []string{ticker}}
		if hour%10 != 0 {
			text.Published = time.Unix(int64(hour)*3600, 0)
		}
		texts, keys = append(texts, text), append(keys, fmt.Sprint(title, text.Published, ticker))
	}
	return texts, keys
}

func TestATextIsNewExactlyWhenNoStandingImportGaveIt(t *testing.T) {
	w, random, seen := open(t), rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	for _, count := range []int{5000, 1, 300, 3000} {
		texts, keys := scattered(random, count)
		before := len(seen)
		for _, key := range keys {
			seen[key] = true
		}
		want := [3]int{len(seen) - before, count - len(seen) + before, 0}
		require.Equal(t, want, counts(putTexts(t, w, store.LabelOptions{}, texts...)))
		if want[0] > 0 {
			_, err := w.Undo(t.Context(), 0, false)
			require.NoError(t, err)
			require.Equal(t, want, counts(putTexts(t, w, store.LabelOptions{}, texts...)))
		}
		require.Len(t, mentions(t, w), len(seen))
	}
}

func TestTextsOfAnOlderFormatAreKnownAsDuplicatesAndCanBeUndone(t *testing.T) {
	source := open(t)
	texts, _ := scattered(rand.New(rand.NewPCG(3, 4)), 1000)
	first, err := putTexts(t, source, store.LabelOptions{}, texts[:600]...)
	require.NoError(t, err)
	second := counts(putTexts(t, source, store.LabelOptions{}, texts[600:]...))
	w, err := store.Open(t.Context(), asFormatOne(t, source))
	require.NoError(t, err)
	defer w.Close()
	assert.Equal(t, [3]int{0, 1000, 0}, counts(putTexts(t, w, store.LabelOptions{}, texts...)))
	_, err = w.Undo(t.Context(), 0, false)
	require.NoError(t, err)
	assert.Len(t, mentions(t, w), first.Rows)
	assert.Equal(t, second, counts(putTexts(t, w, store.LabelOptions{}, texts[600:]...)))
}

func TestTextsThatALaterImportTakesOverStayKnown(t *testing.T) {
	w := open(t)
	texts, _ := scattered(rand.New(rand.NewPCG(5, 6)), 300)
	first, err := putTexts(t, w, store.LabelOptions{}, texts[:200]...)
	require.NoError(t, err)
	_, err = putTexts(t, w, store.LabelOptions{}, texts[100:]...)
	require.NoError(t, err)
	_, err = w.Undo(t.Context(), first.ID, false)
	require.NoError(t, err)
	assert.Equal(t, [3]int{0, 200, 0}, counts(putTexts(t, w, store.LabelOptions{}, texts[100:]...)))
}
