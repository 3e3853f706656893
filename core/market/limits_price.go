package market

import "math"

// tick is the step of a quoted price.
const tick = 0.01

const narrowestTolerance, widestTolerance = 0.002, 0.01

// tolerance is how far an adjusted return may fall short of a limit by rounding: half a tick of the price, within bounds.
func tolerance(price float64) float64 {
	return min(max(0.51*tick/price, narrowestTolerance), widestTolerance)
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
