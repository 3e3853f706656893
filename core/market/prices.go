package market

import (
	"errors"
	"fmt"
	"math"
)

// Prices holds the daily fields of every stock on shared axes. A field that
// was never supplied, or not loaded, is the zero Panel.
type Prices struct {
	Market  Market
	Dates   []Date
	Tickers []string
	Fields  [FieldCount]Panel
	// OffCalendar counts the dates whose prices were dropped because the calendar has them closed.
	OffCalendar int
}

// ExecutionFields lists the fields that Execute reads.
func ExecutionFields() []Field { return []Field{Open, Close, PreClose, AdjClose, AdjFactor, Volume} }

// Traded reports whether a stock traded on a day. An absent volume is not a suspension.
func (p *Prices) Traded(t, stock int) bool {
	return !math.IsNaN(p.Fields[Close].Get(t, stock)) && p.Fields[Volume].Get(t, stock) != 0
}

// adjusted returns closes whose ratios are total returns. A stock keeps its
// last price on days without one, and is missing before its first.
func (p *Prices) adjusted() (adjusted Panel, doubtful int) {
	adjusted = NewPanel(p.Dates, p.Tickers)
	type chain struct {
		row          int     // the last day with a price
		quote, scale float64 // that day's adjusted close is quote * scale
	}
	chains := make([]chain, len(p.Tickers))
	for t := range p.Dates {
		row := adjusted.Row(t)
		for stock := range row {
			c := &chains[stock]
			if !math.IsNaN(p.Fields[Close].Get(t, stock)) {
				if c.scale == 0 {
					_, c.quote, _ = p.comparable(t, t, stock)
					c.scale = 1
				} else {
					before, now, basis := p.comparable(c.row, t, stock)
					if basis == PreClose && t > c.row+1 && before != p.Fields[Close].Get(c.row, stock) {
						doubtful++
					}
					c.scale *= c.quote / before // exactly 1 on an ordinary day, so equal prices stay equal
					c.quote = now
				}
				c.row = t
			}
			if c.scale != 0 {
				row[stock] = c.quote * c.scale
			}
		}
	}
	return adjusted, doubtful
}

// comparable returns a stock's closes on two days on one basis, taking the
// best that both days have: adjusted closes, adjustment factors, the
// exchange's previous close, or the closes as they are.
func (p *Prices) comparable(from, to, stock int) (before, now float64, basis Field) {
	get := func(f Field, t int) float64 { return p.Fields[f].Get(t, stock) }
	if before, now = get(AdjClose, from), get(AdjClose, to); before > 0 && now > 0 {
		return before, now, AdjClose
	}
	before, now = get(Close, from), get(Close, to)
	if a, b := get(AdjFactor, from), get(AdjFactor, to); a > 0 && b > 0 {
		return before * a, now * b, AdjFactor
	}
	if previous := get(PreClose, to); previous > 0 {
		return previous, now, PreClose
	}
	return before, now, Close
}

// Trade is when the factor dated T is traded.
type Trade string

// The trade timings.
const (
	NextClose Trade = "next-close"
	NextOpen  Trade = "next-open"
	SameClose Trade = "same-close"
)

// Lag returns the trading days from a factor's date to its execution.
func (t Trade) Lag() int {
	if t == SameClose {
		return 0
	}
	return 1
}

// Execution gives, in row T, the terms on which the factor dated T trades.
type Execution struct {
	// Price is adjusted, and is the last price for a stock that is not trading.
	// It is missing where the execution day lies beyond the data.
	Price Panel
	Lag   int
	// Doubtful counts the gaps in a stock's prices after which the previous close
	// is not the last one stored. Each is taken for a dividend or split during a
	// suspension, but would hide a return if rows are missing.
	Doubtful int
	tradable []bool
}

// Tradable reports whether the factor of row t could be traded in a stock.
func (e Execution) Tradable(t, stock int) bool { return e.tradable[t*len(e.Price.Tickers)+stock] }

// Execute returns the execution prices under a trade timing.
func (p *Prices) Execute(trade Trade) (Execution, error) {
	switch {
	case trade != NextClose && trade != NextOpen && trade != SameClose:
		return Execution{}, fmt.Errorf("unknown trade timing %q; use next-close, next-open or same-close", trade)
	case trade == NextOpen && p.Fields[Open].Values == nil:
		return Execution{}, errors.New("trading at the next open needs an open column in the prices; import one, or trade at next-close")
	}
	adjusted, doubtful := p.adjusted()
	e := Execution{Price: NewPanel(p.Dates, p.Tickers), Lag: trade.Lag(), Doubtful: doubtful, tradable: make([]bool, len(adjusted.Values))}
	for day := e.Lag; day < len(p.Dates); day++ {
		t := day - e.Lag
		row := e.Price.Row(t)
		copy(row, adjusted.Row(day))
		for stock := range row {
			tradable := p.Traded(day, stock)
			if trade == NextOpen {
				open := p.Fields[Open].Get(day, stock)
				if tradable = tradable && open > 0; tradable {
					row[stock] *= open / p.Fields[Close].Get(day, stock)
				} else {
					row[stock] = adjusted.Get(t, stock)
				}
			}
			e.tradable[t*len(row)+stock] = tradable
		}
	}
	return e, nil
}

// Forward returns, in row T, the return from T's execution to the execution
// horizon trading days later. It is missing where the stock could not be
// bought or the horizon runs past the data; it is known at the close of row
// T + horizon + Lag.
func (e Execution) Forward(horizon int) Panel {
	forward := NewPanel(e.Price.Dates, e.Price.Tickers)
	for t := 0; t+horizon < len(forward.Dates); t++ {
		row, from, to := forward.Row(t), e.Price.Row(t), e.Price.Row(t+horizon)
		for stock := range row {
			if e.Tradable(t, stock) {
				row[stock] = to[stock]/from[stock] - 1
			}
		}
	}
	return forward
}
