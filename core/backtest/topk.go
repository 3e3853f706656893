package backtest

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"tidings/core/market"
)

func (p *plan) planTopK() {
	for t := p.From; t < p.To; t++ {
		if p.decides(t) {
			p.include(t, p.period(t))
		}
	}
	p.books = []book{{name: fmt.Sprintf("Top%d-Drop%d", p.K, p.Drop), tranches: 1, trade: func(f *fund, t int) {
		if a := &f.accounts[0]; len(p.Order[t]) > 0 {
			f.turn(a, func(float64) { f.execute(a, p.choose(f, a, t, p.x.date(f.today.row))) })
		}
	}}}
	p.benchmark = p.equalWeights(1, alone)
	p.nothing = errors.New("no date with a later price has factor values that tell stocks apart, so there is no top to buy")
}

// swap is a day's orders of TopK-Dropout. The purchases are the best first, and as many as there is room for if every sale goes through.
type swap struct{ sells, buys []int32 }

// choose ranks the best unheld stocks with the holdings, and sells the holdings among the bottom Drop.
// It needs nothing of the execution day but its date. The purchases last until the fund next chooses.
func (p *plan) choose(f *fund, a *account, t int, executed market.Date) swap {
	held := f.scratch.places
	for _, h := range a.holdings {
		held[h.stock] = 1
	}
	candidates := p.pick(f.scratch.picks, t, p.Drop+p.K-len(a.holdings), top, func(stock int32) bool { return held[stock] == 0 })
	f.scratch.picks = candidates
	sells := slices.DeleteFunc(p.worst(f, a, t, executed, candidates), func(stock int32) bool { return held[stock] == 0 })
	for _, h := range a.holdings {
		held[h.stock] = 0
	}
	return swap{sells, candidates[:min(len(candidates), p.K-len(a.holdings)+len(sells))]}
}

// execute sells, and splits the cash over the purchases for which there is then room. It returns the others.
func (f *fund) execute(a *account, s swap) (lapsed []int32) {
	holdings := a.holdings
	a.holdings = holdings[:0]
	for _, h := range holdings {
		if slices.Contains(s.sells, int32(h.stock)) {
			h.units = f.fill(a, h.stock, h.units, -h.units*f.today.price[h.stock])
		}
		a.keep(h.stock, h.units)
	}
	room, budget := min(len(s.buys), f.K-len(a.holdings)), a.cash/f.today.outlay
	for _, g := range f.split(a, s.buys[:room]) {
		a.keep(g.stock, f.fill(a, g.stock, 0, g.weight*budget))
	}
	return s.buys[room:]
}

// split gives each purchase its share of the cash.
func (f *fund) split(a *account, buys []int32) []target {
	targets := f.scratch.targets[:0]
	for _, stock := range buys {
		targets = append(targets, target{stock: int(stock), weight: 1 / float64(len(buys))})
	}
	f.scratch.targets = f.weigh(a, targets)
	return f.scratch.targets
}

// worst returns the bottom Drop of the holdings and candidates. Unscored holdings come last, in order of
// ticker as in qlib, and a holding beats a candidate with its score. A frozen holding is not ranked, or
// it would take a place at the bottom for ever and nothing else would be sold.
func (p *plan) worst(f *fund, a *account, t int, executed market.Date, candidates []int32) []int32 {
	ranked, values, held := slices.Clone(candidates), p.Row(t), f.scratch.places
	for _, h := range a.holdings {
		if !p.x.frozen(f.today.row, h.stock, executed) {
			ranked = append(ranked, int32(h.stock))
		}
	}
	slices.SortFunc(ranked, func(a, b int32) int {
		if order := cmp.Compare(values[b], values[a]); order != 0 {
			return order
		} else if math.IsNaN(values[a]) {
			return cmp.Compare(a, b)
		}
		return cmp.Or(cmp.Compare(held[b], held[a]), cmp.Compare(p.x.lottery[a], p.x.lottery[b]))
	})
	return ranked[max(len(ranked)-p.Drop, 0):]
}
