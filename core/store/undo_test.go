package store_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/series"
	"tidings/core/store"
)

// delivery imports the same rows into any workspace.
type delivery func(*store.Workspace) (store.ImportReport, error)

func deliveryOf[T any](t *testing.T, options store.ImportOptions, open func(*store.Import) (store.Writer[T], error), count int, row func(i int) T) delivery {
	t.Helper()
	rows := make([]T, count)
	for i := range rows {
		rows[i] = row(i)
	}
	return func(w *store.Workspace) (store.ImportReport, error) { return put(t, w, options, open, rows...) }
}

// randomDelivery draws from so few rows that imports repeat, correct and contradict each other.
func randomDelivery(t *testing.T, random *rand.Rand, kind string, stocks []plantedStock) delivery {
	t.Helper()
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	ticker, start := func() string { return stocks[random.IntN(len(stocks))].ticker }, random.IntN(25)
	options := store.ImportOptions{Kind: kind, Replace: random.IntN(2) == 0}
	switch kind {
	case "prices":
		var files [][]market.Bar
		for style := random.IntN(exportStyles); len(files) == 0 || random.IntN(3) == 0; start = random.IntN(25) {
			files = append(files, slices.Concat(stocks[0].export(style, start, start+15, start+14), stocks[1+random.IntN(2)].export(style, start, start+12, 39)))
		}
		if random.IntN(4) == 0 {
			files[0][random.IntN(15)].Values[market.Close] *= 1.5
		}
		return func(w *store.Workspace) (store.ImportReport, error) { return putFiles(t, w, options, files...) }
	case "index":
		code := pick("000300.SH", "000905.SH")
		return deliveryOf(t, options, (*store.Import).Index, 12, func(i int) market.Bar { return bar(weekday(start+i), code, float64(100+random.IntN(20)/19)) })
	case "factor":
		options.Name = pick("f", "f", "g")
		return deliveryOf(t, options, (*store.Import).Factor, 30, func(i int) market.FactorValue {
			return market.FactorValue{Date: weekday(start + i/2), Ticker: ticker(), Value: float64(random.IntN(20) / 19)}
		})
	case "series":
		options.Name = "s"
		return deliveryOf(t, options, (*store.Import).Series, 12, func(i int) series.Row {
			return series.Row{Date: weekday(start + i), Names: []string{"x"}, Values: []float64{[]float64{1, 1, 1, 1, 2, math.NaN()}[random.IntN(6)]}}
		})
	case "securities":
		return deliveryOf(t, options, (*store.Import).Securities, 3, func(int) market.Security {
			return market.Security{Ticker: ticker(), Name: pick("", "a", "b"), Industry: pick("", "x"), AsOf: market.Always, Listed: market.Always, Delisted: market.Never}
		})
	case "members":
		options.Name = pick("u", "u", "v")
		return deliveryOf(t, options, (*store.Import).Members, 3, func(int) market.Membership {
			return market.Membership{Ticker: ticker(), From: weekday(random.IntN(2)), Until: weekday(10 + random.IntN(2))}
		})
	case "calendar":
		return deliveryOf(t, options, (*store.Import).Calendar, 12, func(i int) market.CalendarDay {
			return market.CalendarDay{Date: weekday(start + i), Open: random.IntN(8) > 0}
		})
	}
	options.Name = pick("news", "news", "news", "posts")
	labels := [][]string{{""}, {"0", "1", ""}, {"0", "1", "2"}, {"0", "1", "2"}}[random.IntN(4)]
	known := store.LabelOptions{Known: corpus.Known{Stated: random.IntN(2) == 0, Days: corpus.DefaultDelay}}
	return deliveryOf(t, options, func(im *store.Import) (store.Writer[corpus.Text], error) { return im.Texts(known) }, 10, func(int) corpus.Text {
		n := random.IntN(14)
		return corpus.Text{Title: fmt.Sprint("text ", n), Published: weekday(n).Time().Add(time.Hour), Tickers: []string{ticker(), ticker()}[:random.IntN(3)], Label: pick(labels...)}
	})
}

// contents writes out all the imported data that a user can see.
func contents(t *testing.T, w *store.Workspace) string {
	t.Helper()
	ctx, out := t.Context(), &strings.Builder{}
	show := func(value any, err error) { fmt.Fprintf(out, "%+v %v\n", value, err) }
	show(w.Settings(ctx))
	show(w.ImportedPrices(ctx))
	show(w.Prices(ctx, market.ExecutionFields()...))
	show(w.IndexLevels(ctx))
	show(w.Indices(ctx))
	show(w.Profiles(ctx))
	show(w.Universes(ctx))
	show(w.Members(ctx, "u"))
	show(w.Series(ctx, "s.x"))
	show(w.Corpora(ctx))
	for _, name := range []string{"f", "g"} {
		_, values, err := w.Factor(ctx, name)
		show(values, err)
	}
	for day := range 40 {
		next, listed, err := w.NextTradingDay(ctx, weekday(day))
		show([]any{next, listed}, err)
	}
	page, err := w.Texts(ctx, store.TextQuery{Words: "text 1"})
	show(page.Corpora, err)
	news, err := w.Mentions(ctx, "news")
	show(len(news), err)
	for _, m := range append(news, page.Mentions...) {
		show([]any{m.Title, m.Ticker, fmt.Sprint(m.Label)}, nil)
	}
	imports, err := w.Imports(ctx)
	for _, im := range imports {
		show([]any{im.Kind, im.Name, im.Rows, im.Notes}, err)
	}
	return out.String()
}

func TestUndoingAnImportEqualsNeverMakingIt(t *testing.T) {
	kinds := []string{"prices", "texts", "index", "factor", "prices", "texts", "series", "securities", "members", "calendar"}
	undone := 0
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 2))
		stocks := []plantedStock{plantStock(random, "600000.SH", 40), plantStock(random, "600001.SH", 40), plantStock(random, "600002.SH", 40)}
		w, made, ids := open(t), []delivery{}, []int64{}
		w.KeepPanels()
		for range 7 {
			kind := kinds[int(seed)%len(kinds)]
			if random.IntN(5) == 0 {
				kind = kinds[random.IntN(len(kinds))]
			}
			deliver := randomDelivery(t, random, kind, stocks)
			if report, err := deliver(w); err == nil && report.ID > 0 {
				made, ids = append(made, deliver), append(ids, report.ID)
			}
		}
		require.NoError(t, w.IndexTexts(t.Context()))
		for round := 0; round < 2 && len(made) > 0; round++ {
			victim, before := random.IntN(len(made)), contents(t, w)
			without, keptMade, keptIDs := open(t), []delivery{}, []int64{}
			var refusal error
			for i, deliver := range made {
				if i == victim {
					continue
				}
				if report, err := deliver(without); err != nil {
					refusal = err
				} else if report.ID > 0 {
					keptMade, keptIDs = append(keptMade, deliver), append(keptIDs, ids[i])
				}
			}
			_, trialErr := w.Undo(t.Context(), ids[victim], true)
			require.Equal(t, before, contents(t, w), "seed %d: a trial changes nothing", seed)
			_, err := w.Undo(t.Context(), ids[victim], false)
			require.Equal(t, fmt.Sprint(trialErr), fmt.Sprint(err))
			if refusal != nil {
				require.ErrorContains(t, err, "undo that one first", "seed %d", seed)
				require.Equal(t, before, contents(t, w), "seed %d", seed)
				continue
			}
			require.NoError(t, err, "seed %d", seed)
			require.Equal(t, contents(t, without), contents(t, w), "seed %d, round %d", seed, round)
			made, ids, undone = keptMade, keptIDs, undone+1
		}
	}
	assert.Greater(t, undone, 25)
}

func TestAnImportThatALaterOneNeedsIsNotUndone(t *testing.T) {
	w, stock := open(t), "600000.SH"
	mustPut(t, w, days(stock, 0, []float64{10}, nil))
	_, err := putFiles(t, w, store.ImportOptions{Replace: true}, days(stock, 0, []float64{12}, nil))
	require.NoError(t, err)
	mustPut(t, w, days(stock, 0, []float64{12, 13}, nil))
	before := contents(t, w)
	_, err = w.Undo(t.Context(), 2, false)
	require.ErrorContains(t, err, "the later import 3 would have been refused without it")
	assert.Equal(t, before, contents(t, w))
}

func TestUndoingTheOnlyImportFreesTheMarketAndKeepsIssuedLists(t *testing.T) {
	w, ctx := open(t), t.Context()
	_, err := putFiles(t, w, store.ImportOptions{Market: market.US, Synthetic: true}, days("AAPL", 0, []float64{1, 2}, nil))
	require.NoError(t, err)
	require.NoError(t, w.SaveRun(ctx, "run", "record", market.NewPanel(nil, nil), nil))
	ranking := []store.RankedStock{{Ticker: "AAPL", Value: 1}}
	list, err := w.SaveList(ctx, store.Portfolio{Name: "p", Factor: "run", Terms: []byte("{}")}, 0, "record", ranking, nil)
	require.NoError(t, err)

	_, err = w.Undo(ctx, 0, false)
	require.NoError(t, err)
	mustPut(t, w, days("600000.SH", 0, []float64{1, 2}, nil))
	settings, err := w.Settings(ctx)
	require.NoError(t, err)
	assert.Equal(t, store.Settings{Market: market.China}, settings)
	rankings, err := w.ListRankings(ctx, list)
	require.NoError(t, err)
	assert.Equal(t, ranking, rankings[list])
	_, err = w.Undo(ctx, 1, false)
	assert.ErrorContains(t, err, "there is no import 1")
}

func TestCorrectionsGoWithTheirTextsAndNeverChangeTheirMeaning(t *testing.T) {
	w, ctx := open(t), t.Context()
	for _, texts := range [][]corpus.Text{
		{{Title: "a", Label: "0"}, {Title: "b", Label: "1"}, {Title: "c", Label: "2"}},
		{{Title: "a", Label: "0"}, {Title: "d", Label: "1"}},
	} {
		_, err := put(t, w, store.ImportOptions{Kind: "texts", Name: "news"}, func(im *store.Import) (store.Writer[corpus.Text], error) { return im.Texts(store.LabelOptions{}) }, texts...)
		require.NoError(t, err)
	}
	const a, b = 1, 2
	require.NoError(t, w.Correct(ctx, store.Correction{Document: b, Label: "0", Polarity: -1}))
	require.NoError(t, w.Correct(ctx, store.Correction{Document: a, Label: "1", Polarity: 0}))
	_, err := w.Undo(ctx, 1, false)
	require.ErrorContains(t, err, "would mean something else", "1 is neutral among three labels, and positive among two")

	require.NoError(t, w.Correct(ctx, store.Correction{Document: a, Label: "0", Polarity: -1}))
	undoing, err := w.Undo(ctx, 1, false)
	require.NoError(t, err)
	assert.Equal(t, 1, undoing.Corrections)
	history, err := w.Corrections(ctx, "news")
	require.NoError(t, err)
	require.Len(t, history, 2)
	assert.Equal(t, "a", history[1].Title)
}

func TestAnImportFromBeforeJournalsMustBeUndoneFirst(t *testing.T) {
	source := open(t)
	mustPut(t, source, days("600000.SH", 0, []float64{10, 11}, nil))
	mustPut(t, source, days("600000.SH", 1, []float64{11, 12}, nil))
	w, err := store.Open(t.Context(), asFormatOne(t, source))
	require.NoError(t, err)
	defer w.Close()
	_, err = w.Undo(t.Context(), 1, false)
	require.ErrorContains(t, err, "the later import 2 may rest on it")
	_, err = w.Undo(t.Context(), 2, false)
	require.NoError(t, err)
	assert.Equal(t, []float64{10, 11}, field(t, w, market.Close).Values)
}
