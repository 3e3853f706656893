package market

import "math"

// tick is the step of a quoted price.
const tick = 0.01

// The tolerance on an adjusted return is half a tick of the price, within these bounds.
const narrowestTolerance, widestTolerance = 0.002, 0.01

// reaches compares the price with the table's limit from base: exactly on the exchange's own prices, else within a tolerance.
func (d *LimitDay) reaches(stock int, base, direction float64) (blocked, estimated bool) {
	limit, price := d.limit(stock, direction), d.price[stock]
	if limit == 0 {
		return false, false
	}
	if d.raw && onTick(price) && (d.preclose == nil || !(d.preclose[stock] > 0) || onTick(base)) {
		return direction*(math.Round(price/tick)-limitTicks(base, direction*limit, d.boards[stock].RoundInward)) >= 0, false
	}
	extreme := d.prices.Fields[High].Get(d.day, stock)
	if direction < 0 {
		extreme = d.prices.Fields[Low].Get(d.day, stock)
	}
	tolerance := min(max(0.51*tick/base, narrowestTolerance), widestTolerance)
	tradedBeyond := direction*(extreme-price) > 1e-6*price // false without a high or low
	return direction*(price/base-1) >= limit-tolerance && !tradedBeyond, true
}

// onTick allows for prices that have been through single precision.
func onTick(price float64) bool { return math.Abs(price-tick*math.Round(price/tick)) <= 1e-7*price }

// limitTicks returns base × (1 + move) in ticks. It works in integers, as 15.25 × 0.9 must round up to 13.73.
func limitTicks(base, move float64, inward bool) float64 {
	const scale = 1_000_000
	exact := int64(math.Round(base/tick)) * int64(math.Round((1+move)*scale))
	switch {
	case !inward:
		exact += scale / 2
	case move < 0:
		exact += scale - 1
	}
	return float64(exact / scale)
}
