package backtest

import "slices"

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
		needed := 0.0
		for i := range targets {
			g := &targets[i]
			if g.wanted = g.weight * budget; g.units != 0 {
				g.wanted -= g.units * f.today.price[g.stock]
			}
			if g.wanted < 0 {
				g.units, g.wanted = f.fill(a, g.stock, g.units, g.wanted), 0
			}
			needed += g.wanted
		}
		// Costs and unfilled sales leave less than was planned; all purchases share the shortfall.
		funded := 1.0
		if affordable := max(a.cash, 0) / f.today.outlay; affordable < needed && !f.book.short {
			funded = affordable / needed
		}
		for _, g := range targets {
			if g.wanted > 0 {
				g.units = f.fill(a, g.stock, g.units, g.wanted*funded)
			}
			a.keep(g.stock, g.units)
		}
	})
}

// sellOthers closes the positions that are not targets. It moves the rest from the account to the targets, and returns their value.
func (f *fund) sellOthers(a *account, targets []target) (staying float64) {
	places := f.scratch.places
	for i := range targets {
		targets[i].units, places[targets[i].stock] = 0, int32(i+1)
	}
	holdings := a.holdings
	a.holdings = holdings[:0]
	for _, h := range holdings {
		if worth, place := h.units*f.today.price[h.stock], places[h.stock]; place > 0 {
			targets[place-1].units = h.units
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
