package service

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"tidings/core/backtest"
	"tidings/core/evaluate"
	"tidings/core/figure"
	"tidings/core/market"
	"tidings/core/memo"
	"tidings/core/store"
	"tidings/plugins/sdk"
)

// drillMemory holds what makes the next click instant.
type drillMemory struct {
	lenses  *memo.Memo[string, onBench[*evaluate.Lens]]
	replays *memo.Memo[string, onBench[*backtest.Replay]]
	rankers *memo.Memo[string, onBench[*evaluate.Ranker]]
	gaps    *memo.Memo[string, onBench[[]evaluate.Disagreement]]
	scores  *memo.Memo[string, store.ScoreIndex]
	plans   *memo.Memo[string, sdk.Plan]
}

func newDrillMemory() drillMemory {
	const few, runs = 3, 24
	return drillMemory{
		memo.New[string, onBench[*evaluate.Lens]](few), memo.New[string, onBench[*backtest.Replay]](few), memo.New[string, onBench[*evaluate.Ranker]](few),
		memo.New[string, onBench[[]evaluate.Disagreement]](few), memo.New[string, store.ScoreIndex](runs), memo.New[string, sdk.Plan](runs),
	}
}

// onBench is a value beside the bench that it was made from.
type onBench[T any] struct {
	*bench
	value T
}

// recall makes a value from a bench, or returns the one that was made for the same terms from the same data.
func recall[T any](ctx context.Context, s *Service, m *memo.Memo[string, onBench[T]], r CompareRequest, variant string, from func(*bench) (T, error)) (onBench[T], error) {
	revision, err := s.Revision(ctx)
	if err != nil {
		return onBench[T]{}, err
	}
	r.Full = false
	terms, err := json.Marshal(r)
	if err != nil {
		return onBench[T]{}, err
	}
	return m.Get(variant+string(terms), revision, func() (made onBench[T], err error) {
		if made.bench, err = s.bench(ctx, r.Factors, r.Options); err == nil {
			made.value, err = from(made.bench)
		}
		return made, err
	})
}

// refuseLocked refuses a date in the locked period.
func (b *bench) refuseLocked(date string) error {
	day, err := market.ParseDate(date)
	if lock := b.locks.Closed(); lock != nil && err == nil && day >= lock.From {
		return errLocked(lock.From)
	}
	return nil
}

// listing says how a sheet lists the stocks of a date.
func (b *bench) listing(date string, rows int) figure.Listing {
	day, _ := market.ParseDate(date) // a result's own
	l := figure.Listing{Names: map[string]string{}, Rows: rows, Synthetic: b.synthetic}
	for _, profile := range b.Profiles {
		if profile.Name != "" && (profile.AsOf <= day || l.Names[profile.Ticker] == "") {
			l.Names[profile.Ticker] = profile.Name
		}
	}
	return l
}

// focus finds a factor among those of a request. No name means the first.
func focus(factors []string, name string) (int, error) {
	if at := slices.Index(factors, name); at >= 0 || name == "" {
		return max(at, 0), nil
	}
	return 0, fmt.Errorf("--factor %q is not among the factors given", name)
}

// DayRequest names one date of one factor in a comparison.
type DayRequest struct {
	CompareRequest
	Factor string `json:"factor,omitempty" doc:"One of the factors; by default the first"`
	Date   string `json:"date,omitempty" doc:"YYYY-MM-DD; the last day up to it is shown, and by default the last of all"`
	All    bool   `json:"all,omitempty" doc:"List every stock in the sheet, and not only the ends of a long list"`
}

func (r DayRequest) rows() int {
	if r.All {
		return 0
	}
	return 40
}

// RankedDay is a date of a comparison, and the sheet that shows it.
type RankedDay struct {
	evaluate.Day
	Synthetic bool         `json:"synthetic"`
	Sheet     figure.Sheet `json:"-"`
}

// RankedDay gives one date's Rank IC and layers, as Compare finds them.
func (s *Service) RankedDay(ctx context.Context, r DayRequest) (RankedDay, error) {
	lens, err := s.lens(ctx, r.CompareRequest)
	if err != nil {
		return RankedDay{}, err
	}
	at, err := focus(r.Factors, r.Factor)
	if err := cmp.Or(err, lens.refuseLocked(r.Date)); err != nil {
		return RankedDay{}, err
	}
	day, err := lens.value.Day(at, r.Date)
	if err != nil {
		return RankedDay{}, err
	}
	return RankedDay{day, lens.synthetic, figure.RankedDaySheet(day, lens.options, len(r.Factors), lens.listing(day.Date, r.rows()))}, nil
}

func (s *Service) lens(ctx context.Context, r CompareRequest) (onBench[*evaluate.Lens], error) {
	return recall(ctx, s, s.warmth.lenses, r, "", func(b *bench) (*evaluate.Lens, error) { return evaluate.NewLens(b.candidates, b.Data, b.options) })
}

// TradedDayRequest names one day of a portfolio. With several factors, it is that of Backtests, unless it is Shared.
type TradedDayRequest struct {
	DayRequest
	Portfolio   int  `json:"portfolio,omitempty" doc:"From 1; by default the main one"`
	BeforeCosts bool `json:"before_costs,omitempty"`
	Shared      bool `json:"shared,omitempty" doc:"Trade the layers of a comparison, on the stocks that the factors share"`
}

// TradedDay is a day of a portfolio, and the sheet that shows it.
type TradedDay struct {
	Factor string `json:"factor"`
	backtest.Day
	Portfolios []string     `json:"portfolios"`
	Synthetic  bool         `json:"synthetic"`
	Sheet      figure.Sheet `json:"-"`
}

// TradedDay splits one day's return of a backtest among its stocks.
func (s *Service) TradedDay(ctx context.Context, r TradedDayRequest) (TradedDay, error) {
	at, err := focus(r.Factors, r.Factor)
	if err != nil {
		return TradedDay{}, err
	}
	if r.Shared && cmp.Or(r.Trading.Strategy, backtest.StrategyLayers) != backtest.StrategyLayers {
		return TradedDay{}, fmt.Errorf("a comparison trades only layers; leave out --shared or --strategy %s", r.Trading.Strategy)
	}
	replay, err := recall(ctx, s, s.warmth.replays, r.CompareRequest, fmt.Sprint(at, r.Shared), func(b *bench) (*backtest.Replay, error) {
		return s.replay(ctx, b, r, at)
	})
	if err != nil {
		return TradedDay{}, err
	}
	if err := replay.refuseLocked(r.Date); err != nil {
		return TradedDay{}, err
	}
	day, err := replay.value.Day(r.Portfolio, r.BeforeCosts, r.Date)
	if err != nil {
		return TradedDay{}, err
	}
	return TradedDay{r.Factors[at], day, replay.value.Portfolios(), replay.synthetic, figure.TradedDaySheet(r.Factors[at], day, replay.listing(day.Date, r.rows()))}, nil
}

func (s *Service) replay(ctx context.Context, b *bench, r TradedDayRequest, at int) (_ *backtest.Replay, err error) {
	if r.Shared {
		lens, err := s.lens(ctx, r.CompareRequest)
		if err != nil {
			return nil, err
		}
		desk := lens.value.Desk(at)
		return backtest.NewReplay(desk.Exchange, desk.Signal, desk.Options.Trading)
	}
	var span backtest.Span
	if len(b.candidates) > 1 {
		if span, err = b.commonSpan(ctx); err != nil {
			return nil, err
		}
	}
	desk, err := evaluate.Prepare(b.candidates[at], b.Data, b.options)
	if err != nil {
		return nil, err
	} else if len(b.candidates) > 1 {
		return backtest.NewReplayWithin(desk.Exchange, desk.Signal, desk.Options.Trading, span.First, span.Last)
	}
	return backtest.NewReplay(desk.Exchange, desk.Signal, desk.Options.Trading)
}
