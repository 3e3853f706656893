package backtest

import (
	"math"
	"slices"
)

// target is the share of an account's money that a stock should have; negative is short.
type target struct {
	stock  int
	weight float64
	// Working figures: the units held, and the amount still to buy.
	units, wanted float64
}

// rebalance trades an account to the targets, selling first. What cannot be
// sold stays held, and the money for what cannot be bought stays in cash.
func (f *fund) rebalance(a *account, targets []target) {
	f.turn(a, func(value float64) {
		staying := f.sellOthers(a, targets)
		budget := a.cash/f.today.outlay + staying
		if f.book.keepsCash {
			budget = value
		}
		sales, purchases := f.sortOrders(targets, budget)
		f.fillAll(a, targets, sales, 1)
		needed := 0.0
		for _, i := range purchases {
			needed += targets[i].wanted
		}
		// Costs and unfilled sales leave less than was planned; all purchases share the shortfall.
		funded := 1.0
		if affordable := max(a.cash, 0) / f.today.outlay; affordable < needed && !f.book.short {
			funded = affordable / needed
		}
		f.fillAll(a, targets, purchases, funded)
		for i := range targets {
			a.keep(targets[i].stock, targets[i].units)
		}
	})
}

// sortOrders works out what each target wants of a budget, and returns the places of the sales and of
// the purchases. The side of an order is as good as random, so this is written to compile without a branch.
func (f *fund) sortOrders(targets []target, budget float64) (sales, purchases []int32) {
	sales, purchases = f.scratch.sales, f.scratch.purchases
	selling := 0
	for i := range targets {
		g := &targets[i]
		g.wanted += g.weight * budget
		sales[selling], purchases[i-selling] = int32(i), int32(i)
		selling += int(math.Float64bits(g.wanted) >> 63)
	}
	return sales[:selling], purchases[:len(targets)-selling]
}

func (f *fund) fillAll(a *account, targets []target, places []int32, share float64) {
	for _, i := range places {
		g := &targets[i]
		g.units = f.fill(a, g.stock, g.units, share*g.wanted)
	}
}

// sellOthers closes the positions that are not targets. It moves the rest from the account to the targets, and returns their value.
func (f *fund) sellOthers(a *account, targets []target) (staying float64) {
	places := f.scratch.places
	for i := range targets {
		g := &targets[i]
		g.units, g.wanted, places[g.stock] = 0, 0, int32(i+1)
	}
	holdings := a.holdings
	a.holdings = holdings[:0]
	for _, h := range holdings {
		if worth, place := h.units*f.today.price[h.stock], places[h.stock]; place > 0 {
			targets[place-1].units, targets[place-1].wanted = h.units, -worth
			staying += worth
		} else {
			a.keep(h.stock, f.fill(a, h.stock, h.units, -worth))
		}
	}
	for i := range targets {
		places[targets[i].stock] = 0
	}
	return staying
}

func (a *account) keep(stock int, units float64) {
	if units != 0 {
		a.holdings = append(a.holdings, holding{stock, units})
	}
}

// weigh tilts targets of one sign towards market value, if the options ask for that, and keeps their sum.
// A stock without a market value is left out, and counted as an order of account a.
func (f *fund) weigh(a *account, targets []target) []target {
	if f.Weights != ValueWeights {
		return targets
	}
	var sum, tilted float64
	for i := range targets {
		g := &targets[i]
		sum += g.weight
		if g.weight *= f.x.size(f.today.row, g.stock); g.weight == 0 {
			f.block(a, g.stock, g.weight, noSize) // the zero keeps its sign
		}
		tilted += g.weight
	}
	targets = slices.DeleteFunc(targets, func(g target) bool { return g.weight == 0 })
	for i := range targets {
		targets[i].weight *= sum / tilted
	}
	return targets
}
