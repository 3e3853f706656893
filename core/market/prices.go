package market

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync/atomic"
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
func ExecutionFields() []Field {
	return []Field{Open, Close, PreClose, AdjClose, AdjFactor, Link, Volume}
}

// Traded reports whether a stock traded on a day. An absent volume is not a suspension.
func (p *Prices) Traded(t, stock int) bool {
	return !math.IsNaN(p.Fields[Close].Get(t, stock)) && p.Fields[Volume].Get(t, stock) != 0
}

// Before returns the prices up to the day before date, sharing their memory.
func (p Prices) Before(date Date) *Prices {
	p.Dates = Panel{Dates: p.Dates}.Before(date).Dates
	for f, panel := range p.Fields {
		p.Fields[f] = panel.Before(date)
	}
	return &p
}

// adjust writes, for the stocks from <= stock < to, closes whose ratios are total
// returns. A stock keeps its last price on days without one, and is missing before its first.
func (p *Prices) adjust(adjusted []float64, traded []bool, from, to int) (doubtful int) {
	type chain struct {
		cell         int     // the last one with a price
		last         Closing // of that cell
		quote, scale float64 // that day's adjusted close is quote * scale
	}
	chains, closes, width := make([]chain, to-from), p.Fields[Close].Values, len(p.Tickers)
	var day Closing
	for t := range p.Dates {
		for i := range chains {
			c, cell := &chains[i], t*width+from+i
			if !math.IsNaN(closes[cell]) {
				if p.readClosing(&day, cell); c.scale == 0 {
					_, c.quote, _ = day.Comparable(&day)
					c.scale = 1
				} else {
					before, now, basis := c.last.Comparable(&day)
					if basis == PreClose && cell > c.cell+width && before != c.last.Close {
						doubtful++
					}
					if before != c.quote { // so that equal prices stay equal
						c.scale *= c.quote / before
					}
					c.quote = now
				}
				c.cell, c.last, traded[cell] = cell, day, p.Fields[Volume].at(cell) != 0
			}
			if adjusted[cell] = c.quote * c.scale; c.scale == 0 {
				adjusted[cell] = math.NaN()
			}
		}
	}
	return doubtful
}

// Closing is what one day says about a stock's return. What it lacks is NaN.
type Closing struct{ Close, PreClose, AdjClose, AdjFactor, Link float64 }

// Comparable returns the closes of a day and of the stock's next one on one basis, taking the best that
// there is: a link, adjusted closes, adjustment factors, the exchange's previous close, or the closes as they are.
func (c *Closing) Comparable(next *Closing) (before, now float64, basis Field) {
	switch {
	case next.Link > 0:
		return next.Link, next.Close, Link
	case c.AdjClose > 0 && next.AdjClose > 0:
		return c.AdjClose, next.AdjClose, AdjClose
	case c.AdjFactor > 0 && next.AdjFactor > 0:
		return c.Close * c.AdjFactor, next.Close * next.AdjFactor, AdjFactor
	case next.PreClose > 0:
		return next.PreClose, next.Close, PreClose
	}
	return c.Close, next.Close, Close
}

func (p *Prices) readClosing(c *Closing, cell int) {
	f := &p.Fields
	c.Close, c.PreClose, c.AdjClose, c.AdjFactor, c.Link = f[Close].Values[cell], f[PreClose].at(cell), f[AdjClose].at(cell), f[AdjFactor].at(cell), f[Link].at(cell)
}

// Dropped counts the moves that an import took for no return, and for which nothing stands in.
func (p *Prices) Dropped() (count int) {
	for cell, link := range p.Fields[Link].Values {
		if link == p.Fields[Close].Values[cell] {
			count++
		}
	}
	return count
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
	// traded is by day, and tradable by row.
	traded, tradable []bool
}

// Tradable reports whether the factor of row t could be traded in a stock.
func (e *Execution) Tradable(t, stock int) bool { return e.tradable[t*len(e.Price.Tickers)+stock] }

// Traded says of each stock whether it traded on day t itself.
func (e *Execution) Traded(t int) []bool {
	return e.traded[t*len(e.Price.Tickers):][:len(e.Price.Tickers)]
}

// Execute returns the execution prices under a trade timing.
func (p *Prices) Execute(trade Trade) (Execution, error) {
	switch {
	case trade != NextClose && trade != NextOpen && trade != SameClose:
		return Execution{}, fmt.Errorf("unknown trade timing %q; use next-close, next-open or same-close", trade)
	case trade == NextOpen && p.Fields[Open].Values == nil:
		return Execution{}, errors.New("trading at the next open needs an open column in the prices; import one, or trade at next-close")
	}
	// A spare day at the end lets the execution prices be the adjusted closes, a lag later.
	width, cells := len(p.Tickers), len(p.Dates)*len(p.Tickers)
	adjusted, traded := newCells(cells+width), make([]bool, cells+width)
	Blank(adjusted[cells:])
	parts := runtime.GOMAXPROCS(0)
	var doubtful atomic.Int64
	EachRow(0, parts, func(_ *struct{}, part int) {
		doubtful.Add(int64(p.adjust(adjusted, traded, part*width/parts, (part+1)*width/parts)))
	})
	shift := trade.Lag() * width
	e := Execution{Price: Panel{p.Dates, p.Tickers, adjusted[shift : shift+cells]}, Lag: trade.Lag(), Doubtful: int(doubtful.Load()), traded: traded, tradable: traded[shift:]}
	if trade == NextOpen {
		traded = slices.Clone(traded)
		e.tradable = traded[shift:]
		for cell := cells - 1; cell >= width; cell-- { // backwards, while the day before still holds its close
			open := p.Fields[Open].at(cell)
			if traded[cell] = traded[cell] && open > 0; traded[cell] {
				adjusted[cell] *= open / p.Fields[Close].at(cell)
			} else {
				adjusted[cell] = adjusted[cell-width]
			}
		}
	}
	return e, nil
}

// Returns writes each stock's return from the execution of row t to that of row exit.
// It is missing where the stock could not be bought or the exit lies past the data.
func (e *Execution) Returns(returns []float64, t, exit int) {
	from, to := e.Price.Row(t), e.Price.Row(min(exit, len(e.Price.Dates)-1))
	for stock, tradable := range e.tradable[t*len(from):][:len(from)] {
		if returns[stock] = to[stock]/from[stock] - 1; !tradable || exit >= len(e.Price.Dates) {
			returns[stock] = math.NaN()
		}
	}
}

// Forward returns, in row T, the Returns over horizon trading days. They are
// known at the close of row T + horizon + Lag.
func (e Execution) Forward(horizon int) Panel {
	forward := ZeroPanel(e.Price.Dates, e.Price.Tickers)
	EachRow(0, len(forward.Dates), func(_ *struct{}, t int) { e.Returns(forward.Row(t), t, t+horizon) })
	return forward
}
