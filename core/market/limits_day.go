package market

import (
	"math"
	"slices"
	"sync"
)

// LimitDay is the limits of one trading day.
type LimitDay struct {
	*Limits
	day      int
	screened sync.Once
	near     []bool // by stock: its price may be at a limit
}

// On returns the limits of a row of the prices. The first call for a day rules out, in one pass, the
// stocks that moved too little; reading the prices in the order of the orders would miss the cache each time.
func (l *Limits) On(day int) *LimitDay {
	d := &l.days[day]
	d.screened.Do(func() {
		d.Limits, d.day, d.near = l, day, make([]bool, len(l.boards))
		f, first := &l.prices.Fields, day*len(d.near)
		for stock, price := range f[l.quoted].Row(day) {
			if math.IsNaN(price) {
				continue
			}
			cell, quiet := first+stock, l.quiet
			base := f[PreClose].at(cell)
			if !(base > 0) {
				base = l.lastClose(cell)
			}
			if l.universe.ST(day, stock) {
				quiet = l.quietST
			}
			d.near[stock] = math.Abs(price-base) >= quiet*base-tick || price > f[LimitUp].at(cell)-tick || price < f[LimitDown].at(cell)+tick
		}
	})
	return d
}

// Near is the quick test: if it is false, Blocks is too.
func (d *LimitDay) Near(stock int) bool { return d.near[stock] }

// Blocks reports whether a purchase meets limit-up, or a sale limit-down, and
// whether that had to be estimated. A price beyond its limit counts as at it.
func (d *LimitDay) Blocks(stock int, buying bool) (blocked, estimated bool) {
	if !d.near[stock] {
		return false, false
	}
	f, cell := &d.prices.Fields, d.day*len(d.near)+stock
	price, direction, supplied, extreme := f[d.quoted].at(cell), 1.0, f[LimitUp].at(cell), f[High].at(cell)
	if !buying {
		direction, supplied, extreme = -1, f[LimitDown].at(cell), f[Low].at(cell)
	}
	if supplied > 0 {
		return direction*(price-supplied) > -tick/10, false
	}
	base, exact := f[PreClose].at(cell), d.raw && onTick(price)
	if base > 0 {
		exact = exact && onTick(base)
	} else {
		base = d.lastClose(cell)
	}
	limit := d.limit(stock, direction)
	switch {
	case limit == 0 || math.IsNaN(base):
		return false, false
	case exact:
		return direction*(math.Round(price/tick)-limitTicks(base, direction*limit, d.boards[stock].RoundInward)) >= 0, false
	}
	tradedBeyond := direction*(extreme-price) > 1e-6*price // false without a high or low
	return direction*(price/base-1) >= limit-tolerance(base) && !tradedBeyond, true
}

// lastClose returns a stock's last close before a cell, in the terms of that cell's day, or NaN if it has none.
func (l *Limits) lastClose(cell int) float64 {
	f := &l.prices.Fields
	if link := f[Link].at(cell); link > 0 {
		return link
	}
	for before := cell - len(l.boards); before >= 0; before -= len(l.boards) {
		last := f[Close].Values[before]
		if math.IsNaN(last) {
			continue
		}
		// A factor is exact, where adjusted closes are often rounded.
		if then, now := f[AdjFactor].at(before), f[AdjFactor].at(cell); then > 0 && now > 0 {
			return last * then / now
		}
		if then, now := f[AdjClose].at(before), f[AdjClose].at(cell); then > 0 && now > 0 {
			return f[Close].Values[cell] * then / now
		}
		return last
	}
	return math.NaN()
}

// limit returns the table's largest move for a stock in a direction; 0 is no limit.
func (d *LimitDay) limit(stock int, direction float64) float64 {
	board, listed, dates := d.boards[stock], d.listed[stock], d.prices.Dates
	if board == nil {
		return 0
	}
	listing := inForce(board.Listings, listed)
	if age, known := d.age(listed); known && age < listing.Days {
		if direction > 0 {
			return listing.Up
		}
		return listing.Down
	}
	rule := inForce(board.Limits, dates[d.day])
	if d.universe.ST(d.day, stock) {
		return rule.ST
	}
	return rule.Limit
}

// age counts the trading days since a listing, taking every weekday before the first price date for one.
func (d *LimitDay) age(listed Date) (days int, known bool) {
	dates := d.prices.Dates
	if listed < dates[0]-longestClosure || listed > dates[d.day] {
		return 0, false
	}
	for day := listed; day < dates[0]; day++ {
		if !onlyWeekend(day, day+1) {
			days++
		}
	}
	first, _ := slices.BinarySearch(dates, listed)
	return days + d.day - first, true
}
