package event

import (
	"tidings/core/econ"
	"tidings/core/market"
)

// flatMarket is the daily variance up to which the market did not move.
const flatMarket = 1e-14

// rollingBetas returns in row t each stock's slope on the market over the days
// t-window to t-1. It is missing if fewer than fewest of them have both returns.
func rollingBetas(returns market.Panel, index []float64, window, fewest int) market.Panel {
	type sums struct{ n, x, y, xx, xy float64 }
	betas, all := market.NewPanel(returns.Dates, returns.Tickers), make([]sums, len(returns.Tickers))
	add := func(t int, sign float64) {
		if t < 0 || !econ.Finite(index[t]) {
			return
		}
		x := index[t]
		for stock, y := range returns.Row(t) {
			if s := &all[stock]; econ.Finite(y) {
				*s = sums{s.n + sign, s.x + sign*x, s.y + sign*y, s.xx + sign*x*x, s.xy + sign*x*y}
			}
		}
	}
	for t := range returns.Dates {
		add(t-1, 1)
		add(t-1-window, -1)
		row := betas.Row(t)
		for stock, s := range all {
			if spread := s.n*s.xx - s.x*s.x; s.n >= float64(fewest) && spread > flatMarket*s.n*s.n {
				row[stock] = (s.n*s.xy - s.x*s.y) / spread
			}
		}
	}
	return betas
}
