package evaluate

import (
	"math"

	"tidings/core/factor"
)

// section is one sample on one date, beside its forward returns. Both orders
// hold the stocks that have a value and a return. Each core has one section.
type section struct {
	*lab
	t               int
	factor, returns ordered
	returnRanks     ranked

	spearman
	sorter                    factor.Sorter
	row                       []float64
	factorOrder, earlierOrder []int32
	layerer
	regressor
	sizeGroups []int32
}

// window gives the rows at whose executions the return of row t starts and ends.
type window func(t int) (entry, exit int)

// after is the window of so many days that starts a delay after the execution.
func after(delay, days int) window {
	return func(t int) (entry, exit int) { return t + delay, t + delay + days }
}

func (l *lab) holding(t int) (entry, exit int) { return t, l.exit(t) }

// eachSection calls test for each sample on each date that has values, on all cores.
// The samples must hold the same stocks.
func (l *lab) eachSection(work string, samples []*sample, test func(c *section, sample int)) {
	eachDate(l, work, func(c *section, t int) {
		c.lab, c.t = l, t
		for i := 0; i < len(samples) && samples[i].has(t); i++ {
			c.open(samples, i, samples[i].on(t))
			test(c, i)
		}
	})
}

// open sets the i-th sample's values beside the returns of holding them.
func (c *section) open(samples []*sample, i int, values ordered) {
	c.rankReturns(samples, i, values.values, c.holding)
	c.factor = values.among(c.returns.values, &c.factorOrder)
}

// rankReturns ranks a window's returns of the i-th sample's stocks, unless the sample before it had the same.
func (c *section) rankReturns(samples []*sample, i int, values []float64, period window) {
	if i == 0 || samples[i].execution != samples[i-1].execution {
		entry, exit := period(c.t)
		returns := c.lab.returns(samples[i].subject, values, entry, exit, &c.row)
		c.returns = ordered{returns, c.sorter.Order(c.returns.order[:0], returns)}
		c.returnRanks.rank(c.returns)
	}
}

// returns gives the forward returns of the stocks that have values. Subjects that trade at
// different times must still be tested on the same stocks, so each must be able to trade one.
func (l *lab) returns(s *subject, values []float64, entry, exit int, buffer *[]float64) []float64 {
	returns := sized(buffer, s.width)
	s.execution.Returns(returns, entry, exit)
	for stock, v := range values {
		returns[stock] += v - v // NaN or 0, without a branch, which gaps would defeat
	}
	for _, other := range l.subjects {
		for stock := 0; other.execution != s.execution && stock < len(returns); stock++ {
			if !other.execution.Tradable(entry, stock) || exit+other.execution.Lag >= len(l.prices.Dates) {
				returns[stock] = math.NaN()
			}
		}
	}
	return returns
}

// withReturns returns the rank correlation with the returns of an order of the sample's stocks.
func (c *section) withReturns(o ordered) float64 { return c.returnRanks.with(o, c.MinStocks) }

// rankICs returns the Rank IC by window, sample and row. A date's values are read once, for all the windows.
func (l *lab) rankICs(work string, samples []*sample, periods ...window) [][][]float64 {
	ics := make([][][]float64, len(periods))
	for p := range ics {
		for range samples {
			ics[p] = append(ics[p], missing(len(l.prices.Dates)))
		}
	}
	eachDate(l, work, func(c *section, t int) {
		c.lab, c.t = l, t
		for p, period := range periods {
			entry, _ := period(t)
			for i := 0; i < len(samples) && samples[i].has(t) && entry < len(l.prices.Dates); i++ {
				c.rankReturns(samples, i, samples[i].Row(t), period)
				ics[p][i][t] = c.withReturns(samples[i].on(t))
			}
		}
	})
	return ics
}
