package store_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tidings/core/corpus"
	"tidings/core/store"
)

// scan answers a query by reading every mention.
func scan(all []corpus.Mention, query store.TextQuery) (page []corpus.Mention, total int) {
	for _, m := range slices.Backward(all) {
		at, wanted := m.AvailableAt(), query.Ticker == "" || m.Ticker == query.Ticker
		if !query.From.IsZero() || !query.To.IsZero() {
			wanted = wanted && !at.IsZero() && !at.Before(query.From) && (query.To.IsZero() || !at.After(query.To))
		}
		for word := range strings.FieldsSeq(strings.ToLower(query.Words)) {
			wanted = wanted && (strings.Contains(strings.ToLower(m.Title), word) || strings.Contains(strings.ToLower(m.Body), word))
		}
		if !wanted {
			continue
		}
		if total++; total > query.Offset && (query.Limit == 0 || len(page) < query.Limit) {
			page = append(page, m)
		}
	}
	return page, total
}

func TestQueriesMatchAPlainScanHoweverFarBehindTheIndexIs(t *testing.T) {
	letters := rapid.RuneFrom([]rune("利好空aAbÉé%_\"*😀 \n"))
	day := rapid.Custom(func(t *rapid.T) time.Time {
		if d := rapid.IntRange(0, 4).Draw(t, "day"); d > 0 {
			return time.Date(2021, 1, d, 0, 0, 0, 0, time.UTC)
		}
		return time.Time{}
	})
	text := rapid.Custom(func(t *rapid.T) corpus.Text {
		return corpus.Text{
			Title: rapid.StringOfN(letters, 0, 3, -1).Draw(t, "title"), Body: rapid.StringOfN(letters, 0, 30, -1).Draw(t, "body"),
			Published: day.Draw(t, "published"), Received: day.Draw(t, "received"),
			Tickers: rapid.SliceOfDistinct(rapid.SampledFrom([]string{"A", "B", "C"}), rapid.ID).Draw(t, "tickers"),
		}
	})
	for seed := range 8 {
		w, texts := open(t), []corpus.Text{}
		for round := range 4 {
			for i := range 40 {
				texts = append(texts, text.Example(1000*seed+40*round+i))
			}
			for i := round; i < len(texts); i += 3 { // old texts come again, with new labels
				texts[i].Label = []string{"positive", "negative"}[round%2]
			}
			_, err := putTexts(t, w, store.LabelOptions{}, texts...)
			require.NoError(t, err)
			if seed>>round&1 == 1 {
				require.NoError(t, w.IndexTexts(t.Context()))
			}
			all := mentions(t, w)
			queries := rapid.Custom(func(t *rapid.T) store.TextQuery {
				body := []rune(rapid.SampledFrom(texts).Draw(t, "source").Body + "利")
				from := rapid.IntRange(0, len(body)).Draw(t, "from")
				return store.TextQuery{
					Words:  string(body[from:min(from+rapid.IntRange(0, 6).Draw(t, "length"), len(body))]),
					Ticker: rapid.SampledFrom([]string{"", "", "A", "B", "unknown"}).Draw(t, "ticker"), From: day.Draw(t, "from"), To: day.Draw(t, "to"),
					Offset: rapid.IntRange(0, 9).Draw(t, "offset"), Limit: rapid.IntRange(0, 9).Draw(t, "limit"),
				}
			})
			for i := range 30 {
				query := queries.Example(1000*seed + 30*round + i)
				page, err := w.Texts(t.Context(), query)
				require.NoError(t, err)
				want, total := scan(all, query)
				require.Equal(t, total, page.Total, "%+v", query)
				require.Equal(t, want, page.Mentions, "%+v", query)
			}
		}
	}
}

func titles(t *testing.T, w *store.Workspace, query store.TextQuery) (found []string) {
	t.Helper()
	page, err := w.Texts(t.Context(), query)
	require.NoError(t, err)
	for i, m := range page.Mentions {
		found = append(found, page.Corpora[i]+": "+m.Title)
	}
	return found
}

func TestWordsAreFoundInEverySegmentAndCorpus(t *testing.T) {
	w := open(t)
	var texts []corpus.Text
	for day := 1; day <= 5; day++ { // three fill a segment
		texts = append(texts, news(day, fmt.Sprint("day", day), "", "A"))
		texts[day-1].Body = strings.Repeat("x", 1_500_000) + []string{"利好", "利空"}[day%2]
	}
	_, err := putTexts(t, w, store.LabelOptions{}, texts...)
	require.NoError(t, err)
	require.NoError(t, w.IndexTexts(t.Context()))
	_, err = put(t, w, store.ImportOptions{Name: "posts"}, func(im *store.Import) (store.Writer[corpus.Text], error) {
		return im.Texts(store.LabelOptions{})
	}, news(3, "ＳＴ股 利好", "", "B"))
	require.NoError(t, err)
	for _, behind := range []int{1, 0} {
		count, err := w.Unindexed(t.Context())
		require.NoError(t, err)
		assert.Equal(t, behind, count)
		assert.Equal(t, []string{"news: day4", "posts: ＳＴ股 利好", "news: day2"}, titles(t, w, store.TextQuery{Words: "利好"}))
		assert.Equal(t, []string{"news: day4", "news: day2"}, titles(t, w, store.TextQuery{Words: "好", Corpus: "news"}))
		assert.Equal(t, []string{"posts: ＳＴ股 利好"}, titles(t, w, store.TextQuery{Words: "利好　st股"}))
		assert.Empty(t, titles(t, w, store.TextQuery{Words: "利好day3"}), "a word does not run on into the next text")
		require.NoError(t, w.IndexTexts(t.Context()))
	}
	_, err = w.Texts(t.Context(), store.TextQuery{Corpus: "blogs"})
	assert.ErrorContains(t, err, "this workspace has: news, posts")
}

func TestAnOlderWorkspaceIsSearchedAndThenIndexed(t *testing.T) {
	source := open(t)
	_, err := putTexts(t, source, store.LabelOptions{}, news(1, "利好", "", "A"), news(2, "利空", "", "A"))
	require.NoError(t, err)
	w, err := store.Open(t.Context(), asFormatOne(t, source))
	require.NoError(t, err)
	defer w.Close()
	assert.Equal(t, []string{"news: 利好"}, titles(t, w, store.TextQuery{Words: "利好"}))
	require.NoError(t, w.IndexTexts(t.Context()))
	assert.Equal(t, []string{"news: 利好"}, titles(t, w, store.TextQuery{Words: "利好"}))

	documents, err := w.Documents(t.Context(), []int64{2, 99})
	require.NoError(t, err)
	require.Len(t, documents, 1)
	assert.Equal(t, "利空", documents[2].Title)
}

// BenchmarkTexts indexes and queries the generated workspace that TIDINGS_BENCH_WORKSPACE names.
func BenchmarkTexts(b *testing.B) {
	dir := os.Getenv("TIDINGS_BENCH_WORKSPACE")
	if dir == "" {
		b.Skip("TIDINGS_BENCH_WORKSPACE is unset")
	}
	w, err := store.Open(b.Context(), dir)
	require.NoError(b, err)
	defer w.Close()
	require.NoError(b, w.IndexTexts(b.Context()))
	newest, err := w.Texts(b.Context(), store.TextQuery{Limit: 1})
	require.NoError(b, err)
	for _, query := range []store.TextQuery{{}, {Ticker: newest.Mentions[0].Ticker}, {Words: "公"}, {Words: "增长"}, {Words: "披露后续进展 公告"}} {
		b.Run(query.Ticker+query.Words, func(b *testing.B) {
			query.Limit = 50
			for b.Loop() {
				page, err := w.Texts(b.Context(), query)
				require.NoError(b, err)
				b.ReportMetric(float64(page.Total), "found")
			}
		})
	}
}
