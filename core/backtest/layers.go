package backtest

import (
	"fmt"
	"sort"

	"tidings/core/factor"
	"tidings/core/market"
	"tidings/core/tally"
)

// MostTranches bounds the work for a long holding period.
const MostTranches = 20

// Layers trades the layers of a signal after costs, whatever o.Strategy says, and nothing more than that.
func Layers(x *Exchange, s Signal, o Options) (Layered, error) {
	o.Strategy = StrategyLayers
	o, err := x.admit(o)
	if err != nil {
		return Layered{}, err
	}
	p := newPlan(x, s, terms{o, 1})
	result := Layered{Dates: p.dates(), Blocked: tally.Counts{}}
	if result.Dates == nil {
		return result, nil
	}
	var benchmark *fund
	funds := make([]*fund, len(p.books))
	jobs := []func(){func() { benchmark = p.simulate(p.benchmark, p.frictionless(), nil) }}
	for k, b := range p.books {
		jobs = append(jobs, func() { funds[k] = p.simulate(b, p.terms, nil) })
	}
	p.inParallel(jobs)

	result.Benchmark = benchmark.curve(result.Dates, nil)
	var blocked obstacles
	for _, f := range funds {
		result.Layers = append(result.Layers, f.curve(result.Dates, benchmark.history))
		result.Approximate = result.Approximate || f.approximate()
		for reason, n := range f.blocked {
			blocked[reason] += n
		}
	}
	result.Blocked = blocked.counts()
	return result, nil
}

// planLayers divides each layer's money into tranches that take turns to rebalance, so that the result
// does not hang on the day on which one schedule happens to start. All of them trade on the first day, and on
// each date of a factor that is not daily. One that finds too few stocks, or only ties, waits for the next day.
func (p *plan) planLayers() {
	cuts := make([][]factor.Slice, len(p.Order))
	market.EachRow(p.From, p.To, func(trading *[]int32, t int) {
		if p.rebalances(t) {
			cuts[t] = p.cut(t, trading)
		}
	})
	due := make([]int, min(p.Hold, MostTranches))
	if p.Dates != nil {
		due = due[:1] // tranches that always trade together are one
	}
	turns := make([][]int, len(p.Order))
	for t := p.From; t < p.To; t++ {
		if cuts[t] != nil {
			if turns[t] = takeTurns(due, t, p.Hold, p.end == 0 || p.Dates != nil || len(p.Order[t-1]) == 0); turns[t] != nil {
				p.include(t, p.Hold)
			}
		}
	}
	for layer := range p.Layers {
		p.books = append(p.books, book{name: fmt.Sprintf("Layer %d", layer+1), tranches: len(due), trade: func(f *fund, t int) {
			f.tradeLayer(layer, cuts[t], turns[t])
		}})
	}
	p.headline, p.benchmark = p.Layers-1, p.equalWeights(len(due), func(t int) []int { return turns[t] })
	p.nothing = fmt.Errorf("no date has %d stocks that trade on the execution day and differ in value, so there are no layers; try a lower --min-stocks or fewer --layers", max(p.MinStocks, p.Layers))
}

// cut divides the stocks that trade on the execution day into layers, or returns nil if it cannot.
// To save memory the slices are pieces of the signal's order, so they also span stocks that do not trade.
func (p *plan) cut(t int, scratch *[]int32) (cut []factor.Slice) {
	order, values, trading := p.Order[t], p.Row(t), (*scratch)[:0]
	for _, stock := range order {
		if p.x.execution.Tradable(t+p.Delay, int(stock)) {
			trading = append(trading, stock)
		}
	}
	if *scratch = trading; len(trading) < max(p.MinStocks, p.Layers) || !p.varies(t, trading) {
		return nil
	}
	for slice := range factor.Layers(values, trading, p.Layers) {
		low, high := values[slice.Stocks[0]], values[slice.Stocks[len(slice.Stocks)-1]]
		from := sort.Search(len(order), func(i int) bool { return values[order[i]] >= low })
		to := sort.Search(len(order), func(i int) bool { return values[order[i]] > high })
		slice.Stocks = order[from:to]
		cut = append(cut, slice)
	}
	return cut
}

// takeTurns returns the tranches that trade on row t, and sets the row on which each is next due.
func takeTurns(due []int, t, hold int, everyone bool) (turns []int) {
	for tranche := range due {
		switch {
		case everyone:
			due[tranche] = t + (tranche+1)*hold/len(due)
		case t >= due[tranche]:
			due[tranche] += ((t-due[tranche])/hold + 1) * hold // a late tranche keeps its place in the cycle
		default:
			continue
		}
		turns = append(turns, tranche)
	}
	return turns
}

func (f *fund) tradeLayer(layer int, cut []factor.Slice, tranches []int) {
	if tranches == nil {
		return
	}
	targets := f.scratch.targets[:0]
	for _, slice := range cut {
		if slice.Layer != layer {
			continue
		}
		for _, stock := range slice.Stocks {
			if f.x.execution.Tradable(f.today.row, int(stock)) {
				targets = append(targets, target{stock: int(stock), weight: slice.Weight})
			}
		}
	}
	f.scratch.targets = f.weigh(&f.accounts[tranches[0]], targets)
	for _, tranche := range tranches {
		f.rebalance(&f.accounts[tranche], f.scratch.targets)
	}
}
