package store_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/corpus"
	"tidings/core/store"
)

func news(day int, title, label string, tickers ...string) corpus.Text {
	return corpus.Text{Published: time.Date(2021, 1, day, 0, 0, 0, 0, time.UTC), Title: title, Label: label, Tickers: tickers}
}

func putTexts(t *testing.T, w *store.Workspace, options store.LabelOptions, texts ...corpus.Text) (store.ImportReport, error) {
	t.Helper()
	writer := func(im *store.Import) (store.Writer[corpus.Text], error) { return im.Texts(options) }
	return put(t, w, store.ImportOptions{Name: "news"}, writer, texts...)
}

func mentions(t *testing.T, w *store.Workspace) []corpus.Mention {
	t.Helper()
	list, err := w.Mentions(t.Context(), "news")
	require.NoError(t, err)
	return list
}

func TestATextComesBackAsItWentIn(t *testing.T) {
	w := open(t)
	text := news(1, "'); DROP TABLE documents; --", "")
	text.Body, text.Source, text.DateOnly, text.Received = "正文\n😀", "来源", true, text.Published.Add(time.Hour)
	text.Report = corpus.Report{Broker: "券商", FiscalYear: 2022, Forecast: new(1.5), Revision: new(0.0)}
	assert.Equal(t, [3]int{1, 0, 0}, counts(putTexts(t, w, store.LabelOptions{}, text)))
	assert.Equal(t, text, mentions(t, w)[0].Text)
}

func TestDuplicatesAreJudgedPerTickerAndLabelsFollowTheTicker(t *testing.T) {
	w := open(t)
	rows := []corpus.Text{news(1, "A sues B", "1", "A"), news(1, "A sues B", "0", "B"), news(1, "A sues B", "1", "A")}
	assert.Equal(t, [3]int{2, 1, 0}, counts(putTexts(t, w, store.LabelOptions{}, rows...)))
	assert.Equal(t, [3]int{0, 3, 0}, counts(putTexts(t, w, store.LabelOptions{}, rows...)))
	got := mentions(t, w)
	require.Len(t, got, 2)
	assert.Same(t, got[0].Document, got[1].Document)
	assert.Equal(t, []float64{1, -1}, []float64{got[0].Label.Polarity, got[1].Label.Polarity})
}

func TestLabelsAreVersionedApartFromTheirTexts(t *testing.T) {
	w := open(t)
	unstated, stated := corpus.Known{Days: corpus.DefaultDelay}, corpus.Known{Stated: true, Days: 2}
	for _, step := range []struct {
		label        string
		given, known corpus.Known
		rows         int
	}{{"1", unstated, unstated, 1}, {"1", stated, stated, 1}, {"1", unstated, stated, 0}, {"0", unstated, unstated, 1}} {
		report, err := putTexts(t, w, store.LabelOptions{Known: step.given}, news(1, "title", step.label, "A"))
		require.NoError(t, err)
		assert.Equal(t, step.rows, report.Rows)
		got := mentions(t, w)
		require.Len(t, got, 1)
		assert.Equal(t, step.label, got[0].Label.Text)
		assert.Equal(t, step.known, got[0].Label.Known)
	}
}

func TestLaterTextCannotChangeWhatAnEarlierLabelMeans(t *testing.T) {
	w := open(t)
	_, err := putTexts(t, w, store.LabelOptions{}, news(1, "good", "1", "A"), news(2, "bad", "0", "A"))
	require.NoError(t, err)
	_, err = putTexts(t, w, store.LabelOptions{}, news(3, "fine", "1", "A"), news(4, "better", "2", "A"))
	assert.ErrorContains(t, err, `file.csv, line 3: the label "2" is not on this corpus's scale`)
	assert.Len(t, mentions(t, w), 2)
}

func TestATextWithTwoLabelsKeepsNeither(t *testing.T) {
	w := open(t)
	rows := []corpus.Text{news(1, "title", "1", "A"), news(1, "title", "0", "A"), news(2, "other", "1", "A")}
	assert.Equal(t, [3]int{1, 0, 2}, counts(putTexts(t, w, store.LabelOptions{}, rows...)))
	assert.Equal(t, [3]int{0, 1, 2}, counts(putTexts(t, w, store.LabelOptions{}, rows...)))
	assert.Nil(t, mentions(t, w)[0].Label)
}

func TestAnOversizedTextIsRejected(t *testing.T) {
	_, err := putTexts(t, open(t), store.LabelOptions{}, news(1, strings.Repeat("x", store.MaxTextBytes+1), ""))
	assert.ErrorContains(t, err, "over the limit")
}

func TestADamagedLabelIsRejectedAloneButUnknownWordsStopTheImport(t *testing.T) {
	report, err := putTexts(t, open(t), store.LabelOptions{}, news(1, "a", "1", "A"), news(2, "b", "#DIV/0!", "A"), news(3, "c", "0", "A"))
	require.Equal(t, [3]int{2, 0, 1}, counts(report, err))
	assert.Equal(t, 3, report.Rejections[0].Line)

	_, err = putTexts(t, open(t), store.LabelOptions{}, news(1, "a", "positive", "A"), news(2, "b", "hold", "A"))
	assert.ErrorContains(t, err, "--labels")
}
