package service

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"

	"tidings/core/econ"
	"tidings/core/evaluate"
	"tidings/core/figure"
	"tidings/core/market"
	"tidings/core/store"
	"tidings/core/study"
)

// The trading days that a stock is shown for, around its date.
const (
	daysBefore = 60
	daysAfter  = 20
	mostDays   = 500
)

// StoryRequest names a stock around a date.
type StoryRequest struct {
	Ticker  string   `json:"ticker"`
	Date    string   `json:"date,omitempty" doc:"YYYY-MM-DD; by default the last trading day"`
	Until   string   `json:"until,omitempty" doc:"A later day to show as well"`
	Factors []string `json:"factors,omitempty" doc:"By default the eight newest runs"`
	Factor  string   `json:"factor,omitempty" doc:"The one whose texts come first; by default the first"`
	All     bool     `json:"all,omitempty" doc:"List every text in the sheet"`
	evaluate.Options
}

// Story is a stock's prices, ranks and texts, and the sheet that shows them.
type Story struct {
	figure.Stock
	Synthetic bool         `json:"synthetic"`
	Sheet     figure.Sheet `json:"-"`
}

// Story shows a stock around a date.
func (s *Service) Story(ctx context.Context, r StoryRequest) (Story, error) {
	factors, err := s.drilledFactors(ctx, r.Factors)
	if err != nil {
		return Story{}, err
	}
	var names []string
	for _, f := range factors {
		names = append(names, f.name)
	}
	first, err := focus(names, r.Factor)
	if err != nil {
		return Story{}, err
	}
	ranker, err := s.ranker(ctx, CompareRequest{names, r.Options})
	if err != nil {
		return Story{}, err
	}
	stock, err := ranker.chart(r, ranker.value)
	if err != nil {
		return Story{}, err
	}
	if err := s.listTexts(ctx, ranker.bench, &stock, factors, first); err != nil {
		return Story{}, err
	}
	listing := ranker.listing(stock.Date, 100)
	if r.All {
		listing.Rows = 0
	}
	return Story{stock, ranker.synthetic, figure.StockSheet(stock, ranker.palette(), listing)}, nil
}

// ranker has only a bench with the market if there is no factor.
func (s *Service) ranker(ctx context.Context, r CompareRequest) (onBench[*evaluate.Ranker], error) {
	if len(r.Factors) > 0 {
		return recall(ctx, s, s.warmth.rankers, r, "", func(b *bench) (*evaluate.Ranker, error) { return evaluate.NewRanker(b.candidates, b.Data, b.options) })
	}
	settings, err := s.workspace.Settings(ctx)
	b := &bench{synthetic: settings.Synthetic}
	if err == nil {
		b.locks, err = s.workspace.Locks(ctx)
	}
	if err == nil {
		err = s.loadMarket(ctx, b)
	}
	return onBench[*evaluate.Ranker]{bench: b}, err
}

// chart finds the stock's days, prices and ranks.
func (b *bench) chart(r StoryRequest, ranker *evaluate.Ranker) (stock figure.Stock, err error) {
	prices := b.Prices
	if stock.Ticker, err = prices.Market.Ticker(r.Ticker); err != nil {
		return stock, err
	}
	column := market.Find(prices.Tickers, stock.Ticker)
	if column < 0 {
		return stock, fmt.Errorf("there are no prices of %s; import some, or choose a stock such as %s", stock.Ticker, prices.Tickers[0])
	}
	if err := b.refuseLocked(r.Date); err != nil {
		return stock, err
	}
	t, nearby, err := market.Latest(prices.Dates, r.Date)
	if err != nil {
		return stock, err
	}
	until, _, err := market.Latest(prices.Dates, max(r.Until, nearby.Date))
	if err != nil {
		return stock, err
	}
	from := max(t-daysBefore, 0)
	to := min(until+daysAfter+1, from+mostDays, len(prices.Dates))
	stock.Nearby, stock.Dates, stock.Standings = nearby, prices.Dates[from:to], []evaluate.Standing{}
	if until > t {
		stock.Until = prices.Dates[until].String()
	}
	for _, price := range prices.AdjustedCloses(column, t)[from:to] {
		stock.Closes = append(stock.Closes, econ.Number(price))
	}
	if ranker != nil {
		stock.Standings = ranker.Standings(column, t, from, to)
	}
	return stock, nil
}

// listTexts adds the texts of the stock's days, and any older ones behind its values, with each run's scores.
func (s *Service) listTexts(ctx context.Context, b *bench, stock *figure.Stock, factors []drilled, first int) error {
	scored, backings := make([]scoredStock, len(factors)), make([]backing, len(factors))
	var group errgroup.Group
	for i, f := range factors {
		group.Go(func() (err error) {
			if !f.hasScores() {
				return nil
			}
			if scored[i], err = s.scoredStock(ctx, f.on(stock.Date), stock.Ticker, b.locks); err == nil && stock.Standings[i].Dated != nil {
				backings[i], err = s.backing(ctx, scored[i].run, scored[i].scores, *stock.Standings[i].Dated)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	page, err := s.workspace.Texts(ctx, b.textsAround(stock, scored, backings))
	if err != nil {
		return err
	}
	clock := market.Clock{Market: b.Prices.Market, Days: b.Prices.Dates}
	stock.Runs, stock.Texts, stock.Warnings = []string{}, make([]figure.StockText, len(page.Mentions)), []string{}
	for i, m := range page.Mentions {
		stock.Texts[i] = figure.StockText{Headline: study.HeadlineOf(m.Document, clock.Market), Counts: clock.Arrive(m.AvailableAt()).Counted, Scores: []figure.TextScore{}}
	}
	for i, f := range factors {
		if !f.hasScores() {
			continue
		}
		if stock.Runs = append(stock.Runs, f.name); scored[i].doubt != "" {
			stock.Warnings = append(stock.Warnings, scored[i].doubt)
		}
		backings[i].mark(stock, stock.Standings[i], scored[i].byText(page, b.Prices))
	}
	stock.Texts = slices.DeleteFunc(stock.Texts, func(t figure.StockText) bool { return t.Counts < stock.Dates[0] && !t.IsBehind() })
	if len(stock.Runs) > 0 {
		at := max(slices.Index(stock.Runs, factors[first].firstRun()), 0)
		stock.Factor = stock.Runs[at]
		size := func(t figure.StockText) float64 { return t.Scores[at].Size() }
		slices.SortStableFunc(stock.Texts, func(a, b figure.StockText) int { return cmp.Compare(size(b), size(a)) })
	}
	return nil
}

// textsAround asks for the stock's texts up to its last day's close or, at the end of prices that no lock has cut short, for all that are later too.
func (b *bench) textsAround(stock *figure.Stock, scored []scoredStock, backings []backing) store.TextQuery {
	dates, m := b.Prices.Dates, b.Prices.Market
	query := store.TextQuery{Ticker: stock.Ticker, From: m.Close(dates[max(market.Find(dates, stock.Dates[0])-1, 0)] - 1)}
	if last := stock.Dates[len(stock.Dates)-1]; last < dates[len(dates)-1] || b.locks.Closed() != nil {
		query.To = m.Close(last).Add(-time.Second)
	}
	var reach time.Duration
	for i, backing := range backings {
		for _, d := range backing.documents {
			if d.AvailableAt().Before(query.From) {
				query.From = d.AvailableAt()
			}
		}
		reach = max(reach, scored[i].reach())
	}
	query.From = query.From.Add(-reach)
	return query
}

// mark gives each text one run's score, and its part of the run's value.
func (b backing) mark(stock *figure.Stock, standing evaluate.Standing, byText map[int64][]store.RunScore) {
	const rounding = 1e-9
	addsUp := standing.Value != nil && math.Abs(floats.Sum(b.parts)-*standing.Value) <= rounding*floats.Norm(b.parts, 1)
	if standing.Value != nil && !addsUp {
		stock.Warnings = append(stock.Warnings, fmt.Sprintf("The value of %s also draws on scores that are not listed, or are older than their dates say, so its parts are left out.", standing.Factor))
	}
	for i := range stock.Texts {
		scores, marked := byText[stock.Texts[i].Document], figure.TextScore{}
		if first := scoreOn(scores, ""); first != nil {
			marked.Score = &first.Score
		}
		for _, score := range scores {
			if at := slices.Index(b.scores, score); at >= 0 && (b.parts[at] != 0 || score.Score == 0) { // otherwise a later report has replaced it
				if marked.Score, marked.Behind = &score.Score, true; addsUp && score.Document == stock.Texts[i].Document {
					marked.Part = &b.parts[at]
				}
			}
		}
		stock.Texts[i].Scores = append(stock.Texts[i].Scores, marked)
	}
}
