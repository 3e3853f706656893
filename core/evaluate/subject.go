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
	places    []int // of its tickers among those of the prices
	aligned   bool  // its tickers are those of the prices
	// By trading day: the candidate's rows, each laid over those before it, and how many stocks with prices they give a value.
	sources [][]int
	counts  []int
	// steady is the day from which a date without values means no opinion, and not that the factor is
	// a slower one: the day on which it first had values twice running. No later data can move it.
	steady int
}

// place files a value dated on a closed day, such as a month's last Sunday, under the
// trading day before, behind that day's own. Both then trade at the first close after their date.
func place(c Candidate, prices *market.Prices) *subject {
	days := len(prices.Dates)
	s := &subject{
		Candidate: c, width: len(prices.Tickers), places: market.Places(prices.Tickers, c.Values.Tickers),
		aligned: slices.Equal(c.Values.Tickers, prices.Tickers), sources: make([][]int, days), counts: make([]int, days),
	}
	clock := market.Clock{Days: prices.Dates}
	for r, date := range c.Values.Dates {
		switch t, rolls := clock.Roll(date); {
		case rolls && prices.Dates[t] == date:
			s.sources[t] = []int{r}
		case rolls && t > 0 && c.Trade == market.NextClose:
			closed := s.sources[t-1]
			at := len(closed)
			if at > 0 && c.Values.Dates[closed[at-1]] == prices.Dates[t-1] {
				at--
			}
			s.sources[t-1] = slices.Insert(closed, at, r)
		}
	}
	market.EachRow(0, days, func(buffer *[]float64, t int) { s.counts[t] = market.CountPresent(s.row(t, buffer)) })
	s.LeftOut = slices.Clone(c.LeftOut)
	if !s.aligned || slices.ContainsFunc(c.Values.Dates, func(date market.Date) bool { return market.Find(prices.Dates, date) < 0 }) {
		s.LeftOut.Add("values on a date or stock without prices", c.Values.Count()-sum(s.counts))
	}
	s.findSteady(func(int) bool { return true })
	return s
}

func sum(counts []int) (total int) {
	for _, count := range counts {
		total += count
	}
	return total
}

func (s *subject) findSteady(isDue func(t int) bool) {
	before := 0
	for s.steady = 0; s.steady < len(s.counts) && !s.IsDaily; s.steady++ {
		if count := s.counts[s.steady]; isDue(s.steady) && count > 0 && before > 0 {
			return
		} else if isDue(s.steady) {
			before = count
		}
	}
}

// row returns the values of trading day t, which must not be changed.
func (s *subject) row(t int, buffer *[]float64) []float64 { return s.merge(s.sources[t], buffer) }

func (s *subject) merge(rows []int, buffer *[]float64) []float64 {
	if len(rows) == 1 && s.aligned {
		return s.Values.Row(rows[0])
	}
	merged := sized(buffer, s.width)
	market.Blank(merged)
	for _, r := range rows {
		market.OverlayRow(merged, s.Values.Row(r), s.places)
	}
	return merged
}

// mostStale is the most trading days for which a slow factor's values stand: a little over half a year.
const mostStale = 130

// known returns the values that stand on day t: its own, or the latest of a factor that is not daily.
func (s *subject) known(t int, buffer *[]float64) []float64 {
	for day := t; day >= max(t-mostStale, 0); day-- {
		if s.counts[day] > 0 || t >= s.steady {
			return s.row(day, buffer)
		}
	}
	return s.merge(nil, buffer)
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

// scheduled returns the subject on the rebalancing days among from <= t < to. Each takes the last values since
// the one before; or each stock's own last value, if those cover under half of the stocks that had any.
func (s subject) scheduled(from, to int, isDue func(t int) bool) *subject {
	sources, counts := make([][]int, len(s.sources)), make([]int, len(s.counts))
	market.EachRow(from, to, func(buffer *[]float64, t int) {
		var rows []int
		for day := t; isDue(t) && day >= from && (day == t || !isDue(day)); day-- {
			if rows = slices.Concat(s.sources[day], rows); counts[t] == 0 {
				sources[t], counts[t] = s.sources[day], s.counts[day]
			}
		}
		if len(rows) > len(sources[t]) {
			if all := market.CountPresent(s.merge(rows, buffer)); 2*counts[t] < all {
				sources[t], counts[t] = rows, all
			}
		}
	})
	s.LeftOut.Add("values outside the period", sum(s.counts[:from])+sum(s.counts[to:]))
	s.LeftOut.Add("values between rebalancing dates", sum(s.counts[from:to])-sum(counts))
	s.sources, s.counts = sources, counts
	s.findSteady(isDue)
	return &s
}

// sized returns the buffer at a length, whatever it holds.
func sized[T any](buffer *[]T, length int) []T {
	*buffer = slices.Grow((*buffer)[:0], length)[:length]
	return *buffer
}
