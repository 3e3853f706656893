package service

import (
	"context"
	"fmt"
	"slices"
	"time"

	"tidings/core/backtest"
	"tidings/core/evaluate"
	"tidings/core/live"
	"tidings/core/market"
	"tidings/core/store"
	"tidings/core/study"
)

// A list keeps the reasons of its orders and of so many of its best stocks, and so many texts for each.
const explainedStocks, reasonsEach = 100, 3

// draft is a list that has yet to be issued.
type draft struct {
	live.List
	after   live.List // the portfolio's latest
	ranking []store.RankedStock
	about   map[string]live.Stock
	// doubts are the warnings that the data is stale or partial.
	doubts []string
}

// draft ranks the stocks of the latest date, and chooses the orders that follow the portfolio's lists so far.
func (s *Service) draft(ctx context.Context, p Portfolio, now time.Time) (*draft, error) {
	lists, err := s.lists(ctx, p.Name)
	if err != nil {
		return nil, err
	}
	b, err := s.bench(ctx, []string{p.Factor}, p.Terms.Options)
	if err != nil {
		return nil, err
	}
	days, m := b.Prices.Dates, b.Prices.Market
	date := days[len(days)-1]
	next, listed, err := s.workspace.NextTradingDay(ctx, date)
	if err != nil {
		return nil, err
	}
	d := &draft{after: lists.Latest(), List: live.List{
		Portfolio: p.Name, Factor: p.Factor, Date: date, Version: len(lists) - len(lists.Before(date)) + 1,
		Issued: now.In(m.Zone()).Truncate(time.Second), Execution: live.Executing(m, p.Terms.Trade, date, next, listed), Sources: []live.Source{}, Warnings: []string{},
	}}
	if d.Live = now.Before(d.Executes); d.after.Date > date {
		return nil, fmt.Errorf("the trading days now end on %s, before the list of %s; check the calendar", date, d.after.Date)
	}
	leading := lists.Leading(d.List)
	if err := d.advise(b, leading, next); err != nil {
		return nil, err
	}
	if _, err := s.index(ctx, b, &b.options.Trading.Benchmark, market.Close); err != nil && len(lists) == 0 { // the terms cannot be mended later
		return nil, err
	}
	if d.Digest, err = live.Digest(date, d.Executes, d.ranking, d.Advice); err != nil {
		return nil, err
	}
	d.doubts = live.PriceDoubts(b.Prices, d.Missed, now)
	if due := market.DateOf(leading.Latest().Executes); len(leading) > 0 && due < date && market.Find(days, due) < 0 {
		d.warn("The prices lack %s, when the last orders were due, so that day is taken for a holiday. If the market was open, import it and issue the list again.", due)
	}
	if last := leading.Latest(); len(leading) > 0 && (live.Lists{last}).Missed(days, b.options.Rebalance) > 0 {
		d.warn("No list has counted since that of %s, so the portfolio has only held since its orders.", last.Date)
	}
	if d.Live && len(lists) > 0 && !lists.IsLive() {
		d.warn("This is the first live list, so the portfolio starts from cash; the back-filled lists no longer count.")
	}
	return d, s.giveReasons(ctx, b, d)
}

func (d *draft) warn(format string, args ...any) {
	d.Warnings = append(d.Warnings, fmt.Sprintf(format, args...))
}

func (d *draft) advise(b *bench, leading live.Lists, next market.Date) error {
	o := b.options
	due := evaluate.EndsPeriod(d.Date, next, o.Rebalance)
	// The tests, which know of no holiday ahead, treat values only on the days that they take for a period's last.
	if weekday, _ := market.NextTradingDay(d.Date, nil); !evaluate.EndsPeriod(d.Date, weekday, o.Rebalance) {
		o.Rebalance = evaluate.Daily
	}
	desk, err := b.deskFrom(d.Date, o)
	if err != nil {
		return err
	}
	var ranked []int32
	if d.Advice, ranked, err = backtest.Advise(desk.Exchange, desk.Signal, o.Trading, leading.Orders(), market.DateOf(d.Executes), due); err != nil {
		return err
	}
	values, treated := b.candidates[0].Values, desk.Signal.Row(len(b.Prices.Dates)-1)
	raw := market.NewPanel([]market.Date{d.Date}, b.Prices.Tickers)
	places := market.Places(raw.Tickers, values.Tickers)
	for t, date := range values.Dates { // a weekly or monthly list may take earlier days' values
		if date > d.Date-lookBack && date <= d.Date {
			market.OverlayRow(raw.Values, values.Row(t), places)
		}
	}
	for _, stock := range ranked {
		d.ranking = append(d.ranking, store.RankedStock{Ticker: b.Prices.Tickers[stock], Value: treated[stock], Raw: raw.Values[stock]})
	}
	if d.Stocks, d.Treatment = len(ranked), desk.Conventions; len(ranked) <= o.Trading.K {
		d.warn("Only %d stocks have a value, for %d places, so the factor has nothing to choose between.", len(ranked), o.Trading.K)
	}
	return nil
}

// lookBack is more days than lie between two rebalancings.
const lookBack = 40

// deskFrom prepares the bench's factor for the days from a date on, without treating all its past.
func (b *bench) deskFrom(date market.Date, o evaluate.Options) (evaluate.Desk, error) {
	values := b.candidates[0].Values.Before(b.Prices.Dates[len(b.Prices.Dates)-1] + 1)
	if _, end := values.Span(1); end > 0 {
		date = min(date, values.Dates[end-1])
	}
	o.From = (date - lookBack).String()
	return evaluate.Prepare(b.candidates[0], b.Data, o)
}

// giveReasons gives the leading stocks their names and reasons, and looks at what each part of the factor had for the day.
func (s *Service) giveReasons(ctx context.Context, b *bench, d *draft) error {
	var tickers []string
	for _, stock := range d.ranking[:min(len(d.ranking), explainedStocks)] {
		tickers = append(tickers, stock.Ticker)
	}
	for _, order := range d.Orders {
		tickers = append(tickers, order.Ticker)
	}
	line, err := s.lineage(ctx, d.Factor)
	if err != nil {
		return err
	}
	var byRun []map[string][]study.Reason
	for _, f := range line {
		if f.Run == nil {
			_, values, err := s.workspace.Factor(ctx, f.Name)
			if err != nil {
				return err
			}
			d.doubts = append(d.doubts, live.ValueDoubts(f.Name, values, d.Date)...)
		} else if f.Run.Blend == nil {
			reasons, err := s.addSource(ctx, b, d, *f.Run, tickers)
			if err != nil {
				return err
			}
			byRun = append(byRun, reasons)
		}
	}
	names := map[string]string{}
	for _, profile := range b.Profiles {
		if profile.AsOf <= d.Date && profile.Name != "" {
			names[profile.Ticker] = profile.Name
		}
	}
	d.about = map[string]live.Stock{}
	for _, ticker := range tickers {
		d.about[ticker] = live.Stock{Name: names[ticker], Reasons: strongest(byRun, ticker)}
	}
	return nil
}

// strongest takes the runs' reasons in turns, since their scales differ, and each text once.
func strongest(byRun []map[string][]study.Reason, ticker string) []study.Reason {
	taken := []study.Reason{}
	for place := range reasonsEach {
		for _, reasons := range byRun {
			own := reasons[ticker]
			if place < len(own) && !slices.ContainsFunc(taken, func(r study.Reason) bool { return r.Document == own[place].Document }) {
				taken = append(taken, own[place])
			}
		}
	}
	return taken[:min(len(taken), reasonsEach)]
}

func (s *Service) addSource(ctx context.Context, b *bench, d *draft, run study.Record, tickers []string) (map[string][]study.Reason, error) {
	const notice = 7 // days
	evidence, err := run.Evidence(ctx, s.workspace, live.Recent(b.Prices.Dates)[0])
	if err != nil {
		return nil, err
	}
	source, spec := live.Source{Run: run.Name}, run.Spec
	spec.Name = ""
	if source.Recipe, err = live.Digest(spec, run.Identity); err != nil {
		return nil, err
	}
	if len(d.after.Sources) > 0 && !slices.ContainsFunc(d.after.Sources, func(before live.Source) bool { return before.Recipe == source.Recipe }) {
		d.warn("%s has other settings or another plugin than at the list before.", run.Name)
	}
	source.Texts, source.Usual = live.Arrival(evidence.Arrivals(live.Recent(b.Prices.Dates)))
	d.doubts = append(d.doubts, source.TextDoubts(d.Date)...)
	due, takes, err := run.NextFold(ctx, s.workspace)
	if err != nil {
		return nil, err
	}
	if due != market.Never {
		fold := run.Schedule[len(run.Schedule)-1]
		source.Model, source.NextFit = fold.TestFrom, due.String()
		if fold.Skipped != "" && fold.Test > 0 {
			d.doubts = append(d.doubts, fmt.Sprintf("%s has no model from %s, so it scores no new text: %s", run.Name, fold.TestFrom, fold.Skipped))
		} else if fold.Warning != "" {
			d.warn("%s doubts its latest model. %s", run.Name, fold.Warning)
		}
		if due-d.Date <= notice && takes >= (Allowance{}).budget() {
			d.warn("%s needs a new model from %s, which will take about %s to train. Allow for that with --train-minutes, or no list will be issued then.", run.Name, due, takes.Round(time.Minute))
		}
	}
	d.Sources = append(d.Sources, source)
	return evidence.Reasons(ctx, b.Prices.Market, d.Date, tickers)
}
