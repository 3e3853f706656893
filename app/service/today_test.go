package service

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/backtest"
	"tidings/core/corpus"
	"tidings/core/evaluate"
	"tidings/core/figure"
	"tidings/core/host"
	"tidings/core/live"
	"tidings/core/locale"
	"tidings/core/market"
	"tidings/core/store"
	"tidings/core/study"
	"tidings/core/synth"
)

// replay feeds a generated market to a workspace, a day at a time. It needs the built plugins.
type replay struct {
	*testing.T
	*Service
	world synth.World
	day   int
}

var unobserved = study.Observer{Progress: func(study.Progress) {}, Log: func(string) {}}

// newReplay starts with the data up to a trading day, and a run "labels" of the vendor's labels.
func newReplay(t *testing.T, day int) *replay {
	s, err := Open(t.Context(), t.TempDir(), host.Host{Dirs: []string{"../../bin"}})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.Close()) })
	s.KeepPanels()
	config := synth.Demo()
	config.Stocks, config.Days, config.NewsPerDay = 50, day+30, 0.3
	r := &replay{T: t, Service: s, day: day}
	r.world, err = synth.Generate(config)
	require.NoError(t, err)
	require.NoError(t, plant(t.Context(), s, "securities", "", r.world.Securities, (*store.Import).Securities))
	r.addPrices(func(b market.Bar) bool { return b.Date <= r.date() })
	r.addTexts(func(text corpus.Text) bool { return text.AvailableAt().Before(r.evening()) })
	r.make(study.Spec{Name: "labels", Model: study.Model{Plugin: "vendor-label"}})
	return r
}

func (r *replay) date() market.Date { return r.world.Index[r.day].Date }

func (r *replay) evening() time.Time { return market.China.At(r.date(), 18) }

func only[T any](rows []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(rows), func(row T) bool { return !keep(row) })
}

func (r *replay) addPrices(keep func(market.Bar) bool) {
	require.NoError(r, plant(r.Context(), r.Service, "prices", "", only(r.world.Bars, keep), (*store.Import).Prices))
}

func (r *replay) addTexts(keep func(corpus.Text) bool) {
	require.NoError(r, plant(r.Context(), r.Service, "texts", "news", only(r.world.Texts, keep), labelledAtPublication))
}

// advance imports the next trading day.
func (r *replay) advance() {
	since := r.evening()
	r.day++
	r.addPrices(func(b market.Bar) bool { return b.Date == r.date() })
	r.addTexts(func(text corpus.Text) bool {
		return !text.AvailableAt().Before(since) && text.AvailableAt().Before(r.evening())
	})
}

// praise imports a burst of good news about a stock, stamped on the morning of a date.
func (r *replay) praise(ticker string, date market.Date) {
	var texts []corpus.Text
	for i := range 20 {
		texts = append(texts, corpus.Text{Published: market.China.At(date, 9), Tickers: []string{ticker}, Title: fmt.Sprint("=SUM(A1) ", i), Label: "1"})
	}
	require.NoError(r, plant(r.Context(), r.Service, "texts", "news", texts, labelledAtPublication))
}

func (r *replay) make(spec study.Spec) {
	spec.Texts = "news"
	_, err := r.Service.Run(r.Context(), spec, unobserved)
	require.NoError(r, err)
}

func topFive() *evaluate.Options {
	return &evaluate.Options{Horizon: 5, Trading: backtest.Options{Strategy: backtest.StrategyTopK, K: 5, Drop: 2, Capital: 1e6, Lots: true}}
}

func (r *replay) try(request TodayRequest, now time.Time) (Today, error) {
	return r.today(r.Context(), request, unobserved, func() time.Time { return now })
}

func (r *replay) issueAt(factor string, now time.Time) Today {
	today, err := r.try(TodayRequest{Factor: factor, Options: topFive()}, now)
	require.NoError(r, err)
	return today
}

func (r *replay) results(portfolio string) LiveResults {
	results, err := r.LiveResults(r.Context(), portfolio)
	require.NoError(r, err)
	return results
}

func (r *replay) backtestFrom(factor string, o evaluate.Options, from market.Date) Backtest {
	o.From = from.String()
	tested, err := r.Backtest(r.Context(), BacktestRequest{Factor: factor, Options: o})
	require.NoError(r, err)
	return tested
}

func heldBy(l live.List) map[string]float64 {
	shares := map[string]float64{}
	for _, order := range l.Orders {
		if order.Action != backtest.Buy {
			shares[order.Ticker] = order.Shares
		}
	}
	return shares
}

func TestListsIssuedDayByDayHoldAndEarnWhatTheBacktestDoes(t *testing.T) {
	t.Parallel()
	r, ctx := newReplay(t, 98), t.Context() // a new fold falls due on 1 June
	r.make(study.Spec{Name: "words", Model: study.Model{Plugin: "ngram", Params: map[string]any{"days": 0}}, TrainMonths: 3, TestMonths: 1})
	_, err := r.Blend(ctx, study.BlendSpec{Name: "both", Factors: []string{"labels", "words"}})
	require.NoError(t, err)
	runs, err := r.Runs(ctx)
	require.NoError(t, err)
	first, fitted := r.date(), 0
	lists := map[market.Date]live.List{first: r.issueAt("both", r.evening()).List}
	for range 12 {
		since := market.China.Close(r.date())
		r.advance()
		arrived := only(r.world.Texts, func(text corpus.Text) bool {
			return !text.AvailableAt().Before(since) && text.AvailableAt().Before(market.China.Close(r.date()))
		})
		today := r.issueAt("both", r.evening())
		require.True(t, today.Live)
		require.Len(t, today.Updates, 3)
		assert.Equal(t, len(arrived), today.Updates[1].Scored, "only the day's texts are scored")
		lists[today.Date], fitted = today.List, fitted+today.Fitted
	}
	assert.Equal(t, 1, fitted)
	later, err := r.Runs(ctx)
	require.NoError(t, err)
	assert.Len(t, later, len(runs))
	assert.Equal(t, study.CountVariants(runs), study.CountVariants(later))

	// The backtest is of runs made afresh, on all the data at once.
	r.make(study.Spec{Name: "labels", Model: study.Model{Plugin: "vendor-label"}})
	r.make(study.Spec{Name: "words", Model: study.Model{Plugin: "ngram", Params: map[string]any{"days": 0}}, TrainMonths: 3, TestMonths: 1})
	_, err = r.Blend(ctx, study.BlendSpec{Name: "both", Factors: []string{"labels", "words"}})
	require.NoError(t, err)
	tested, results := r.backtestFrom("both", *topFive(), first), r.results("both")
	require.Len(t, tested.Dates, 12)
	require.Greater(t, tested.Portfolios[0].Trades, 10)
	assert.Equal(t, tested.Dates, results.Dates)
	assert.Equal(t, tested.Portfolios[0].Net.Value, results.Issued.Value)
	assert.Equal(t, tested.Portfolios[0].Net.Value, results.Backtest.Value)
	holdings := map[market.Date]map[string]float64{}
	desk := tested.Ledger.desk
	require.NoError(t, backtest.Ledger(desk.Exchange, desk.Signal, desk.Options.Trading, backtest.LedgerVisitor{Holding: func(h backtest.Holding) error {
		if holdings[h.Date] == nil {
			holdings[h.Date] = map[string]float64{}
		}
		holdings[h.Date][h.Ticker] = h.Shares
		return nil
	}}))
	for i, date := range tested.Dates {
		assert.InDeltaMapValues(t, holdings[date], heldBy(lists[date]), 0.5, date)
		assert.InEpsilon(t, 1e6*tested.Portfolios[0].Net.Value[i], lists[date].Worth, 1e-9, date)
	}
	compared, err := r.Compare(ctx, CompareRequest{Factors: []string{"both"}, Options: evaluate.Options{Horizon: 5, From: first.String()}})
	require.NoError(t, err)
	assert.Equal(t, compared.Factors[0].RankIC.Days, results.IssuedIC[1].Days)
	assert.InDelta(t, *compared.Factors[0].RankIC.Mean, *results.IssuedIC[1].Mean, 1e-12)
	list, err := r.List(ctx, ListRequest{Portfolio: "both"})
	require.NoError(t, err)
	assert.Empty(t, locale.Missing([]figure.Sheet{list.Sheet, results.Sheet}, "both", "labels", "words", "news"))
}

func TestWeeklyListsAtTheOpenTradeAsTheBacktestDoes(t *testing.T) {
	t.Parallel()
	r, o := newReplay(t, 98), topFive()
	r.make(study.Spec{Name: "open", Model: study.Model{Plugin: "vendor-label"}, Trade: "next-open"})
	first := r.date()
	for o.Rebalance = evaluate.Weekly; r.day < 110; r.advance() {
		today, err := r.try(TodayRequest{Factor: "open", Options: o}, r.evening())
		require.NoError(t, err)
		assert.Equal(t, "09:25", today.Executes.Format("15:04"))
		assert.NotEmpty(t, today.Ranking)
	}
	tested, results := r.backtestFrom("open", *o, first), r.results("open")
	require.Greater(t, tested.Portfolios[0].Trades, 5)
	assert.Equal(t, tested.Portfolios[0].Net.Value, results.Issued.Value)
}

func TestAPortfolioHoldsOnADayWithoutAList(t *testing.T) {
	t.Parallel()
	r := newReplay(t, 98)
	first := r.issueAt("labels", r.evening())
	r.advance()
	r.advance()
	third := r.issueAt("labels", r.evening())
	assert.ElementsMatch(t, first.Placed(first.Date).Buy, slices.Collect(maps.Keys(heldBy(third.List))))
	assert.Contains(t, third.Warnings[0], "No list has counted since that of "+first.Date.String())
	assert.Contains(t, r.results("labels").Warnings[0], "without a list that counts: 1.")
}

func TestADayWhosePricesNeverCameDoesNotPassForASuspension(t *testing.T) {
	t.Parallel()
	r := newReplay(t, 98)
	first := r.issueAt("labels", r.evening())
	r.day++
	skipped := r.date()
	r.advance()
	assert.Contains(t, strings.Join(r.issueAt("labels", r.evening()).Warnings, ""), "The prices lack "+skipped.String(), "without a calendar it may be a holiday")

	calendar := []market.CalendarDay{{Date: first.Date, Open: true}, {Date: skipped, Open: true}, {Date: r.date(), Open: true}}
	require.NoError(t, plant(t.Context(), r.Service, "calendar", "", calendar, (*store.Import).Calendar))
	strict := TodayRequest{Factor: "labels", Strict: true}
	_, err := r.try(strict, r.evening())
	require.ErrorContains(t, err, "Only 0 stocks have a price on "+skipped.String())

	r.addPrices(func(b market.Bar) bool { return b.Date == skipped })
	today, err := r.try(strict, r.evening())
	require.NoError(t, err)
	assert.ElementsMatch(t, first.Placed(first.Date).Buy, slices.Collect(maps.Keys(heldBy(today.List))))
}

func TestResultsOutliveThePricesOfARankedStock(t *testing.T) {
	t.Parallel()
	r, ctx := newReplay(t, 98), t.Context()
	const added = "601999.SH"
	var bars []market.Bar
	for _, bar := range only(r.world.Bars, func(b market.Bar) bool { return b.Date <= r.date() && b.Ticker == r.world.Bars[0].Ticker }) {
		bar.Ticker = added
		bars = append(bars, bar)
	}
	require.NoError(t, plant(ctx, r.Service, "prices", "", bars, (*store.Import).Prices))
	id, err := r.workspace.LatestChange(ctx)
	require.NoError(t, err)
	r.praise(added, r.date())
	require.True(t, slices.ContainsFunc(r.issueAt("labels", r.evening()).Ranking, func(s live.Ranked) bool { return s.Ticker == added }))
	r.advance()
	_, err = r.Undo(ctx, UndoRequest{ID: id, Confirmed: true})
	require.NoError(t, err)
	assert.Equal(t, []market.Date{r.date()}, r.results("labels").Dates)
}

func TestAPortfolioFollowsTheRenamingOfWhatItIsOrthogonalisedAgainst(t *testing.T) {
	t.Parallel()
	r, o := newReplay(t, 98), topFive()
	r.make(study.Spec{Name: "tone", Model: study.Model{Plugin: "lexicon"}})
	o.Against = []string{"size", "tone"}
	_, err := r.try(TodayRequest{Factor: "labels", Options: o}, r.evening())
	require.NoError(t, err)
	_, err = r.Rename(t.Context(), Renaming{From: "tone", To: "语气"})
	require.NoError(t, err)
	o.Against = []string{"size", "语气"}
	today, err := r.try(TodayRequest{Factor: "labels", Options: o}, r.evening())
	require.NoError(t, err)
	assert.True(t, today.Repeated)
}

func TestAFactorIsNotGivenTheOrdersOfAPortfolioThatOnlySharesItsName(t *testing.T) {
	t.Parallel()
	r := newReplay(t, 98)
	r.issueAt("labels", r.evening())
	_, err := r.Rename(t.Context(), Renaming{From: "labels", To: "old"})
	require.NoError(t, err)
	assert.True(t, r.issueAt("labels", r.evening()).Repeated, "a portfolio's name will do")
	r.make(study.Spec{Name: "labels", Model: study.Model{Plugin: "lexicon"}})
	_, err = r.try(TodayRequest{Factor: "labels"}, r.evening())
	require.ErrorContains(t, err, `follows "old", not "labels"`)
}

func TestLateTextChangesTheBacktestButNoStoredList(t *testing.T) {
	t.Parallel()
	r := newReplay(t, 98)
	first := r.issueAt("labels", r.evening())
	for range 3 {
		r.advance()
		r.issueAt("labels", r.evening())
	}
	before := r.results("labels")
	r.praise(first.Ranking[len(first.Ranking)-1].Ticker, first.Date)
	assert.Equal(t, 2, r.issueAt("labels", r.evening()).Version)
	after := r.results("labels")
	assert.Equal(t, before.Issued.Value, after.Issued.Value)
	assert.Equal(t, before.IssuedIC[0].Mean, after.IssuedIC[0].Mean)
	assert.NotEqual(t, before.Backtest.Value, after.Backtest.Value)
	assert.NotEqual(t, before.BacktestIC[0].Mean, after.BacktestIC[0].Mean)
	assert.Equal(t, 0.8, after.Overlap[0])
	stored, err := r.list(t.Context(), ListRequest{Portfolio: "labels", Date: first.Date.String()}, first.Issued)
	require.NoError(t, err)
	assert.Equal(t, first.Edition, stored.Edition)
}

func TestTheLastVersionBeforeTheExecutionCounts(t *testing.T) {
	t.Parallel()
	r := newReplay(t, 98)
	standings := func() (all []string) {
		for _, l := range r.results("labels").Lists {
			all = append(all, fmt.Sprintf("v%d live=%t counts=%t", l.Version, l.Live, l.Counts))
		}
		return all
	}
	r.issueAt("labels", r.evening().AddDate(0, 0, 7))
	assert.Equal(t, []string{"v1 live=false counts=true"}, standings())
	assert.Contains(t, r.results("labels").Sheet.Warnings[0], "rehearsal")

	r.advance()
	first := r.issueAt("labels", r.evening())
	assert.Empty(t, heldBy(first.List), "the first live list starts from cash")
	assert.True(t, r.issueAt("labels", r.evening().Add(time.Hour)).Repeated)
	inTime, tooLate := first.Ranking[len(first.Ranking)-1].Ticker, first.Ranking[len(first.Ranking)-2].Ticker
	r.praise(inTime, r.date())
	second := r.issueAt("labels", first.Executes.Add(-time.Second))
	r.praise(tooLate, r.date())
	assert.Contains(t, r.issueAt("labels", first.Executes).Notices, "The portfolio follows version 2 of this date's list, not this one.")
	assert.Equal(t, []string{"v1 live=false counts=false", "v1 live=true counts=false", "v2 live=true counts=true", "v3 live=false counts=false"}, standings())

	r.advance()
	held := heldBy(r.issueAt("labels", r.evening()).List)
	assert.Contains(t, held, inTime)
	assert.NotContains(t, held, tooLate)

	var csv bytes.Buffer
	require.NoError(t, second.Encode("orders", &csv, ".csv"))
	assert.Contains(t, csv.String(), ",'=SUM(A1) ")
}

func TestStaleOrPartialDataWarnsAndStopsAStrictList(t *testing.T) {
	t.Parallel()
	r := newReplay(t, 98)
	strict := TodayRequest{Factor: "labels", Options: topFive(), Strict: true}
	_, err := r.try(strict, r.evening().AddDate(0, 0, 7))
	require.ErrorContains(t, err, "The prices end on "+r.date().String())
	_, err = r.try(strict, market.China.At(r.date(), 14))
	require.ErrorContains(t, err, "has not yet closed")
	r.day++
	r.addPrices(func(b market.Bar) bool { return b.Date == r.date() && b.Ticker < "600000" })
	_, err = r.try(strict, r.evening())
	require.ErrorContains(t, err, "stocks have a price on "+r.date().String())
	require.ErrorContains(t, err, "labels has")
	portfolios, err := r.Portfolios(t.Context())
	require.NoError(t, err)
	assert.Empty(t, portfolios)
	assert.Len(t, r.issueAt("labels", r.evening()).Warnings, 2)

	r.day--
	r.advance()
	today, err := r.try(strict, r.evening())
	require.NoError(t, err)
	assert.Equal(t, []any{2, []string{}}, []any{today.Version, today.Warnings})

	strict.Options.Trading.K = 6
	_, err = r.try(strict, r.evening())
	require.ErrorContains(t, err, "fixed other terms")
}

func TestALockedPeriodStaysOutOfListsAndTheirResults(t *testing.T) {
	t.Parallel()
	r, ctx := newReplay(t, 98), t.Context()
	var lists []Today
	for ; len(lists) < 5; r.advance() {
		lists = append(lists, r.issueAt("labels", r.evening()))
	}
	_, err := r.Lock(ctx, lists[3].Date.String())
	require.NoError(t, err)
	_, err = r.try(TodayRequest{Factor: "labels"}, r.evening())
	require.ErrorContains(t, err, "locked from")
	for _, request := range []ListRequest{{ID: lists[3].ID}, {Date: lists[3].Date.String()}} {
		request.Portfolio = "labels"
		_, err = r.List(ctx, request)
		require.Error(t, err)
	}
	results := r.results("labels")
	assert.Len(t, results.Lists, 3)
	assert.Equal(t, []market.Date{lists[1].Date, lists[2].Date}, results.Dates)
	assert.Equal(t, 1, results.IssuedIC[0].Days)
}

func TestListsOutliveTheRenamingAndDeletionOfTheirFactor(t *testing.T) {
	t.Parallel()
	r, ctx := newReplay(t, 98), t.Context()
	r.issueAt("labels", r.evening())
	_, err := r.Rename(ctx, Renaming{From: "labels", To: "vendor"})
	require.NoError(t, err)
	for range 3 {
		r.advance()
		today := r.issueAt("vendor", r.evening())
		assert.Equal(t, "labels", today.Portfolio)
		assert.Empty(t, today.Warnings)
	}
	before := r.results("labels")
	_, err = r.Delete(ctx, Deletion{Names: []string{"vendor"}, Confirmed: true})
	require.NoError(t, err)
	after := r.results("labels")
	assert.Equal(t, before.Lists, after.Lists)
	assert.Equal(t, before.Issued.Value, after.Issued.Value)
	assert.Equal(t, before.IssuedIC[0].Mean, after.IssuedIC[0].Mean)
	assert.Nil(t, after.Backtest)
	_, err = r.try(TodayRequest{Portfolio: "labels"}, r.evening())
	require.ErrorContains(t, err, "has been deleted")
}

func TestSweepsSeedsAndImportedFactorsAreFollowedWithoutNewRuns(t *testing.T) {
	t.Parallel()
	r, ctx := newReplay(t, 98), t.Context()
	r.make(study.Spec{
		Name: "swept", Model: study.Model{Plugin: "ngram", MaxTrain: 100}, TrainMonths: 3, TestMonths: 3, Seeds: []int64{1, 2}, Grid: study.Grid{"horizon": {1, 2}},
	})
	addValues := func() {
		var values []market.FactorValue
		for _, bar := range only(r.world.Bars, func(b market.Bar) bool { return b.Date == r.date() }) {
			values = append(values, market.FactorValue{Date: bar.Date, Ticker: bar.Ticker, Value: bar.Values[market.Volume]})
		}
		require.NoError(t, plant(ctx, r.Service, "factor", "mine", values, (*store.Import).Factor))
	}
	addValues()
	runs, err := r.Runs(ctx)
	require.NoError(t, err)
	for _, name := range []string{"swept", "swept/horizon=2/seed=1"} {
		r.advance()
		today := r.issueAt(name, r.evening())
		assert.Equal(t, []any{"swept", 0, 5}, []any{today.Updates[0].Run, today.Fitted, len(today.Orders)})
		assert.NotEmpty(t, today.About[today.Orders[0].Ticker].Reasons)
	}
	again, err := r.try(TodayRequest{Factor: "swept", Allowance: Allowance{Refit: true}}, r.evening())
	require.NoError(t, err)
	assert.Zero(t, again.Fitted+again.Scored, "repeating the run in full finds every model and score stored")
	later, err := r.Runs(ctx)
	require.NoError(t, err)
	assert.Len(t, later, len(runs))
	assert.Equal(t, study.CountVariants(runs), study.CountVariants(later))

	stale := r.issueAt("mine", r.evening())
	assert.Empty(t, stale.Orders)
	assert.Contains(t, stale.Warnings[0], "mine has no values on "+r.date().String())
	addValues()
	assert.Len(t, r.issueAt("mine", r.evening()).Orders, 5)
}

func TestAListWaitsItsTurnInTheQueueAndLeavesNoJob(t *testing.T) {
	t.Parallel()
	r, ctx := newReplay(t, 98), t.Context()
	const ahead = 1000
	r.Queue.Add(ahead, study.Task{}, func(ctx context.Context, _ study.Observer) error {
		<-ctx.Done()
		return ctx.Err()
	}, func(study.Job) {})
	outcomes := make(chan error)
	ask := func() study.Job {
		go func() {
			_, err := r.QueueToday(ctx, TodayRequest{Factor: "labels"})
			outcomes <- err
		}()
		require.Eventually(t, func() bool { return len(r.Queue.Jobs()) == 2 }, time.Minute, time.Millisecond)
		return r.Queue.Jobs()[1]
	}
	job := ask()
	_, err := r.Delete(ctx, Deletion{Names: []string{"labels"}, Confirmed: true})
	require.ErrorContains(t, err, "in the queue")
	require.NoError(t, r.Queue.Cancel(job.ID))
	require.ErrorContains(t, <-outcomes, "cancelled")

	assert.Equal(t, study.Queued, ask().State)
	require.NoError(t, r.Queue.Cancel(ahead))
	require.NoError(t, <-outcomes)
	assert.Len(t, r.results("labels").Lists, 1)
	jobs, err := r.Jobs(ctx)
	require.NoError(t, err)
	assert.Len(t, jobs, 1)
}
