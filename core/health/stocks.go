package health

import (
	"math"
	"slices"

	"tidings/core/market"
)

// The thresholds of the checks on one stock.
const (
	// StaleDays is the shortest suspicious run of one close.
	StaleDays = 10
	// RepeatedDays is the shortest suspicious run of one close and one volume.
	RepeatedDays = 3
	// WildRatio is the suspicious change of a close that has no limit: to this many times as much, or as little.
	WildRatio = 1.8
	// debutDays is the longest that a new stock trades without a limit.
	debutDays = 5
	// splitTolerance allows for the stock's own move on the day of a split, and rangeTolerance for rounding.
	splitTolerance, rangeTolerance = 0.06, 0.001
)

// trail is what is remembered of a stock while the days are read in order.
type trail struct {
	first, last int // the rows of its first and latest price
	lastTrade   int
	sameSince   int // the row since which it has traded at one close,
	same        int // and on how many days
	repeated    int // the days in a row with that close and one volume
	wasRepeated bool
}

type stockChecker struct {
	*market.Prices
	limits *market.Limits
	days   []dayFault
	found  findings
}

func checkStocks(prices *market.Prices, limits *market.Limits, days []dayFault, found findings) {
	c, trails := stockChecker{prices, limits, days, found}, slices.Repeat([]trail{{last: -1, lastTrade: -1}}, len(prices.Tickers))
	for t := range prices.Dates {
		for stock, price := range prices.Fields[market.Close].Row(t) {
			if math.IsNaN(price) {
				continue
			}
			s := &trails[stock]
			if s.last < 0 {
				s.first = t
			} else {
				c.checkGap(stock, s.last, t)
				c.checkMove(stock, s, t)
			}
			if s.last = t; prices.Traded(t, stock) {
				c.checkRange(stock, t)
				c.checkStale(stock, s, t)
				s.lastTrade = t
			}
		}
	}
	for stock := range trails {
		c.endRun(stock, &trails[stock])
	}
}

func (c *stockChecker) get(field market.Field, t, stock int) float64 {
	return c.Fields[field].Get(t, stock)
}

// checkGap leaves out the days that the whole market lacks.
func (c *stockChecker) checkGap(stock, last, t int) {
	first, count := 0, 0
	for day := t - 1; day > last; day-- {
		if !c.days[day].lacking {
			first, count = day, count+1
		}
	}
	if count > 0 {
		c.found.add(Gap, Fault{Ticker: c.Tickers[stock], Date: c.Dates[first], Days: count, gravity: float64(count)})
	}
}

func (c *stockChecker) checkMove(stock int, s *trail, t int) {
	const narrowestLimit = 0.04
	before, now := c.Comparable(s.last, t, stock)
	if math.Abs(now-before) < narrowestLimit*before || c.days[t].afterHole || s.first > 0 && t-s.first < debutDays {
		return
	}
	price, previous, ratio := c.get(market.Close, t, stock), c.get(market.Close, s.last, stock), now/before
	suspicious, limit := false, 0.0
	if s.lastTrade == t-1 { // there may be no limit after a suspension
		suspicious, limit = c.limits.On(t).Exceeds(stock, price/ratio, price)
	}
	if !suspicious && (limit > 0 || max(ratio, 1/ratio) < WildRatio) {
		return
	}
	kind, fault := Jump, Fault{Ticker: c.Tickers[stock], Date: c.Dates[t], Days: 1, Value: ratio - 1, Against: limit, gravity: math.Abs(math.Log(ratio))}
	isUnadjusted := math.Abs(price/previous/ratio-1) < splitTolerance
	if isUnadjusted && isSplitRatio(1/ratio) && !c.isNear(previous, t+1, stock) && !c.isNear(price, s.last-1, stock) {
		kind, fault.Value, fault.Against = Split, price, previous
	}
	c.found.add(kind, fault)
}

// isNear reports whether a day's close is about a price, which tells one bad close from a lasting change.
func (c *stockChecker) isNear(price float64, t, stock int) bool {
	return t >= 0 && t < len(c.Dates) && math.Abs(c.get(market.Close, t, stock)/price-1) < 2*splitTolerance
}

// isSplitRatio reports whether shares are commonly multiplied by about this much, as by 1.3 for three bonus shares in ten.
func isSplitRatio(ratio float64) bool {
	return slices.ContainsFunc([]float64{1.2, 1.3, 1.4, 1.5, 1.6, 1.8, 2, 2.2, 2.5, 3, 4, 5, 7, 10, 20, 1. / 2, 1. / 3, 1. / 4, 1. / 5, 1. / 8, 1. / 10, 1. / 20},
		func(common float64) bool { return math.Abs(ratio/common-1) < splitTolerance })
}

func (c *stockChecker) checkRange(stock, t int) {
	high, low := c.get(market.High, t, stock), c.get(market.Low, t, stock)
	open, price := c.get(market.Open, t, stock), c.get(market.Close, t, stock)
	excess := 0.0
	for _, beyond := range [...]float64{low - high, price - high, open - high, low - price, low - open} {
		if beyond > excess {
			excess = beyond
		}
	}
	if excess > rangeTolerance*price {
		known := func(v float64) float64 {
			if math.IsNaN(v) {
				return 0
			}
			return v
		}
		c.found.add(BadRange, Fault{Ticker: c.Tickers[stock], Date: c.Dates[t], Days: 1, Value: known(high), Against: known(low), gravity: excess / price})
	}
}

func (c *stockChecker) checkStale(stock int, s *trail, t int) {
	if s.same == 0 || c.get(market.Close, t, stock) != c.get(market.Close, s.lastTrade, stock) {
		c.endRun(stock, s)
		s.sameSince, s.same, s.repeated, s.wasRepeated = t, 1, 1, false
		return
	}
	if s.same, s.repeated = s.same+1, s.repeated+1; c.get(market.Volume, t, stock) != c.get(market.Volume, s.lastTrade, stock) {
		s.repeated = 1
	}
	s.wasRepeated = s.wasRepeated || s.repeated >= RepeatedDays
}

func (c *stockChecker) endRun(stock int, s *trail) {
	if s.same >= StaleDays || s.wasRepeated {
		c.found.add(Stale, Fault{Ticker: c.Tickers[stock], Date: c.Dates[s.sameSince], Days: s.same, Value: c.get(market.Close, s.sameSince, stock), gravity: float64(s.same)})
	}
}
