package e2e_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
)

func realFile(t *testing.T, name string) string {
	t.Helper()
	dir := os.Getenv("TIDINGS_TEST_DATA")
	if dir == "" {
		t.Skip("set TIDINGS_TEST_DATA to test on real data")
	}
	return filepath.Join(dir, name)
}

func stockNet(t *testing.T) workspace {
	t.Helper()
	w := newWorkspace(t)
	w.load("prices", realFile(t, "stocknet/prices.csv.gz"), "--market", "us")
	assert.Equal(t, 88, w.load("securities", realFile(t, "stocknet/sectors.tsv")).Rows)
	tweets := w.load("texts", realFile(t, "stocknet/tweets.csv.gz"))
	assert.Equal(t, 106_338, tweets.Rows+tweets.Duplicates)
	return w
}

func TestStockNetRunsAsItIs(t *testing.T) {
	w := stockNet(t)
	w.run("lexicon", "--texts", "tweets")
	record := w.run("ngram", "--texts", "tweets", "--max-train", "2000")
	assert.Equal(t, "2015-01-01", record.Schedule[0].TestFrom)
	result := w.evaluate("lexicon")
	assert.False(t, result.Sparse)
	assert.Greater(t, result.RankIC.Days, 480)
	assert.Contains(t, pdfText(t, w, "lexicon", "ngram"), "Cumulative Rank IC")
}

func TestAShareNewsRunsWithAllThreePluginsAndIsCalledSparse(t *testing.T) {
	w := newWorkspace(t)
	assert.Equal(t, 732_854, w.load("prices", realFile(t, "ashare/prices.parquet")).Rows)
	w.load("calendar", realFile(t, "ashare/calendar.csv"))
	w.load("securities", realFile(t, "ashare/stock_basic.csv"))
	w.load("members", realFile(t, "ashare/csi300_members.csv"), "--name", "csi300")
	w.load("texts", realFile(t, "ashare/news_labelled.xlsx"), "--label-known", "at-publication")
	assert.Equal(t, 2954, w.load("texts", realFile(t, "ashare/news_astock.tsv")).Rows)

	assert.Contains(t, w.refusal("run", "vendor-label", "--texts", "news_astock"), "--label-known", "these labels were made from later returns")

	w.run("vendor-label", "--texts", "news_labelled", "--preset", "paper")
	w.run("lexicon", "--texts", "news_astock")
	w.run("bert", "--texts", "news_astock", "--train-texts", "news_labelled", "--preset", "scratch", "--max-train", "500", "--test-months", "12")
	for _, name := range []string{"vendor-label", "lexicon", "bert"} {
		assert.True(t, w.evaluate(name).Sparse, name)
		assert.Contains(t, w.do("evaluate", name, "--universe", "csi300"), "too sparse for a daily Rank IC")
	}
	assert.Contains(t, pdfText(t, w, "lexicon", "bert"), "too sparse for a daily Rank IC")
}
