package market

import "math"

// Exceeds reports whether a stock's move from base to price passed its limit by more than rounding
// explains, and gives that limit. It is 0 if the rules set none.
func (d *LimitDay) Exceeds(stock int, base, price float64) (exceeds bool, limit float64) {
	move := price/base - 1
	limit = d.limit(stock, move)
	return limit > 0 && math.Abs(move) > limit+max(widestTolerance, tick/base), limit
}

// Comparable returns a stock's closes on two days on one basis, as returns take them.
func (p *Prices) Comparable(from, to, stock int) (before, now float64) {
	before, now, _ = p.comparable(from*len(p.Tickers)+stock, to*len(p.Tickers)+stock)
	return before, now
}
