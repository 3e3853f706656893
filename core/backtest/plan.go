package backtest

import (
	"slices"

	"tidings/core/market"
)

// plan is a strategy laid out over a signal: the portfolios that it trades, and when.
type plan struct {
	x *Exchange
	Signal
	terms
	// The funds are valued on the executions of the signal's rows start <= t < end; there are none if nothing can be traded.
	start, end int
	books      []book
	headline   int
	benchmark  book
	// nothing says why there are no rows.
	nothing error
}

// book is the instructions for one fund.
type book struct {
	name     string
	tranches int
	// keepsCash means that weights are shares of the account's whole value, not of what it can spend.
	keepsCash bool
	// short lets the fund sell short, and buy beyond its cash.
	short bool
	// trade places the orders that follow from row t of the signal.
	trade func(f *fund, t int)
}

func newPlan(x *Exchange, s Signal, t terms) *plan {
	p := &plan{x: x, Signal: s, terms: t}
	p.From, p.To = max(p.From, 0), min(p.To, x.rows()-p.Delay)
	switch p.Strategy {
	case StrategyTopK:
		p.planTopK()
	case StrategyLongShort:
		p.planLongShort()
	default:
		p.planLayers()
	}
	if shift := p.Delay + x.execution.Lag; x.limited(p.Options) { // on all cores, since a fund trades on one
		market.EachRow(p.start+shift, p.end+shift, func(_ *struct{}, day int) { x.limits.On(day) })
	}
	return p
}

// include notes that row t trades, and that its purchases are held for some days. Rows must come in order.
func (p *plan) include(t, hold int) {
	if p.end == 0 {
		p.start = t
	}
	p.end = min(max(p.To, t+hold+1), p.x.rows()-p.Delay)
}

// period returns the days for which topk and long-short hold their last purchases, made on row t.
func (p *plan) period(t int) int {
	if p.Dates == nil || t+1 < len(p.Dates) && p.Dates[t+1] {
		return 1
	}
	return p.Hold
}

func (p *plan) dates() []market.Date {
	if p.end == 0 {
		return nil
	}
	shift := p.Delay + p.x.execution.Lag
	return slices.Clone(p.x.prices.Dates[p.start+shift : p.end+shift])
}

// simulate trades one book from the first day to the last.
func (p *plan) simulate(b book, t terms, l *ledger) *fund {
	f := newFund(p.x, b, t)
	f.ledger, f.history = l, make([]float64, 0, p.end-p.start)
	for row := p.start; row < p.end && f.worth > 0 && (l == nil || l.err == nil); row++ {
		p.advance(f, row)
	}
	f.history = f.history[:p.end-p.start] // zeros after a ruin
	return f
}

// advance takes a fund through the day on which a row of the signal trades.
func (p *plan) advance(f *fund, row int) {
	f.open(row + p.Delay)
	if p.rebalances(row) {
		f.book.trade(f, row)
	}
	f.close()
	if f.ledger != nil {
		f.ledger.close(f)
	}
}

// equalWeights is the benchmark's book: on each row, the tranches that turns names buy every eligible stock that trades.
func (p *plan) equalWeights(tranches int, turns func(t int) []int) book {
	return book{name: "Equal-weight universe", tranches: tranches, trade: func(f *fund, t int) {
		due := turns(t)
		if due == nil {
			return
		}
		targets := f.scratch.targets[:0]
		for stock := range f.units {
			if p.x.execution.Tradable(f.today.row, stock) && (p.Eligible == nil || p.Eligible(t, stock)) {
				targets = append(targets, target{stock: stock})
			}
		}
		weight := 1 / float64(len(targets))
		for i := range targets {
			targets[i].weight = weight
		}
		for _, tranche := range due {
			f.rebalance(&f.accounts[tranche], targets)
		}
		f.scratch.targets = targets
	}}
}

// inParallel runs jobs on all cores, starting them in order.
func (p *plan) inParallel(jobs []func()) {
	done := p.Progress.Count("trading the portfolios", len(jobs))
	market.EachRow(0, len(jobs), func(_ *struct{}, i int) {
		jobs[i]()
		done(1)
	})
}
