package e2e_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/app/service"
	"tidings/core/backtest"
	"tidings/core/evaluate"
	"tidings/core/figure"
	"tidings/core/host"
	"tidings/core/locale"
	"tidings/core/sentiment"
	"tidings/core/series"
	"tidings/core/study"
)

// bilingual checks results of one workspace in both languages.
type bilingual struct {
	t      *testing.T
	reader locale.Reader
}

func openBilingual(w workspace) (*service.Service, bilingual) {
	s, err := service.Open(w.t.Context(), w.dir, host.Host{Dirs: []string{filepath.Dir(program)}})
	require.NoError(w.t, err)
	w.t.Cleanup(func() { assert.NoError(w.t, s.Close()) })
	reader, err := s.Reader(w.t.Context(), locale.Chinese, locale.Red)
	require.NoError(w.t, err)
	return s, bilingual{w.t, reader}
}

// check proves that a value has no English left in Chinese, and the same numbers.
func (b bilingual) check(value any, err error) {
	b.t.Helper()
	require.NoError(b.t, err)
	assert.Empty(b.t, locale.Missing(value, b.reader.Names...))
	numbers := func(v any) []string {
		text, err := json.Marshal(v)
		require.NoError(b.t, err)
		return slices.Sorted(slices.Values(regexp.MustCompile(`\d+(\.\d+)?`).FindAllString(string(text), -1)))
	}
	assert.Equal(b.t, numbers(value), numbers(locale.Adapt(b.reader, value)))
}

func TestEveryKindOfSheetReadsInChineseWithTheSameNumbers(t *testing.T) {
	const news = "synthetic-news"
	w := newWorkspace(t)
	w.do("demo", "--data-only", "--stocks", "40", "--days", "220", "--news", "0.2")
	w.run("lexicon", "--texts", news)
	w.run("ngram", "--texts", news, "--train-months", "4", "--seeds", "1,2", "--max-train", "300", "--param", "c=1")
	w.run("sestm", "--texts", news, "--train-months", "4", "--max-train", "300", "--target", "publication")
	w.run("lexicon", "--name", "swept", "--texts", news, "--train-months", "3", "--grid", "window=[5,30]")
	w.do("blend", "lexicon", "ngram", "--name", "both")
	w.do("classify", "lexicon", "--texts", news, "--name", "words")
	w.do("classify", "ngram", "--texts", news, "--name", "grams", "--max-train", "300", "--param", "c=1")
	w.load("series", writeCSV(t, commodityRows(120)), "--name", "metal")
	s, b := openBilingual(w)
	ctx, factors := t.Context(), []string{"lexicon", "ngram", "sestm", "swept", "both", "reversal"}

	for _, options := range []evaluate.Options{{Full: true, Horizon: 5, MinStocks: 10}, {Raw: true, Rebalance: "monthly"}, {Rebalance: "weekly", Full: true, MinStocks: 500}} {
		comparison, err := s.Compare(ctx, service.CompareRequest{Factors: factors, Options: options})
		b.check(comparison.Sheet, err)
	}
	for _, trading := range []backtest.Options{{Strategy: "layers"}, {Strategy: "topk", K: 10, Lots: true}, {Strategy: "long-short", K: 5, Cost: new(0.001)}} {
		traded, err := s.Backtest(ctx, service.BacktestRequest{Factor: "lexicon", Options: evaluate.Options{Trading: trading}})
		b.check(traded.Sheet, err)
	}
	backtests, err := s.Backtests(ctx, service.CompareRequest{Factors: []string{"lexicon", "swept"}})
	b.check(backtests.Sheet, err)
	events, err := s.Events(ctx, service.EventsRequest{Factor: "lexicon"})
	b.check(events.Sheet, err)
	index, err := s.Sentiment(ctx, service.SentimentRequest{Spec: sentiment.Spec{Run: "lexicon", Options: series.Options{Gaps: "carry"}}})
	b.check(index.Sheet, err)
	causality, err := s.Causality(ctx, service.CausalityRequest{Columns: []string{"metal.close", "metal.volume"}, Log: []string{"metal.close"}})
	b.check(causality.Sheet, err)
	seeds, err := s.Seeds(ctx, service.SeedsRequest{Runs: []string{"ngram"}, Options: evaluate.Options{Trading: backtest.Options{Strategy: "topk", K: 10}}})
	b.check(seeds.Sheet, err)
	sensitivity, err := s.Sensitivity(ctx, service.SensitivityRequest{Runs: []string{"swept"}})
	b.check(sensitivity.Sheet, err)
	for _, run := range []string{"ngram", "sestm"} {
		findings, err := s.Findings(ctx, service.FoldRequest{Run: run})
		b.check(findings.Sheet, err)
	}
	explained, err := s.Explain(ctx, service.ExplainRequest{FoldRequest: service.FoldRequest{Run: "ngram"}, Question: study.Question{Text: "业绩预增"}, Beside: "lexicon"})
	b.check(explained.Sheet, err)
	stock, err := s.ExplainStock(ctx, service.StockRequest{Run: "ngram", Ticker: "000001.SZ"})
	b.check(stock.Sheet, err)
	for _, names := range [][]string{{"grams"}, {"words", "grams"}} {
		rivalry, err := s.CompareClassifiers(ctx, service.ClassifiersRequest{Names: names})
		b.check(rivalry.Sheet, err)
	}
	b.check(figure.TextMapSheet(study.TextMap{Run: "ngram", Texts: []study.MappedText{{Label: "buy", Polarity: 1}, {Label: "right", Wrong: true}, {}}}, true), nil)
	records, err := s.Runs(ctx)
	b.check(records, err)
	for _, record := range records {
		b.check(figure.RunTable(record), nil)
	}
	b.check(s.Overview(ctx))
	b.check(s.Plugins(ctx), nil)
}

func TestTheCommandLineSpeaksChineseButKeepsNamesAndJSON(t *testing.T) {
	w := newWorkspace(t)
	w.do("demo", "--data-only", "--stocks", "30", "--days", "120", "--news", "0.2")
	w.run("lexicon", "--texts", "synthetic-news", "--name", "Universe")
	printed := w.do("evaluate", "Universe", "--min-stocks", "10", "--lang", "zh")
	for _, part := range []string{"单因子测试：Universe", "Universe 分层回测", "Rank IC 均值", "模拟数据"} {
		assert.Contains(t, printed, part)
	}
	assert.Contains(t, w.do("classify", "lexicon", "--texts", "synthetic-news", "--name", "Accuracy", "--lang", "zh"), "分类器 Accuracy")
	english := w.do("evaluate", "Universe", "--json")
	w.env = []string{"TIDINGS_LANG=zh"}
	assert.Equal(t, english, w.do("evaluate", "Universe", "--json"))
	assert.Contains(t, w.refusal("evaluate", "Coverage"), `没有名为 "Coverage" 的因子；本工作区有：Universe`)
	assert.Contains(t, w.refusal("evaluate", "Universe", "--lang", "fr"), "en or zh")

	highScores := func(args ...string) string {
		folder := t.TempDir()
		w.do(append([]string{"events", "Universe", "-o", folder}, args...)...)
		picture, err := os.ReadFile(filepath.Join(folder, "event-path.svg"))
		require.NoError(t, err)
		return strings.ToLower(string(picture))
	}
	swap := strings.NewReplacer(figure.RisingColor, figure.FallingColor, figure.FallingColor, figure.RisingColor)
	colors := regexp.MustCompile("stroke:(" + figure.RisingColor + "|" + figure.FallingColor + ")")
	red := colors.FindAllString(highScores(), -1)
	require.NotEmpty(t, red)
	assert.Equal(t, swap.Replace(strings.Join(red, "")), strings.Join(colors.FindAllString(highScores("--rising", "green"), -1), ""))
}
