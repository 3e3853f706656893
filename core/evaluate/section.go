package evaluate

import (
	"math"

	"tidings/core/factor"
	"tidings/core/market"
)

// section is one sample on one date, beside its forward returns. Both orders
// hold the stocks that have a value and a return. Each core has one section.
type section struct {
	*lab
	t               int
	factor, returns ordered
	// returnRanks is by stock, and returnSquares what factor.WriteRanks says of it.
	returnRanks   []float64
	returnSquares float64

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

func (l *lab) holding(t int) (entry, exit int) { return t, l.exit(t) }

// eachSection calls test for each sample on each date that has values, on all cores.
// The samples must hold the same stocks.
func (l *lab) eachSection(samples []*sample, period window, test func(c *section, sample int)) {
	market.EachRow(l.from, l.to, func(c *section, t int) {
		c.lab, c.t = l, t
		entry, exit := period(t)
		if len(samples[0].Order[t]) == 0 || entry >= len(l.prices.Dates) || l.abandoned() {
			return
		}
		for i, s := range samples {
			if i == 0 || s.execution != samples[i-1].execution {
				returns := l.returns(s, t, entry, exit, &c.row)
				c.returns = ordered{returns, c.sorter.Order(c.returns.order[:0], returns)}
				c.returnSquares = factor.WriteRanks(sized(&c.returnRanks, len(returns)), returns, c.returns.order)
			}
			c.factor = ordered{s.Row(t), s.Order[t]}.among(c.returns.values, &c.factorOrder)
			test(c, i)
		}
	})
}

// returns gives the forward returns of the sample's stocks on row t. Subjects that trade
// at different times must still be tested on the same stocks, so each must be able to trade one.
func (l *lab) returns(s *sample, t, entry, exit int, buffer *[]float64) []float64 {
	returns := sized(buffer, s.width)
	s.execution.Returns(returns, entry, exit)
	for stock, v := range s.Row(t) {
		if math.IsNaN(v) {
			returns[stock] = v
		}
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

func (c *section) rankIC() float64 { return c.withReturns(c.factor) }

// withReturns returns the rank correlation with the returns of an order of the section's stocks.
func (c *section) withReturns(o ordered) float64 {
	return c.ofRanked(o, c.returnRanks, c.returnSquares, c.MinStocks)
}

// rankICs returns each sample's Rank IC by row, for the returns of a window.
func (l *lab) rankICs(samples []*sample, period window) [][]float64 {
	ics := make([][]float64, len(samples))
	for i := range ics {
		ics[i] = missing(len(l.prices.Dates))
	}
	l.eachSection(samples, period, func(c *section, i int) { ics[i][c.t] = c.rankIC() })
	return ics
}
