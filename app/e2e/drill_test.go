package e2e_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/app/service"
	"tidings/core/evaluate"
	"tidings/core/figure"
	"tidings/core/host"
	"tidings/core/locale"
	"tidings/core/study"
)

type explainedText struct {
	figure.Item
	Readings []study.Reading
	Warnings []string
}

func (w workspace) serve() *service.Service {
	s, err := service.Open(w.t.Context(), w.dir, host.Host{Dirs: []string{filepath.Dir(program)}})
	require.NoError(w.t, err)
	w.t.Cleanup(func() { assert.NoError(w.t, s.Close()) })
	return s
}

func TestABumpIsTracedToItsStocksTextsAndWords(t *testing.T) {
	w := newWorkspace(t)
	w.do("demo", "--data-only", "--stocks", "50", "--days", "360")
	w.run("lexicon", "--texts", "synthetic-news")
	w.run("ngram", "--texts", "synthetic-news", "--param", "days=0", "--param", "c=1", "--test-months", "2")
	w.run("ngram", "--name", "week", "--texts", "synthetic-news", "--param", "c=1", "--param", "days=5", "--test-months", "2")
	w.run("ngram", "--name", "swept", "--texts", "synthetic-news", "--param", "c=1", "--grid", "max_chars=2,3")
	w.do("blend", "ngram", "lexicon", "--name", "both")
	const date = "2022-03-15"
	names := []string{"lexicon", "ngram", "week", "swept", "both", "synthetic-news", "synthetic"}

	t.Run("a day's contributions add up to its move in the curve", func(t *testing.T) {
		move := func(dates []string, curve []float64) float64 {
			at := slices.Index(dates, date)
			return curve[at]/curve[at-1] - 1
		}
		sum := func(args ...string) (total float64) {
			for _, position := range ask[service.TradedDay](w, append([]string{"day", "--date", date}, args...)...).Positions {
				total += position.Contribution
			}
			return total
		}
		type curve struct{ Value []float64 }
		type report struct {
			Dates      []string
			Portfolios []struct{ Net curve }
			Traded     struct {
				Dates  []string
				Layers []curve
			}
		}
		alone := ask[report](w, "backtest", "ngram", "--strategy", "topk", "--top", "5", "--lots")
		assert.InDelta(t, move(alone.Dates, alone.Portfolios[0].Net.Value), sum("ngram", "--strategy", "topk", "--top", "5", "--lots"), 1e-12)
		beside := ask[struct{ Factors []report }](w, "backtest", "ngram", "lexicon", "--strategy", "topk", "--top", "5").Factors[1]
		assert.InDelta(t, move(beside.Dates, beside.Portfolios[0].Net.Value), sum("ngram", "lexicon", "--factor", "lexicon", "--strategy", "topk", "--top", "5"), 1e-12)
		layers := ask[struct{ Factors []report }](w, "compare", "ngram", "lexicon", "--full").Factors[1].Traded
		assert.InDelta(t, move(layers.Dates, layers.Layers[1].Value), sum("ngram", "lexicon", "--factor", "lexicon", "--shared", "--portfolio", "2"), 1e-12)
	})

	ticker := ask[service.RankedDay](w, "day", "week", "lexicon", "--date", date, "--min-stocks", "10").Top[0].Ticker
	stock := ask[service.Story](w, "stock", ticker, "week", "both", "swept", "--date", date)
	require.Equal(t, []string{"week", "swept", "ngram", "lexicon"}, stock.Runs)

	t.Run("the texts' parts add up to each stored value", func(t *testing.T) {
		assert.Empty(t, stock.Warnings)
		for i, run := range stock.Runs {
			sum := 0.0
			for _, text := range stock.Texts {
				if part := text.Scores[i].Part; part != nil {
					sum += *part
					assert.LessOrEqual(t, text.Time, date+" 15:00")
				}
			}
			assert.InDelta(t, w.factor(run, date)[date+" "+ticker], sum, 1e-9, run)
		}
	})

	t.Run("a model of several days marks every text that it read", func(t *testing.T) {
		most := 0
		for _, member := range ask[service.RankedDay](w, "day", "week", "--date", date, "--min-stocks", "10").Top {
			var read, marked []int64
			for _, day := range ask[study.StockExplanation](w, "explain", "week", "--ticker", member.Ticker, "--date", date).Samples[0].Days {
				for _, text := range day.Texts {
					read = append(read, text.Document)
				}
			}
			for _, text := range ask[service.Story](w, "stock", member.Ticker, "week", "--date", date).Texts {
				if text.IsBehind() {
					marked = append(marked, text.Document)
				}
			}
			assert.ElementsMatch(t, read, marked)
			most = max(most, len(read))
		}
		assert.Greater(t, most, 1)
	})

	number := fmt.Sprint(stock.Texts[0].Document)
	t.Run("a text's words come from the fold that scored it", func(t *testing.T) {
		text := ask[explainedText](w, "text", number, "ngram", "week", "both", "--date", date)
		assert.Empty(t, text.Warnings)
		assert.Contains(t, text.Scores[2].Note, "A blend")
		assert.Equal(t, []any{stock.Texts[0].Scores[2].Score, stock.Texts[0].Scores[0].Score}, []any{text.Scores[0].Score, text.Scores[1].Score})
		pasted := func(args ...string) study.Explanation {
			return ask[study.Explanation](w, append([]string{"explain", "ngram", "--text", strings.TrimSpace(text.Title + "\n" + text.Body)}, args...)...)
		}
		own := pasted("--fold", fmt.Sprint(text.Scores[0].Fold))
		assert.InDelta(t, *own.Score, *text.Scores[0].Score, 1e-9)
		assert.Equal(t, own.Pieces, text.Readings[0].Pieces)
		assert.NotEqual(t, pasted().Pieces, text.Readings[0].Pieces, "the latest fold's")
	})

	s, factors := w.serve(), service.CompareRequest{Factors: []string{"both", "week"}, Options: evaluate.Options{MinStocks: 10}}
	sheets := func(date string) (all []figure.Sheet) {
		ctx, day := t.Context(), service.DayRequest{CompareRequest: factors, Date: date}
		ranked, err := s.RankedDay(ctx, day)
		require.NoError(t, err)
		traded, err := s.TradedDay(ctx, service.TradedDayRequest{DayRequest: day, Shared: true})
		require.NoError(t, err)
		story, err := s.Story(ctx, service.StoryRequest{Ticker: ticker, Date: date, Until: "2022-03-18", Factors: factors.Factors})
		require.NoError(t, err)
		disputes, err := s.Disputes(ctx, service.DisputesRequest{CompareRequest: factors})
		require.NoError(t, err)
		return []figure.Sheet{ranked.Sheet, traded.Sheet, story.Sheet, disputes.Sheet}
	}

	t.Run("every view has its Chinese, and exports", func(t *testing.T) {
		item, err := s.Item(t.Context(), service.ItemRequest{Document: stock.Texts[0].Document, Factors: []string{"week", "both", "reversal"}})
		require.NoError(t, err)
		reading, err := s.Reading(t.Context(), item.Questions()[0])
		require.NoError(t, err)
		assert.Empty(t, locale.Missing(slices.Concat(sheets(date), sheets(""), []figure.Sheet{item.Sheet, reading.Sheet}), append(names, item.Source)...))
		for _, args := range [][]string{{"text", number}, {"stock", ticker}} {
			w.do(append(args, "-o", filepath.Join(t.TempDir(), "view.pdf"))...)
		}
	})

	t.Run("a lock hides what was in memory", func(t *testing.T) {
		require.Contains(t, fmt.Sprint(sheets("2022-03-10")), "2022-03-14")
		w.do("lock", "2022-03-11")
		defer w.do("unlock")
		assert.NotRegexp(t, `2022-(03-(1[1-9]|[23])|0[4-9])`, fmt.Sprint(sheets("")))
		for _, args := range [][]string{{"day", "ngram"}, {"day", "ngram", "--strategy", "topk"}, {"stock", ticker}} {
			assert.Contains(t, w.refusal(append(args, "--date", date)...), "the period from 2022-03-11 is locked")
		}
		hidden := ask[explainedText](w, "text", number, "ngram")
		assert.Equal(t, []any{(*float64)(nil), 0}, []any{hidden.Scores[0].Score, len(hidden.Readings)})
		assert.Contains(t, hidden.Scores[0].Note, "is locked")
	})

	t.Run("bad input names its cause", func(t *testing.T) {
		for cause, args := range map[string][]string{
			"is not a date":                  {"day", "ngram", "--date", "March"},
			"is not among the factors given": {"day", "ngram", "--factor", "lexicon"},
			"go with --strategy":             {"day", "ngram", "--portfolio", "1"},
			"there are no prices of":         {"stock", "688999.SH"},
			"there is no factor named":       {"text", number, "nobody"},
			"there is no text numbered":      {"text", "99999999"},
			"is not about 688999.SH":         {"text", number, "--ticker", "688999"},
			"is named twice":                 {"disagree", "ngram", "ngram"},
		} {
			assert.Contains(t, w.refusal(args...), cause)
		}
	})
}

func TestAReportsMaskedSentencesAreSetApartFromWhatTheModelRead(t *testing.T) {
	w := newWorkspace(t)
	w.do("demo", "--data-only", "--stocks", "30", "--days", "200")
	const forecast = "我们上调2021年净利润预测至%d亿元，上调幅度为%d%%。"
	rows := [][]string{{"time", "ticker", "title", "body", "broker", "revision", "label"}}
	for i := range 240 {
		tone, revision := []string{"业绩大幅增长，订单饱满。", "业绩明显下滑，需求疲软。"}[i%2], (1-2*(i%2))*(5+i%7)
		day := fmt.Sprintf("2021-%02d-%02d", 1+i/28, 1+i%28)
		rows = append(rows, []string{day, fmt.Sprintf("60000%d.SH", i%5), fmt.Sprint("点评之", i), tone + fmt.Sprintf(forecast, 100+i, 5+i%7), "甲证券", fmt.Sprint(revision), fmt.Sprint(1 - 2*(i%2))})
	}
	w.load("texts", writeCSV(t, rows), "--name", "reports", "--label-known", "at-publication")
	w.run("ngram", "--texts", "reports", "--param", "days=0", "--target", "revision", "--param", "c=1", "--train-months", "5")
	w.run("vendor-label", "--texts", "reports")
	texts := ask[service.Story](w, "stock", "600001.SH", "ngram", "--date", "2021-08-31").Texts
	text := ask[explainedText](w, "text", fmt.Sprint(texts[0].Document), "ngram", "vendor-label")
	read := ""
	for _, piece := range text.Readings[0].Pieces {
		read += piece.Text
	}
	tone, masked, _ := strings.Cut(text.Body, "。")
	assert.Equal(t, text.Title+"\n"+tone+"。", read)
	assert.Equal(t, []string{masked}, text.Readings[0].Withheld)
	assert.Contains(t, text.Readings[1].Note, "vendor-label cannot explain")

	w.run("wfr", "--texts", "reports")
	latest := ask[service.Story](w, "stock", "600001.SH", "wfr", "--date", "2021-08-31")
	assert.Equal(t, *latest.Standings[0].Value, *latest.Texts[0].Scores[0].Part)
	assert.False(t, latest.Texts[1].IsBehind(), "a broker's report replaces its earlier ones")
}
