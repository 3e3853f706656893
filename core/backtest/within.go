package backtest

import (
	"fmt"
	"slices"

	"tidings/core/market"
)

// Span is the days on which a strategy's portfolios are valued.
type Span struct {
	First, Last market.Date
	// Lag is the trading days from a signal to its trades.
	Lag int
}

// SpanOf finds the span without trading.
func SpanOf(x *Exchange, s Signal, o Options) (Span, error) {
	p, err := tradablePlan(x, s, o)
	if err != nil {
		return Span{}, err
	}
	dates := p.dates()
	return Span{dates[0], dates[len(dates)-1], p.Delay + x.execution.Lag}, nil
}

// RunWithin is Run, without the sensitivities, on exactly the days from first to last, which must lie within
// the Span. The portfolios start afresh on the first, and hold cash if the signal gives nothing to buy then.
func RunWithin(x *Exchange, s Signal, o Options, index market.Series, first, last market.Date) (Report, error) {
	p, bought, err := planWithin(x, s, o, first, last)
	if err != nil {
		return Report{}, err
	}
	r, err := p.report(index, nil)
	if bought > first {
		r.Warnings = append(r.Warnings, fmt.Sprintf("Nothing could be bought before %s, so the money waited in cash from %s.", bought, first))
	}
	return r, err
}

func planWithin(x *Exchange, s Signal, o Options, first, last market.Date) (p *plan, bought market.Date, err error) {
	rowOf := func(executed market.Date) int {
		row, _ := slices.BinarySearch(x.prices.Dates, executed)
		return row - o.Delay - x.execution.Lag
	}
	s.From, s.To = rowOf(first), min(s.To, rowOf(last)+1)
	if p, err = tradablePlan(x, s, o); err != nil {
		return nil, 0, fmt.Errorf("from %s to %s, %w", first, last, err)
	}
	bought = p.dates()[0]
	p.From, p.start, p.end = p.start, rowOf(first), rowOf(last)+1
	return p, bought, nil
}
