package evaluate

import (
	"slices"

	"tidings/core/market"
	"tidings/core/tally"
)

// Candidate is a factor to test.
type Candidate struct {
	Name   string
	Values market.Panel
	Trade  market.Trade
	// IsSize marks the size factor, of which neutralising on size would leave nothing.
	IsSize bool
	// IsDaily marks a factor that is known to be daily, however often it lacks a score.
	IsDaily bool
	// LeftOut counts the values that the caller withheld.
	LeftOut tally.Counts
}

// subject is a candidate placed on the trading days and stocks of the prices.
type subject struct {
	Candidate
	execution *market.Execution
	width     int
	places    []int // of its tickers among those of the prices; nil if they are the same
	// By trading day: the candidate's row, or -1, and how many stocks with prices have a value in it.
	source, counts []int
}

// place moves a value dated on a closed day, such as a month's last Sunday, to
// the next trading day, unless that day has values of its own.
func place(c Candidate, prices *market.Prices) *subject {
	s := &subject{Candidate: c, width: len(prices.Tickers), source: slices.Repeat([]int{-1}, len(prices.Dates)), counts: make([]int, len(prices.Dates))}
	if !slices.Equal(c.Values.Tickers, prices.Tickers) {
		s.places = market.Places(prices.Tickers, c.Values.Tickers)
	}
	given, priced := make([]int, len(c.Values.Dates)), make([]int, len(c.Values.Dates))
	market.EachRow(0, len(given), func(buffer *[]float64, r int) {
		if given[r] = market.CountPresent(c.Values.Row(r)); s.places == nil {
			priced[r] = given[r]
		} else {
			priced[r] = market.CountPresent(s.spread(r, buffer))
		}
	})
	clock := market.Clock{Days: prices.Dates}
	for r, date := range c.Values.Dates {
		if t, rolls := clock.Roll(date); rolls && priced[r] > 0 {
			s.source[t], s.counts[t] = r, priced[r]
		}
	}
	s.LeftOut = slices.Clone(c.LeftOut)
	s.LeftOut.Add("values on a date or stock without prices", sum(given)-sum(s.counts))
	return s
}

func sum(counts []int) (total int) {
	for _, count := range counts {
		total += count
	}
	return total
}

// row returns the values of trading day t, which must not be changed.
func (s *subject) row(t int, buffer *[]float64) []float64 {
	if t < 0 {
		return s.spread(-1, buffer)
	}
	return s.spread(s.source[t], buffer)
}

func (s *subject) spread(r int, buffer *[]float64) []float64 {
	if r >= 0 && s.places == nil {
		return s.Values.Row(r)
	}
	row := sized(buffer, s.width)
	if market.Blank(row); r >= 0 {
		market.OverlayRow(row, s.Values.Row(r), s.places)
	}
	return row
}

// span returns the days first <= t < end outside which no day has that many values.
func (s *subject) span(fewest int) (first, end int) {
	end = len(s.counts)
	for first < end && s.counts[first] < fewest {
		first++
	}
	for first < end && s.counts[end-1] < fewest {
		end--
	}
	return first, end
}

// thin keeps, on each rebalancing day, the latest values since the one before.
func (s *subject) thin(isDue func(t int) bool) {
	before, source, count := sum(s.counts), -1, 0
	for t := range s.source {
		if s.source[t] >= 0 {
			source, count = s.source[t], s.counts[t]
		}
		if s.source[t], s.counts[t] = -1, 0; isDue(t) {
			s.source[t], s.counts[t], source, count = source, count, -1, 0
		}
	}
	s.LeftOut.Add("values between rebalancing dates", before-sum(s.counts))
}

// sized returns the buffer at a length, whatever it holds.
func sized[T any](buffer *[]T, length int) []T {
	*buffer = slices.Grow((*buffer)[:0], length)[:length]
	return *buffer
}

// latest returns the last day up to t that has values, or -1.
func (s *subject) latest(t int) int {
	for t >= 0 && s.source[t] < 0 {
		t--
	}
	return t
}
