package backtest

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"tidings/core/market"
)

// markEvery is the most days that must be traded again to reach any day of a Replay.
const markEvery = 32

// Replay shows single days of a backtest. It keeps each fund as it stood every few weeks, and is safe for concurrent use.
type Replay struct {
	plan  *plan
	mutex sync.Mutex
	marks map[fundKey][]trail
}

// fundKey names one way to trade one book. The book after the plan's last is the benchmark's.
type fundKey struct {
	book        int
	beforeCosts bool
}

// trail is a fund, and for each stock the signal's row that last added to its position.
type trail struct {
	*fund
	chosen []int32
}

// NewReplay prepares the days of Run.
func NewReplay(x *Exchange, s Signal, o Options) (*Replay, error) {
	p, err := tradablePlan(x, s, o)
	return &Replay{plan: p, marks: map[fundKey][]trail{}}, err
}

// NewReplayWithin prepares the days of RunWithin.
func NewReplayWithin(x *Exchange, s Signal, o Options, first, last market.Date) (*Replay, error) {
	p, _, err := planWithin(x, s, o, first, last)
	return &Replay{plan: p, marks: map[fundKey][]trail{}}, err
}

// Portfolios names those of the report, and then the equal-weight universe.
func (r *Replay) Portfolios() (names []string) {
	for _, b := range r.plan.books {
		names = append(names, b.name)
	}
	if r.plan.Strategy == StrategyLayers {
		names = append(names, spreadName)
	}
	return append(names, r.plan.benchmark.name)
}

// Day accounts for a portfolio's return on the last execution day up to a date, or on the last of all.
// Portfolios count from 1, and 0 is the main one.
func (r *Replay) Day(portfolio int, beforeCosts bool, date string) (Day, error) {
	p, names := r.plan, r.Portfolios()
	if portfolio < 0 || portfolio > len(names) {
		return Day{}, fmt.Errorf("--portfolio counts from 1 to %d: %s", len(names), strings.Join(names, ", "))
	} else if portfolio == 0 {
		portfolio = p.headline + 1
	}
	at, nearby, err := market.Latest(p.dates(), date)
	if err != nil {
		return Day{}, err
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	day := Day{Nearby: nearby, Decided: p.x.prices.Dates[p.start+at], Portfolio: portfolio, Name: names[portfolio-1], BeforeCosts: beforeCosts, Positions: []Position{}, Trades: []Trade{}, Blocked: []Blocked{}}
	for _, l := range r.legsOf(portfolio, beforeCosts) {
		eve := r.trailBefore(l.fundKey, at)
		if eve.worth == 0 {
			return Day{}, fmt.Errorf("%s had lost all its capital before %s; choose an earlier date", day.Name, day.Date)
		}
		day.add(p, eve, p.start+at, l.times, l.beforeCosts == beforeCosts)
	}
	day.finish()
	return day, nil
}

// leg is a fund whose daily return enters a portfolio's so many times.
type leg struct {
	fundKey
	times float64
}

func (r *Replay) legsOf(portfolio int, beforeCosts bool) []leg {
	books := len(r.plan.books)
	switch high, low := books-1, 0; {
	case portfolio <= books:
		return []leg{{fundKey{portfolio - 1, beforeCosts}, 1}}
	case portfolio == len(r.Portfolios()):
		return []leg{{fundKey{books, beforeCosts}, 1}}
	case beforeCosts:
		return []leg{{fundKey{high, true}, 1}, {fundKey{low, true}, -1}}
	default: // as in topMinusBottom
		return []leg{{fundKey{high, false}, 1}, {fundKey{low, false}, 1}, {fundKey{low, true}, -2}}
	}
}

// trailBefore returns a fund of the caller's own, as it stood before one of the plan's days, counted from 0.
func (r *Replay) trailBefore(v fundKey, day int) trail {
	p, marks := r.plan, r.marks[v]
	if marks == nil {
		marks = []trail{{r.newFund(v), make([]int32, len(p.x.prices.Tickers))}}
	}
	nearest := min(day/markEvery, len(marks)-1)
	t, units := marks[nearest].clone(), make([]float64, len(p.x.prices.Tickers))
	for done := nearest * markEvery; done < day && t.worth > 0; done++ {
		if t.advance(p, p.start+done, units); done+1 == len(marks)*markEvery {
			marks = append(marks, t.clone())
		}
	}
	r.marks[v] = marks
	return t
}

func (r *Replay) newFund(v fundKey) *fund {
	switch p := r.plan; {
	case v.book == len(p.books):
		return newFund(p.x, p.benchmark, p.frictionless())
	case v.beforeCosts:
		return newFund(p.x, p.books[v.book], terms{p.Options, 0})
	default:
		return newFund(p.x, p.books[v.book], p.terms)
	}
}

// advance trades a row, with a buffer as long as the stocks.
func (t trail) advance(p *plan, row int, before []float64) {
	copy(before, t.units)
	p.advance(t.fund, row)
	for stock, units := range t.units {
		if (units-before[stock])*units > 0 && t.holds(stock) {
			t.chosen[stock] = int32(row)
		}
	}
}

// clone shares only the scratch memory.
func (t trail) clone() trail {
	f := *t.fund
	f.units, f.accounts, f.history = slices.Clone(f.units), slices.Clone(f.accounts), nil
	for i := range f.accounts {
		f.accounts[i].holdings = slices.Clone(f.accounts[i].holdings)
	}
	return trail{&f, slices.Clone(t.chosen)}
}
