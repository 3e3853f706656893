package backtest

import (
	"cmp"
	"math"
	"slices"

	"tidings/core/econ"
	"tidings/core/market"
	"tidings/core/tally"
)

// Headline trades only a strategy's main portfolio, after costs and without a benchmark.
func Headline(x *Exchange, s Signal, o Options) ([]market.Date, Curve, error) {
	p, err := tradablePlan(x, s, o)
	if err != nil {
		return nil, Curve{}, err
	}
	dates := p.dates()
	return dates, p.simulate(p.books[p.headline], p.terms, nil).curve(dates, nil), nil
}

func tradablePlan(x *Exchange, s Signal, o Options) (*plan, error) {
	o, err := x.admit(o)
	if err != nil {
		return nil, err
	}
	p := newPlan(x, s, terms{o, 1})
	if p.end == 0 {
		return nil, p.nothing
	}
	return p, nil
}

// Run makes the whole report. index holds the levels of o.Benchmark at the time of day
// of the trades (opens for next-open); it is empty when the benchmark is the universe.
func Run(x *Exchange, s Signal, o Options, index market.Series) (Report, error) {
	p, err := tradablePlan(x, s, o)
	if err != nil {
		return Report{}, err
	}
	return p.report(index, &s)
}

// report trades a plan. Given the signal, it adds the sensitivities.
func (p *plan) report(index market.Series, s *Signal) (Report, error) {
	r := Report{Options: p.Options, Dates: p.dates(), Headline: p.headline, Holdings: []Holding{}}
	benchmark, err := p.yardstick(index)
	if err != nil {
		return Report{}, err
	}
	r.Benchmark = benchmark.summary(r.Dates)

	var trades latest[Trade]
	var blocked latest[Blocked]
	net, gross := make([]*fund, len(p.books)), make([]*fund, len(p.books))
	var jobs []func()
	for i, b := range p.books {
		var visit LedgerVisitor
		if i == p.headline {
			visit = LedgerVisitor{Trade: trades.add, Blocked: blocked.add, Holding: r.addHolding}
		}
		jobs = append(jobs,
			func() { net[i] = p.simulate(b, p.terms, newLedger(p.x, visit, r.Dates[len(r.Dates)-1])) },
			func() { gross[i] = p.simulate(b, terms{p.Options, 0}, nil) })
	}
	var reruns []func()
	if s != nil {
		r.Sensitivities, reruns = p.sensitivities(*s, benchmark)
	}
	p.inParallel(append(jobs, reruns...))

	levels := benchmark.on(r.Dates)
	for i, f := range net {
		r.Portfolios = append(r.Portfolios, portfolio(f, gross[i], r.Dates, levels))
		r.Approximate = r.Approximate || f.approximate()
	}
	if p.Strategy == StrategyLayers {
		r.Portfolios = append(r.Portfolios, topMinusBottom(r.Portfolios[p.headline], r.Portfolios[0], r.Dates, levels))
	}
	slices.SortStableFunc(r.Holdings, func(a, b Holding) int { return cmp.Compare(math.Abs(b.Amount), math.Abs(a.Amount)) })
	r.LatestTrades, r.LatestBlocked = trades.list(), blocked.list()
	r.Warnings, r.Conventions = p.warnings(r), p.conventions(r)
	return r, nil
}

func (r *Report) addHolding(h Holding) error {
	r.Holdings = append(r.Holdings, h)
	return nil
}

func portfolio(net, gross *fund, dates []market.Date, benchmark []float64) Portfolio {
	return Portfolio{
		Name: net.book.name, Hypothetical: net.book.short,
		Net: net.curve(dates, benchmark), Gross: gross.curve(dates, benchmark), Years: years(dates, net.history, gross.history, benchmark),
		Costs: &net.paid, Trades: net.trades, Invested: econ.Number(net.ledger.invested / float64(len(dates))),
		Blocked: net.blocked.counts(), Idle: net.ledger.idle.counts(),
	}
}

const spreadName = "Top minus bottom"

// topMinusBottom compounds the daily difference of two layers. After costs it
// pays those of both: a plain difference would count the bottom layer's as a gain.
func topMinusBottom(high, low Portfolio, dates []market.Date, benchmark []float64) Portfolio {
	returns := func(c Curve) []float64 { return dailyReturns(append([]float64{1}, c.Value...)) }
	highNet, highGross, lowNet, lowGross := returns(high.Net), returns(high.Gross), returns(low.Net), returns(low.Gross)
	compound := func(daily func(day int) float64) Curve {
		value, worth := make([]float64, len(dates)), 1.0
		for day := range value {
			worth *= max(1+daily(day), 0)
			value[day] = worth
		}
		return Curve{value, Measure(dates, value, benchmark)}
	}
	gross := compound(func(day int) float64 { return highGross[day] - lowGross[day] })
	net := compound(func(day int) float64 { return highNet[day] - lowGross[day] - (lowGross[day] - lowNet[day]) })
	return Portfolio{
		Name: spreadName, Hypothetical: true, Net: net, Gross: gross, Years: years(dates, net.Value, gross.Value, benchmark),
		Blocked: tally.Counts{}, Idle: tally.Counts{},
	}
}

// latest keeps the last few of many entries.
type latest[T any] struct {
	ring  [20]T
	count int
}

func (l *latest[T]) add(entry T) error {
	l.ring[l.count%len(l.ring)] = entry
	l.count++
	return nil
}

// list returns the entries, newest first.
func (l *latest[T]) list() []T {
	entries := make([]T, min(l.count, len(l.ring)))
	for i := range entries {
		entries[i] = l.ring[(l.count-1-i)%len(l.ring)]
	}
	return entries
}
