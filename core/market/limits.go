package market

import (
	"math"
	"slices"
)

// TradingFields lists the price fields that Limits reads, given which ones the
// prices have. Trading at the open needs Open too, and the universe needs IsST.
func TradingFields(supplied func(Field) bool) []Field {
	fields := []Field{Close, PreClose, AdjClose, AdjFactor, LimitUp, LimitDown}
	if !closesAreRaw(supplied) {
		fields = append(fields, High, Low)
	}
	return fields
}

// VolumeCapFields lists the further fields that a cap on the share of volume reads.
func VolumeCapFields() []Field { return []Field{Amount, Volume} }

// closesAreRaw reports whether a column shows that the closes are the exchange's own, not adjusted ones.
func closesAreRaw(supplied func(Field) bool) bool {
	return slices.ContainsFunc([]Field{PreClose, AdjClose, AdjFactor, LimitUp, LimitDown}, supplied)
}

// Limits tells, order by order, whether a price stands at its daily limit.
type Limits struct {
	prices   *Prices
	universe *Universe
	quoted   Field // Open or Close
	raw      bool
	boards   []*Board
	listed   []Date
	// quiet is a move too small to reach any limit in the table.
	quiet float64
}

// NewLimits tests the quoted field, Open or Close. listed holds each stock's listing date, or Always.
func NewLimits(prices *Prices, quoted Field, universe *Universe, listed []Date, rules Rules) *Limits {
	l := &Limits{prices: prices, universe: universe, quoted: quoted, listed: listed, quiet: 1}
	l.raw = closesAreRaw(func(f Field) bool { return prices.Fields[f].Values != nil })
	for _, ticker := range prices.Tickers {
		l.boards = append(l.boards, rules.Board(ticker))
	}
	narrow := func(limits ...float64) {
		for _, limit := range limits {
			if limit > 0 {
				l.quiet = min(l.quiet, limit-widestTolerance)
			}
		}
	}
	for _, board := range rules.Boards {
		for _, rule := range board.Limits {
			narrow(rule.Limit)
			if universe.HasST {
				narrow(rule.ST)
			}
		}
		for _, rule := range board.Listings {
			narrow(rule.Up, rule.Down)
		}
	}
	return l
}

// Board returns a stock's board, or nil if the table has none for it.
func (l *Limits) Board(stock int) *Board { return l.boards[stock] }

// Approximate reports whether the closes may be adjusted ones, on which limit prices cannot be worked out.
func (l *Limits) Approximate() bool {
	return !l.raw && slices.ContainsFunc(l.boards, func(b *Board) bool { return b != nil })
}

// LimitDay is the limits of one trading day.
type LimitDay struct {
	*Limits
	day int
	// Rows of the prices; nil where a field is absent.
	price, up, down, preclose, lastClose []float64
	adjusted                             bool // a column may move the last close
}

// On returns the limits of a row of the prices.
func (l *Limits) On(day int) LimitDay {
	row := func(f Field, t int) []float64 {
		if l.prices.Fields[f].Values == nil || t < 0 {
			return nil
		}
		return l.prices.Fields[f].Row(t)
	}
	return LimitDay{
		Limits: l, day: day, price: row(l.quoted, day), up: row(LimitUp, day), down: row(LimitDown, day),
		preclose: row(PreClose, day), lastClose: row(Close, day-1), adjusted: row(AdjClose, day) != nil || row(AdjFactor, day) != nil,
	}
}

// Blocks reports whether a purchase meets limit-up, or a sale limit-down, and
// whether that had to be estimated. A price beyond its limit counts as at it.
func (d *LimitDay) Blocks(stock int, buying bool) (blocked, estimated bool) {
	price, direction, supplied := d.price[stock], 1.0, d.up
	if !buying {
		direction, supplied = -1, d.down
	}
	if supplied != nil && supplied[stock] > 0 {
		return direction*(price-supplied[stock]) > -tick/10, false
	}
	var base float64
	switch {
	case d.preclose != nil && d.preclose[stock] > 0:
		base = d.preclose[stock]
	case !d.adjusted && d.lastClose != nil && d.lastClose[stock] > 0:
		base = d.lastClose[stock]
	default:
		base = d.base(stock)
	}
	if direction*(price-base) < d.quiet*base-tick || math.IsNaN(base) || d.boards[stock] == nil {
		return false, false
	}
	return d.reaches(stock, base, direction)
}

// base returns a stock's last close in today's terms, or NaN if it has none.
func (d *LimitDay) base(stock int) float64 {
	closes := &d.prices.Fields[Close]
	for t := d.day - 1; t >= 0; t-- {
		last := closes.Get(t, stock)
		if math.IsNaN(last) {
			continue
		}
		// A factor is exact, where adjusted closes are often rounded.
		change := d.prices.Fields[AdjFactor].Get(t, stock) / d.prices.Fields[AdjFactor].Get(d.day, stock)
		if adjusted := &d.prices.Fields[AdjClose]; math.IsNaN(change) {
			change = adjusted.Get(t, stock) / last * closes.Get(d.day, stock) / adjusted.Get(d.day, stock)
		}
		if change > 0 {
			return last * change
		}
		return last
	}
	return math.NaN()
}

// limit returns the table's largest move for a stock in a direction; 0 is no limit.
func (d *LimitDay) limit(stock int, direction float64) float64 {
	board, listed, dates := d.boards[stock], d.listed[stock], d.prices.Dates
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
