package backtest

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"tidings/core/econ"
	"tidings/core/market"
)

// Issued is the orders of TopK-Dropout that a list gave for a date, the best purchase first.
type Issued struct {
	Date      market.Date
	Sell, Buy []string
}

// reasonNoRoom is why a purchase lapses when the sale that it waited for is blocked.
const reasonNoRoom = "no room"

// following lays out a portfolio that places the issued orders, which must be in order of date, on the rows before end.
// It starts with the first purchases.
func following(x *Exchange, o Options, issued []Issued, end int) *plan {
	p := &plan{x: x, terms: terms{o, 1}, start: end, end: end}
	byRow := map[int]Issued{}
	for _, orders := range issued {
		if row := market.Find(x.prices.Dates, orders.Date); row >= 0 && row < end && len(orders.Sell)+len(orders.Buy) > 0 {
			byRow[row], p.start = orders, min(p.start, row)
		}
	}
	p.From, p.To = p.start, p.end
	p.books = []book{{name: "As issued", tranches: 1, trade: func(f *fund, t int) {
		if orders, given := byRow[t]; given {
			f.turn(&f.accounts[0], func(float64) { f.follow(&f.accounts[0], orders) })
		}
	}}}
	return p
}

func (f *fund) follow(a *account, orders Issued) {
	// Corrected prices may have filled an order that was taken for blocked when this one was issued.
	buys := slices.DeleteFunc(f.x.stocks(orders.Buy), func(stock int32) bool {
		return slices.ContainsFunc(a.holdings, func(h holding) bool { return h.stock == int(stock) })
	})
	for _, stock := range f.execute(a, swap{f.x.stocks(orders.Sell), buys}) {
		if visit := f.ledger.visit.Blocked; visit != nil {
			f.ledger.err = visit(Blocked{f.ledger.order(f, a, int(stock), 0), reasonNoRoom})
		}
	}
}

func (x *Exchange) stocks(tickers []string) (stocks []int32) {
	for _, stock := range market.Places(x.prices.Tickers, tickers) {
		if stock >= 0 {
			stocks = append(stocks, int32(stock))
		}
	}
	return stocks
}

// Tracking sets a portfolio that followed issued orders beside the backtest, which starts from cash on the same day.
type Tracking struct {
	Dates   []market.Date `json:"dates" doc:"The execution days; none before the first orders have executed"`
	Issued  Curve         `json:"issued" doc:"After costs"`
	Blocked []Blocked     `json:"blocked"`
	// The rest needs the factor.
	Backtest      *Curve     `json:"backtest,omitempty" doc:"After costs, on the factor as it is now"`
	Benchmark     *Benchmark `json:"benchmark,omitempty"`
	Overlap       []float64  `json:"overlap,omitempty" doc:"By day, the holdings that both have as a share of the larger portfolio's"`
	MeanOverlap   *float64   `json:"mean_overlap"`
	TrackingError *float64   `json:"tracking_error" doc:"The annualised deviation of the daily differences in return"`
}

// Track trades issued orders and, given a signal that trades in those days, backtests it. index is as for Run.
func Track(x *Exchange, s *Signal, o Options, issued []Issued, index market.Series) (Tracking, error) {
	o, err := x.admit(o)
	if err != nil {
		return Tracking{}, err
	}
	own, r := following(x, o, issued, x.rows()), Tracking{Dates: []market.Date{}, Blocked: []Blocked{}}
	if own.start == own.end {
		return r, nil
	}
	r.Dates = own.dates()
	followed, held := own.watch(func(b Blocked) error {
		r.Blocked = append(r.Blocked, b)
		return nil
	})
	r.Issued = followed.curve(r.Dates, nil)
	if s == nil {
		return r, nil
	}
	signal := *s
	signal.From = own.start
	p := newPlan(x, signal, own.terms)
	if p.end == 0 {
		return r, nil
	}
	p.From, p.start, p.end = p.start, own.start, own.end
	benchmark, err := p.yardstick(index)
	if err != nil {
		return r, err
	}
	tested, tests := p.watch(nil)
	levels := benchmark.on(r.Dates)
	r.Issued, r.Backtest, r.Benchmark = followed.curve(r.Dates, levels), new(tested.curve(r.Dates, levels)), new(benchmark.summary(r.Dates))
	for _, date := range r.Dates {
		r.Overlap = append(r.Overlap, overlap(held[date], tests[date]))
	}
	differences := dailyReturns(fromCapital(r.Issued.Value))
	floats.Sub(differences, dailyReturns(fromCapital(r.Backtest.Value)))
	if r.MeanOverlap = econ.Number(stat.Mean(r.Overlap, nil)); len(differences) > 1 {
		r.TrackingError = econ.Number(stat.StdDev(differences, nil) * math.Sqrt(TradingDaysPerYear))
	}
	return r, nil
}

// watch trades a plan's only book, and notes what it holds each day.
func (p *plan) watch(blocked func(Blocked) error) (*fund, map[market.Date][]string) {
	held := map[market.Date][]string{}
	visit := LedgerVisitor{Blocked: blocked, Holding: func(h Holding) error {
		held[h.Date] = append(held[h.Date], h.Ticker)
		return nil
	}}
	return p.simulate(p.books[0], p.terms, newLedger(p.x, visit, market.Always)), held
}

// overlap takes two sorted lists, of which neither is empty: a portfolio in cash holds the ticker "".
func overlap(a, b []string) float64 {
	shared := 0
	for _, ticker := range a {
		if market.Find(b, ticker) >= 0 {
			shared++
		}
	}
	return float64(shared) / float64(max(len(a), len(b), 1))
}
