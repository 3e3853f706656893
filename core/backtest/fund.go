package backtest

import (
	"math"

	"tidings/core/market"
)

// fund starts with 1 in cash, divided equally among tranches that trade apart.
type fund struct {
	execution market.Execution
	cost      float64
	tranches  []tranche
	history   []float64
	// replaced sums the share of a tranche that each of its later rebalancings replaced.
	replaced     float64
	replacements int
	current      []float64 // scratch: the worth of each stock that is being traded
}

type tranche struct {
	cash     float64
	holdings []holding
}

type holding struct {
	stock int
	units float64 // of the adjusted price
}

func newFund(execution market.Execution, tranches int, cost float64) *fund {
	f := &fund{execution: execution, cost: cost, tranches: make([]tranche, tranches), current: make([]float64, len(execution.Price.Tickers))}
	for i := range f.tranches {
		f.tranches[i].cash = 1 / float64(tranches)
	}
	return f
}

func (tr *tranche) worth(prices []float64) float64 {
	worth := tr.cash
	for _, h := range tr.holdings {
		worth += h.units * prices[h.stock]
	}
	return worth
}

// record notes the fund's worth at the execution prices of row t.
func (f *fund) record(t int) {
	worth := 0.0
	for i := range f.tranches {
		worth += f.tranches[i].worth(f.execution.Price.Row(t))
	}
	f.history = append(f.history, worth)
}

// rebalance trades some tranches to the weights, and returns the number of holdings that could not be traded.
func (f *fund) rebalance(tranches []int, t int, weights []float64) (stuck int) {
	for _, i := range tranches {
		stuck += f.trade(&f.tranches[i], t, weights)
	}
	return stuck
}

// trade spreads all of a tranche that can be sold over the weights, paying the costs out of it.
func (f *fund) trade(tr *tranche, t int, weights []float64) (stuck int) {
	prices := f.execution.Price.Row(t)
	before, free, isFirst := tr.worth(prices), tr.cash, tr.holdings == nil
	clear(f.current)
	kept := tr.holdings[:0]
	for _, h := range tr.holdings {
		if f.execution.Tradable(t, h.stock) {
			f.current[h.stock] = h.units * prices[h.stock]
			free += f.current[h.stock]
		} else {
			kept = append(kept, h)
		}
	}
	stuck = len(kept)
	// The costs depend on the trades and the trades on what is left after costs;
	// each round shrinks the error by the cost rate.
	invested, traded := free, 0.0
	for change := free; change > 1e-14*free; {
		traded = 0
		for stock, weight := range weights {
			traded += math.Abs(weight*invested - f.current[stock])
		}
		afterCosts := free - f.cost*traded
		change, invested = math.Abs(afterCosts-invested), afterCosts
	}
	if !isFirst {
		f.replaced += traded / 2 / before
		f.replacements++
	}
	for stock, weight := range weights {
		if weight*invested > 0 {
			kept = append(kept, holding{stock, weight * invested / prices[stock]})
		}
	}
	tr.cash, tr.holdings = 0, kept
	return stuck
}

func (f *fund) curve() Curve {
	return Curve{Value: f.history, Turnover: f.replaced / float64(f.replacements)}
}
