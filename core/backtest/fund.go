package backtest

import (
	"math"

	"tidings/core/econ"
	"tidings/core/market"
)

// fund is one portfolio: its capital is divided equally among accounts that trade apart.
// Positions are units of the adjusted price, so splits and dividends need no entries.
type fund struct {
	x *Exchange
	terms
	book     book
	accounts []account
	units    []float64 // by stock, summed over the accounts
	ledger   *ledger   // nil if no one is watching
	today    session
	scratch  scratch

	worth     float64 // at the last valuation
	history   []float64
	paid      Costs
	trades    int
	blocked   obstacles
	estimated bool // some limit was approximate
	// Sums over the rebalancings after each account's first: the shares replaced of the account and of the fund.
	replaced, churned float64
	rebalancings      int
}

type account struct {
	number   int
	cash     float64
	holdings []holding
	started  bool
}

type holding struct {
	stock int
	units float64 // negative if short
}

// session is a fund's day of trading.
type session struct {
	row                int
	price              []float64
	limits             *market.LimitDay // nil if none apply
	buyCost, sellCost  Costs            // of trading 1
	outlay, proceeds   float64          // of buying and of selling 1, after costs
	bought, sold, dust float64          // dust is a sum too small to be anything but rounding
}

// scratch is memory that is reused between days.
type scratch struct {
	targets                 []target
	picks, sales, purchases []int32
	places                  []int32   // by stock: 1 + its place among the targets, or 0
	used                    []float64 // by stock: the amount traded today, under a volume cap
}

func newFund(x *Exchange, b book, t terms) *fund {
	stocks := len(x.prices.Tickers)
	f := &fund{x: x, terms: t, book: b, units: make([]float64, stocks), worth: t.Capital}
	f.scratch.places, f.scratch.sales, f.scratch.purchases = make([]int32, stocks), make([]int32, stocks), make([]int32, stocks)
	if t.VolumeShare > 0 {
		f.scratch.used = make([]float64, stocks)
	}
	for i := range b.tranches {
		f.accounts = append(f.accounts, account{number: i + 1, cash: t.Capital / float64(b.tranches)})
	}
	return f
}

// open values the fund at the execution prices of a row.
func (f *fund) open(row int) {
	buy, sell := f.rates(f.x.rules, f.x.date(row))
	f.today = session{row: row, price: f.x.execution.Price.Row(row), buyCost: buy, sellCost: sell, outlay: 1 + buy.Total(), proceeds: 1 - sell.Total()}
	if f.x.limited(f.Options) {
		f.today.limits = f.x.limits.On(row + f.x.execution.Lag)
	}
	f.worth = f.value()
	f.today.dust = 1e-11 * f.worth
	clear(f.scratch.used)
}

// close deducts the day's costs; the trades themselves were at the prices of the valuation. Short sales can lose everything, but no more.
func (f *fund) close() {
	costs := f.today.buyCost.times(f.today.bought).plus(f.today.sellCost.times(f.today.sold))
	f.paid, f.worth = f.paid.plus(costs), max(f.worth-costs.Total(), 0)
	f.history = append(f.history, f.worth/f.Capital)
}

func (f *fund) value() float64 {
	if len(f.accounts) == 1 {
		return f.accounts[0].value(f.today.price)
	}
	value := f.cash()
	for stock, price := range f.today.price {
		if !math.IsNaN(price) {
			value += f.units[stock] * price
		}
	}
	return value
}

func (f *fund) cash() (cash float64) {
	for i := range f.accounts {
		cash += f.accounts[i].cash
	}
	return cash
}

func (a *account) value(price []float64) float64 {
	value := a.cash
	for _, h := range a.holdings {
		value += h.units * price[h.stock]
	}
	return value
}

// turn lets an account place its orders of the day, given its value. An account
// has one turn a day and one order for each stock, so no share is sold on the day it was bought.
func (f *fund) turn(a *account, place func(value float64)) {
	value, before := a.value(f.today.price), f.today.bought+f.today.sold
	if value <= 0 {
		return
	}
	place(value)
	if math.Abs(a.cash) < f.today.dust {
		a.cash = 0
	}
	if oneSide := (f.today.bought + f.today.sold - before) / 2; a.started {
		f.replaced, f.churned, f.rebalancings = f.replaced+oneSide/value, f.churned+oneSide/f.worth, f.rebalancings+1
	}
	a.started = true
}

func (f *fund) curve(dates []market.Date, benchmark []float64) Curve {
	c := Curve{Value: f.history, Performance: Measure(dates, f.history, benchmark)}
	c.Performance.Turnover = econ.Number(f.replaced / float64(f.rebalancings))
	if days := len(dates) - 1; days >= quarter {
		c.Performance.AnnualTurnover = econ.Number(f.churned * TradingDaysPerYear / float64(days))
	}
	return c
}

// approximate reports whether the fund's price limits rest on estimates.
func (f *fund) approximate() bool {
	return f.x.limited(f.Options) && (f.estimated || f.x.limits.Approximate())
}
