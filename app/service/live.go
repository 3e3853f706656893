package service

import (
	"context"
	"errors"
	"fmt"

	"tidings/core/backtest"
	"tidings/core/evaluate"
	"tidings/core/figure"
	"tidings/core/live"
	"tidings/core/market"
)

// LiveResults is what a portfolio's lists earned, and the sheet that shows it.
type LiveResults struct {
	live.Results
	Sheet figure.Sheet `json:"-"`
}

// LiveResults follows a portfolio's lists on the prices as they are now, and backtests its factor over the same days.
func (s *Service) LiveResults(ctx context.Context, portfolio string) (LiveResults, error) {
	h, err := s.history(ctx, portfolio)
	if err != nil {
		return LiveResults{}, err
	}
	settings, err := s.workspace.Settings(ctx)
	if err != nil {
		return LiveResults{}, err
	}
	r := live.Results{Portfolio: h.Name, Factor: h.Factor, Terms: h.Terms, Live: h.Lists.IsLive(), Lists: h.Lists, Warnings: []string{}, Notes: []string{}, Synthetic: settings.Synthetic}
	if h.locked != market.Never {
		r.Notes = append(r.Notes, fmt.Sprintf("The period from %s is locked: no list, price or return of it enters these figures.", h.locked))
	}
	if counting := h.Lists.Counting(); len(counting) > 0 {
		if err := s.track(ctx, &r, counting); err != nil {
			return LiveResults{}, err
		}
	}
	overview, err := s.Overview(ctx)
	if err != nil {
		return LiveResults{}, err
	}
	var factors []string
	for _, f := range overview.Factors {
		factors = append(factors, f.Name)
	}
	return LiveResults{r, figure.LiveSheet(r, figure.NewPalette(colorOrder(factors), []string{r.Factor}))}, nil
}

func (s *Service) track(ctx context.Context, r *live.Results, lists live.Lists) error {
	var ids []int64
	for _, l := range lists {
		ids = append(ids, l.ID)
	}
	b, testErr := s.trackBacktest(ctx, r, lists)
	if testErr != nil { // the lists' own record must outlive whatever the backtest needs
		r.Warnings = append(r.Warnings, fmt.Sprintf("The backtest is left out: %s.", testErr))
		var err error
		if b, err = s.bareBench(ctx, r.Terms); err != nil {
			return err
		}
	}
	if missed := lists.Missed(b.Prices.Dates, b.options.Rebalance); missed > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("Days of rebalancing without a list that counts: %d. On those the portfolio only held, while the backtest traded.", missed))
	}
	rankings, err := s.workspace.ListRankings(ctx, ids...)
	if err != nil {
		return err
	}
	issued := evaluate.Candidate{Name: r.Portfolio, Values: lists.Values(rankings, b.Prices.Tickers), Trade: r.Terms.Trade, IsDaily: true}
	if issued.Values.Count() == 0 {
		return nil
	}
	data, asIssued := b.Data, evaluate.Options{Raw: true, NewDays: new(0), MinStocks: b.options.MinStocks}
	data.Against = nil
	if r.IssuedIC, err = evaluate.RankICsOn(issued, data, asIssued, lists.Dates(), r.Terms.Horizons()); err != nil || testErr == nil {
		return err
	}
	desk, err := evaluate.Prepare(issued, data, asIssued)
	if err == nil {
		r.Tracking, err = backtest.Track(desk.Exchange, nil, b.options.Trading, lists.Orders(), market.Series{})
	}
	return err
}

// trackBacktest trades the lists beside the factor as it is now.
func (s *Service) trackBacktest(ctx context.Context, r *live.Results, lists live.Lists) (*bench, error) {
	if r.Factor == "" {
		return nil, errors.New("the factor has been deleted")
	}
	b, err := s.bench(ctx, []string{r.Factor}, r.Terms.Options)
	if err != nil {
		return nil, err
	}
	if trade := b.candidates[0].Trade; trade != r.Terms.Trade {
		return nil, fmt.Errorf("the factor now trades at %s", trade)
	}
	desk, err := b.deskFrom(lists[0].Date, b.options)
	if err != nil {
		return nil, err
	}
	quoted := market.Close
	if r.Terms.Trade == market.NextOpen {
		quoted = market.Open
	}
	index, indexErr := s.index(ctx, b, &b.options.Trading.Benchmark, quoted)
	doubts, doubtErr := s.doubts(ctx, b, b.runs[0])
	tracking, trackErr := backtest.Track(desk.Exchange, &desk.Signal, b.options.Trading, lists.Orders(), index)
	ics, icErr := evaluate.RankICsOn(b.candidates[0], b.Data, b.options, lists.Dates(), r.Terms.Horizons())
	if err := errors.Join(indexErr, doubtErr, trackErr, icErr); err != nil {
		return nil, err
	}
	r.Tracking, r.BacktestIC, r.Warnings = tracking, ics, append(r.Warnings, doubts...)
	return b, nil
}

// bareBench is a bench of all stocks, without a factor.
func (s *Service) bareBench(ctx context.Context, terms live.Terms) (b *bench, err error) {
	b = &bench{options: terms.Options, candidates: []evaluate.Candidate{{Trade: terms.Trade}}}
	if b.locks, err = s.workspace.Locks(ctx); err != nil {
		return nil, err
	}
	if b.Rules, err = s.rules(); err != nil {
		return nil, err
	}
	return b, s.loadMarket(ctx, b)
}
