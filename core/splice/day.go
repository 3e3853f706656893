// Package splice joins exports of prices so that no split, dividend or moved adjustment base becomes a return.
// Prices stay as they were given. Where two days are not on one base, the later gets a market.Link.
package splice

import (
	"math"

	"tidings/core/market"
)

// Day is one stock's prices on a date. What it lacks is NaN, but it has a close.
type Day struct {
	Date market.Date
	market.Closing
	Open, High, Low, Volume, TotalCap float64
	// Supplied is the link that the day has unless a new one is stored.
	Supplied float64

	bare    bool // this import gave its return, from closes alone
	blind   bool // it follows a seam that nothing bridges
	dropped bool // its move was taken for no return
}

// Fields lists the fields of a Day, in the order of Places.
func Fields() [10]market.Field {
	return [...]market.Field{
		market.Close, market.Open, market.High, market.Low, market.PreClose, market.AdjClose, market.AdjFactor,
		market.Volume, market.TotalCap, market.Link,
	}
}

// Places returns where a day keeps each of the Fields.
func (d *Day) Places() [10]*float64 {
	return [...]*float64{&d.Close, &d.Open, &d.High, &d.Low, &d.PreClose, &d.AdjClose, &d.AdjFactor, &d.Volume, &d.TotalCap, &d.Link}
}

// The first of the Fields are quoted prices, and the adjustments follow.
const quotedFields, priceFields = 5, 7

// MovesWithBase reports whether a field may differ between exports that have different bases.
func MovesWithBase(f market.Field) bool {
	return f != market.Amount && f != market.FloatCap && f != market.TotalCap && f != market.IsST
}

// Differ reports whether two values disagree by more than a spreadsheet's
// rounding to 15 digits. A missing value agrees with any other.
func Differ(a, b float64) bool { return math.Abs(a-b) > 1e-12*math.Abs(b) }

func (d *Day) differsFrom(other *Day) bool {
	own, theirs := d.Places(), other.Places()
	for f := range priceFields {
		if Differ(*own[f], *theirs[f]) {
			return true
		}
	}
	return false
}

// fill takes from another day the values that d lacks.
func (d *Day) fill(from *Day) {
	theirs := from.Places()
	for f, place := range d.Places() {
		if math.IsNaN(*place) {
			*place = *theirs[f]
		}
	}
	if math.IsNaN(d.Supplied) {
		d.Supplied = from.Supplied
	}
}

// float32Noise allows for vendors that compute in single precision.
const float32Noise = 2e-6

// rounding returns the share by which a value may be off, if it was written with at least so many decimals.
func rounding(value float64, decimals int) float64 {
	for unit := math.Pow10(-decimals); unit > float32Noise*value; unit /= 10 {
		if math.Abs(value-unit*math.Round(value/unit)) <= min(1e-7*value, unit/100) {
			return unit/2/value + float32Noise
		}
	}
	return float32Noise
}

func priceRounding(price float64) float64 { return rounding(price, 2) }

// move is the step from one day to the next, with both closes on one basis.
type move struct {
	before, now float64
	basis       market.Field
	from, to    *Day
}

func moveOf(from, to *Day) move {
	before, now, basis := from.Comparable(&to.Closing)
	return move{before, now, basis, from, to}
}

func (m move) growth() float64 { return m.now / m.before }

// slack returns the shares by which rounding may have shifted the two ends.
func (m move) slack() (before, now float64) {
	switch m.basis {
	case market.AdjFactor:
		before, now = priceRounding(m.from.Close), priceRounding(m.to.Close)
		if m.from.AdjFactor != m.to.AdjFactor {
			before += rounding(m.from.AdjFactor, 3) + rounding(m.to.AdjFactor, 3)
		}
		return before, now
	case market.Link: // it was worked out from rounded prices
		return 0.01 / m.before, priceRounding(m.now)
	}
	return priceRounding(m.before), priceRounding(m.now)
}

// follow gives a day a growth since the one before, by a link if its own prices say otherwise.
func (d *Day) follow(before *Day, growth float64) {
	if d.Link = 0; Differ(moveOf(before, d).growth(), growth) {
		d.Link = d.linkFor(growth)
	}
}

// linkFor is never the close itself, which marks a move that was dropped.
func (d *Day) linkFor(growth float64) float64 {
	if link := d.Close / growth; link != d.Close {
		return link
	}
	return math.Nextafter(d.Close, 0)
}
