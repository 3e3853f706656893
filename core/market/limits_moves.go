package market

import (
	"math"
	"time"
)

// Exceeds reports whether a stock's move from base to price passed its limit by more than rounding
// explains, and gives that limit. It is 0 if the rules set none.
func (d *LimitDay) Exceeds(stock int, base, price float64) (exceeds bool, limit float64) {
	move := price/base - 1
	limit = d.limit(stock, move)
	return limit > 0 && math.Abs(move) > limit+max(widestTolerance, tick/base), limit
}

// Comparable returns a stock's closes on a day and on its next day with a price, as returns take them.
// Where an import dropped the move as no return, they are the closes as they stand.
func (p *Prices) Comparable(from, to, stock int) (before, now float64) {
	var first, next Closing
	p.readClosing(&first, from*len(p.Tickers)+stock)
	if p.readClosing(&next, to*len(p.Tickers)+stock); next.Link == next.Close {
		return first.Close, next.Close
	}
	before, now, _ = first.Comparable(&next)
	return before, now
}

// LimitOn returns the largest daily move of a board's ordinary stocks on a date, or 0 if there was none.
func (b *Board) LimitOn(date Date) float64 {
	if b == nil || date < NewDate(1996, time.December, 16) { // when the exchanges brought in today's limits
		return 0
	}
	return inForce(b.Limits, date).Limit
}

// Weekdays counts those with from < day <= to.
func Weekdays(from, to Date) (count int) {
	const monday = 4 // 1970-01-05
	for count = 5 * int((to-from)/7); (to-from)%7 > 0; to-- {
		if ((to-monday)%7+7)%7 < 5 {
			count++
		}
	}
	return count
}
