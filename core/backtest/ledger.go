package backtest

import (
	"math"

	"tidings/core/market"
)

// Ledger streams every trade, blocked order and daily holding, after costs: portfolio by portfolio, and within
// each day by day, a day's orders before its holdings. Top minus bottom, a difference of two layers, has none.
func Ledger(x *Exchange, s Signal, o Options, visit LedgerVisitor) error {
	p, err := tradablePlan(x, s, o)
	if err != nil {
		return err
	}
	for _, b := range p.books {
		l := newLedger(x, visit, market.Always)
		if p.simulate(b, p.terms, l); l.err != nil {
			return l.err
		}
	}
	return nil
}

// ledger watches one fund, and turns its units of adjusted prices into shares at quoted ones.
type ledger struct {
	visit LedgerVisitor
	// since is the first day whose holdings are visited.
	since market.Date
	err   error
	// idle counts the holdings that did not trade, and invested sums the share held in stocks, over all days.
	idle     obstacles
	invested float64
	bases    []basis
}

// basis is a stock's quoted price over its adjusted one when it last traded, looking at the rows before next.
type basis struct {
	ratio float64
	next  int
}

func newLedger(x *Exchange, visit LedgerVisitor, since market.Date) *ledger {
	return &ledger{visit: visit, since: since, bases: make([]basis, len(x.prices.Tickers))}
}

// shares returns the shares that an amount is worth and their quoted price, or zeros for a stock that has never traded.
func (l *ledger) shares(f *fund, stock int, amount float64) (shares, price float64) {
	x, today, b := f.x, f.today.row, &l.bases[stock]
	if x.execution.Tradable(today, stock) {
		price = x.quote(today, stock)
		return amount / price, price
	}
	for row := today - 1; row >= b.next; row-- {
		if x.execution.Tradable(row, stock) {
			b.ratio = x.quote(row, stock) / x.execution.Price.Get(row, stock)
			break
		}
	}
	if b.next = today; b.ratio == 0 {
		return 0, 0
	}
	price = b.ratio * f.today.price[stock]
	return amount / price, price
}

func (l *ledger) order(f *fund, a *account, stock int, amount float64) Order {
	o := Order{Date: f.x.date(f.today.row), Portfolio: f.book.name, Tranche: a.number, Ticker: f.x.prices.Tickers[stock], Side: "buy", Amount: math.Abs(amount)}
	if math.Signbit(amount) {
		o.Side = "sell"
	}
	o.Shares, o.Price = l.shares(f, stock, o.Amount)
	return o
}

func (l *ledger) trade(f *fund, a *account, stock int, amount float64) {
	if l.visit.Trade == nil || l.err != nil {
		return
	}
	rates := f.today.buyCost
	if amount < 0 {
		rates = f.today.sellCost
	}
	l.err = l.visit.Trade(Trade{l.order(f, a, stock, amount), rates.times(math.Abs(amount))})
}

func (l *ledger) block(f *fund, a *account, stock int, amount float64, reason obstacle) {
	if l.visit.Blocked != nil && l.err == nil {
		l.err = l.visit.Blocked(Blocked{l.order(f, a, stock, amount), reason.String()})
	}
}

// close takes stock of the fund at the end of a day.
func (l *ledger) close(f *fund) {
	if f.worth == 0 {
		return
	}
	row, held := f.today.row, 0.0
	blank := Holding{Date: f.x.date(row), Portfolio: f.book.name, Cash: f.cash()}
	listing := l.visit.Holding != nil && blank.Date >= l.since
	for stock, units := range f.units {
		amount, status := units*f.today.price[stock], ""
		if !f.holds(stock) {
			continue
		}
		held += math.Abs(amount)
		if !f.x.execution.Tradable(row, stock) {
			reason := f.x.absence(row, stock)
			l.idle[reason]++
			status = reason.String()
		}
		if listing && l.err == nil {
			h := blank
			h.Ticker, h.Amount, h.Weight, h.Status = f.x.prices.Tickers[stock], amount, amount/f.worth, status
			h.Shares, h.Price = l.shares(f, stock, amount)
			l.err = l.visit.Holding(h)
		}
	}
	if listing && held == 0 && l.err == nil {
		l.err = l.visit.Holding(blank)
	}
	l.invested += held / f.worth
}

// holds reports whether the fund's position in a stock is more than what rounding leaves of a closed one.
func (f *fund) holds(stock int) bool {
	return f.units[stock] != 0 && math.Abs(f.units[stock]*f.today.price[stock]) > f.today.dust/10
}
