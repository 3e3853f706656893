package service

import (
	"context"
	"math"
	"slices"
	"strings"

	"tidings/core/evaluate"
	"tidings/core/market"
	"tidings/core/table"
)

// testedFactor is a factor as evaluate sees it by default, on the axes of the prices up to any locked period.
type testedFactor struct {
	market       market.Market
	treated, raw market.Panel
	*market.Execution
}

func (s *Service) testedFactor(ctx context.Context, name string) (f testedFactor, err error) {
	b, err := s.bench(ctx, []string{name}, evaluate.Options{})
	if err != nil {
		return f, err
	}
	if f.treated, f.Execution, err = evaluate.Tested(b.candidates[0], b.Data, b.options); err != nil {
		return f, err
	}
	f.market = b.Prices.Market
	f.raw, _, err = evaluate.Tested(b.candidates[0], b.Data, evaluate.Options{Raw: true})
	return f, err
}

// alphalensGrid dates each value on the day that it trades, beside that day's adjusted price, since alphalens starts a return on a value's own date.
// A stock that cannot be traded then has a price and no value.
func (s *Service) alphalensGrid(ctx context.Context, name string) (grid, error) {
	f, err := s.testedFactor(ctx, name)
	return grid{slices.Concat(columns(table.Text, "date", "asset"), columns(table.Number, "factor", "raw", "price")), func(yield func([]any) bool) {
		first, _ := f.raw.Span(1)
		for t := first; t+f.Lag < len(f.raw.Dates); t++ {
			date := f.raw.Dates[t+f.Lag].String()
			for stock, ticker := range f.raw.Tickers {
				row := []any{date, ticker, nil, nil, f.Price.Get(t, stock)}
				if f.Tradable(t, stock) {
					row[2], row[3] = f.treated.Get(t, stock), f.raw.Get(t, stock)
				}
				if !math.IsNaN(f.Price.Get(t, stock)) && !yield(row) {
					return
				}
			}
		}
	}}, err
}

// qlibGrid dates each value on the trading day before it trades, since qlib's strategies act on the previous day's signal.
func (s *Service) qlibGrid(ctx context.Context, name string) (grid, error) {
	f, err := s.testedFactor(ctx, name)
	return grid{slices.Concat(columns(table.Text, "datetime", "instrument"), columns(table.Number, "score", "raw")), func(yield func([]any) bool) {
		for t := 1 - f.Lag; t < len(f.raw.Dates); t++ {
			date := f.raw.Dates[t+f.Lag-1].String()
			for stock, ticker := range f.raw.Tickers {
				if raw := f.raw.Get(t, stock); !math.IsNaN(raw) && !yield([]any{date, qlibInstrument(f.market, ticker), f.treated.Get(t, stock), raw}) {
					return
				}
			}
		}
	}}, err
}

// qlibInstrument spells 600519.SH as SH600519.
func qlibInstrument(m market.Market, ticker string) string {
	if code, exchange, found := strings.Cut(ticker, "."); found && m == market.China {
		return exchange + code
	}
	return ticker
}
