package backtest

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

func (p *plan) planTopK() {
	for t := p.From; t < p.To; t++ {
		if p.decides(t) {
			p.include(t, p.period(t))
		}
	}
	p.books = []book{{name: fmt.Sprintf("Top%d-Drop%d", p.K, p.Drop), tranches: 1, trade: func(f *fund, t int) {
		if a := &f.accounts[0]; len(p.Order[t]) > 0 {
			f.turn(a, func(float64) { p.dropAndRefill(f, a, t) })
		}
	}}}
	p.benchmark = p.equalWeights(1, alone)
	p.nothing = errors.New("no date with a later price has factor values that tell stocks apart, so there is no top to buy")
}

// dropAndRefill is a day of TopK-Dropout. The best unheld stocks are ranked with the holdings, the holdings
// among the bottom Drop are sold, and the cash is split over as many of those stocks as there is then room for.
func (p *plan) dropAndRefill(f *fund, a *account, t int) {
	held := f.scratch.places
	for _, h := range a.holdings {
		held[h.stock] = 1
	}
	candidates := p.pick(f.scratch.picks, t, p.Drop+p.K-len(a.holdings), top, func(stock int32) bool { return held[stock] == 0 })
	f.scratch.picks = candidates
	dropped := p.worst(f, a, t, candidates)

	holdings := a.holdings
	a.holdings = holdings[:0]
	for _, h := range holdings {
		if held[h.stock] = 0; slices.Contains(dropped, int32(h.stock)) {
			h.units = f.fill(a, h.stock, h.units, -h.units*f.today.price[h.stock])
		}
		a.keep(h.stock, h.units)
	}

	buys, targets := candidates[:min(len(candidates), p.K-len(a.holdings))], f.scratch.targets[:0]
	for _, stock := range buys {
		targets = append(targets, target{stock: int(stock), weight: 1 / float64(len(buys))})
	}
	f.scratch.targets = f.weigh(a, targets)
	budget := a.cash / f.today.outlay
	for _, g := range f.scratch.targets {
		a.keep(g.stock, f.fill(a, g.stock, 0, g.weight*budget))
	}
}

// worst returns the bottom Drop of the holdings and candidates. Unscored holdings come last, in order of
// ticker as in qlib, and a holding beats a candidate with its score. A frozen holding is not ranked, or
// it would take a place at the bottom for ever and nothing else would be sold.
func (p *plan) worst(f *fund, a *account, t int, candidates []int32) []int32 {
	ranked, values, held := slices.Clone(candidates), p.Row(t), f.scratch.places
	for _, h := range a.holdings {
		if !p.x.frozen(f.today.row, h.stock) {
			ranked = append(ranked, int32(h.stock))
		}
	}
	slices.SortFunc(ranked, func(a, b int32) int {
		if math.IsNaN(values[a]) && math.IsNaN(values[b]) {
			return cmp.Compare(a, b)
		}
		return cmp.Or(cmp.Compare(values[b], values[a]), cmp.Compare(held[b], held[a]), cmp.Compare(p.x.lottery[a], p.x.lottery[b]))
	})
	return ranked[max(len(ranked)-p.Drop, 0):]
}
