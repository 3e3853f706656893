package backtest

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"tidings/core/market"
)

// portfolio holds money in stocks at their execution prices, starting with 1 in cash.
type portfolio struct {
	execution  market.Execution
	cost       float64
	cash       float64
	holdings   []float64 // the worth of each
	history    []float64
	rebalances int
	replaced   float64
}

func newPortfolio(execution market.Execution, cost float64) *portfolio {
	return &portfolio{execution: execution, cost: cost, cash: 1, holdings: make([]float64, len(execution.Price.Tickers))}
}

// revalue moves the holdings from the prices of row t-1 to those of row t.
func (p *portfolio) revalue(t int) {
	for stock, worth := range p.holdings {
		if worth != 0 {
			p.holdings[stock] *= p.execution.Price.Get(t, stock) / p.execution.Price.Get(t-1, stock)
		}
	}
}

func (p *portfolio) worth() float64 { return p.cash + floats.Sum(p.holdings) }

func (p *portfolio) record() { p.history = append(p.history, p.worth()) }

// rebalance spreads all that can be sold over the weights, paying the costs
// out of it, and returns the number of holdings that could not be traded.
func (p *portfolio) rebalance(t int, weights []float64) (stuck int) {
	free := p.cash
	var movable []int
	for stock, worth := range p.holdings {
		switch {
		case worth == 0 && weights[stock] == 0:
		case p.execution.Tradable(t, stock):
			movable = append(movable, stock)
			free += worth
		default:
			stuck++
		}
	}
	// The costs depend on the trades and the trades on what is left after costs;
	// each round shrinks the error by the cost rate.
	invested, traded := free, 0.0
	for change := free; change > 1e-14*free; {
		traded = 0
		for _, stock := range movable {
			traded += math.Abs(weights[stock]*invested - p.holdings[stock])
		}
		afterCosts := free - p.cost*traded
		change, invested = math.Abs(afterCosts-invested), afterCosts
	}
	if p.rebalances++; p.rebalances > 1 {
		p.replaced += traded / 2 / p.worth()
	}
	p.cash = 0
	for _, stock := range movable {
		p.holdings[stock] = weights[stock] * invested
	}
	return stuck
}

func (p *portfolio) curve() Curve {
	return Curve{Value: p.history, Turnover: p.replaced / float64(max(p.rebalances-1, 0))}
}

// TradingDaysPerYear annualises returns.
const TradingDaysPerYear = 252

// AnnualReturn compounds the whole gain, first costs included, to a year. It is NaN for a single day.
func (c Curve) AnnualReturn() float64 {
	if len(c.Value) < 2 {
		return math.NaN()
	}
	return math.Pow(c.Value[len(c.Value)-1], TradingDaysPerYear/float64(len(c.Value)-1)) - 1
}

// MaxDrawdown returns the deepest fall from a peak, as a negative share. The starting capital is a peak.
func (c Curve) MaxDrawdown() float64 {
	peak, deepest := 1.0, 0.0
	for _, v := range c.Value {
		peak = max(peak, v)
		deepest = min(deepest, v/peak-1)
	}
	return deepest
}
