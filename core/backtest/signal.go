// Package backtest trades portfolios on a factor. One engine of funds, orders
// and fills serves three strategies: layers, TopK-Dropout and long-short.
//
// A row is a row of market.Execution: the terms on which the factor of that
// date trades. With a delay, the signal of row t trades on row t + delay.
package backtest

import (
	"tidings/core/factor"
	"tidings/core/notice"
)

// Signal is a factor ready to trade, on the axes of the prices. Only the
// universe's stocks have values, including those that then fail to trade.
type Signal struct {
	factor.Ranking
	// From <= t < To are the rows that are traded.
	From, To int
	// Eligible is the membership of the equal-weight benchmark; nil admits every stock.
	Eligible func(t, stock int) bool
	// Dates marks, by row, the rebalancing dates of a factor that is not daily; nil is daily.
	// On a rebalancing date without scores, long-short goes to cash.
	Dates []bool
	// Progress, if there is one, counts the portfolios as they are traded.
	Progress notice.Counter
}

func (s Signal) rebalances(t int) bool {
	return t >= s.From && t < s.To && (s.Dates == nil || s.Dates[t])
}

// varies reports whether some ordered stocks of row t differ in value.
func (s Signal) varies(t int, order []int32) bool {
	return len(order) > 1 && s.Get(t, int(order[0])) < s.Get(t, int(order[len(order)-1]))
}
