package splice

import (
	"cmp"
	"math"
	"slices"

	"tidings/core/market"
)

// Market is what the stocks of one import share.
type Market struct {
	Rules market.Rules
	// Dates are those on which any stock has a price, around the import's.
	Dates []market.Date
	// Follows reports whether no trading day lies between two dates that are more than a weekday apart.
	Follows func(a, b market.Date) bool
}

// Stock joins the prices of one stock.
type Stock struct {
	*Market
	board *market.Board
}

// Stock returns the joiner of a ticker.
func (m *Market) Stock(ticker string) Stock { return Stock{m, m.Rules.Board(ticker)} }

// Join adds an export to a history, whose memory it reuses. Both rise by date. Unless the export is to replace
// them, the history's prices stay; rebased lists the dates on which the export's differ by their base alone.
// A day on which they really conflict is left out, for the caller to refuse.
func (s Stock) Join(history, export []Day, replace bool) (joined []Day, rebased []market.Date) {
	if len(history) == 0 || len(export) == 0 {
		return append(history, export...), nil
	}
	start, _ := slices.BinarySearchFunc(history, export[0].Date, func(d Day, date market.Date) int { return cmp.Compare(d.Date, date) })
	start = max(start-1, 0)
	meetings := meet(history[start:], export)
	explain(meetings)
	if !replace {
		meetings = slices.DeleteFunc(meetings, func(m meeting) bool { return m.differs && !m.rebased })
	}
	for i := range meetings {
		m := &meetings[i]
		if m.settle(replace); m.rebased && !replace {
			rebased = append(rebased, m.Date)
		}
		if i > 0 && (m.touched || meetings[i-1].touched) {
			s.connect(&meetings[i-1], m, start+i, replace)
		}
	}
	joined = history[:start]
	for i := range meetings {
		joined = append(joined, meetings[i].Day)
	}
	return joined, rebased
}

// settle chooses the day's prices.
func (m *meeting) settle(replace bool) {
	switch {
	case m.given == nil || m.differs && !replace:
		m.Day = *m.old
	case m.old == nil:
		m.Day, m.touched = *m.given, true
	case replace:
		m.Day, m.touched = *m.given, true
		m.fill(m.old)
	default:
		m.Day = *m.old
		if m.fill(m.given); math.IsNaN(m.old.Link) {
			m.Link = m.Supplied
		}
		m.touched = (m.PreClose > 0) != (m.old.PreClose > 0) || (m.AdjClose > 0) != (m.old.AdjClose > 0) || (m.AdjFactor > 0) != (m.old.AdjFactor > 0)
	}
}

// connect settles the return from a to b, the next day with a price. age counts the stock's days before b.
func (s Stock) connect(a, b *meeting, age int, replace bool) {
	stored := a.old != nil && b.old != nil
	switch {
	case a.given != nil && b.given != nil:
		told := moveOf(a.given, b.given)
		if told.basis == market.Close && stored && (!replace || unlinked(&a.Day, &b.Day).basis != market.Close) {
			b.keep(a)
			return
		}
		b.follow(&a.Day, told.growth())
		b.bare, b.blind, b.dropped = b.given.bare, b.given.blind, b.given.dropped
	case stored && (a.moved || b.moved):
		b.keep(a)
	case stored && (a.rebased && a.adjustmentDiffers() || b.rebased && b.adjustmentDiffers()): // rebased, or corrected
		s.bridge(&a.Day, &b.Day, age, false)
	case stored && unlinked(&a.Day, &b.Day).basis == unlinked(a.old, b.old).basis:
		if b.Link = b.Supplied; b.old.Link > 0 { // a corrected close corrects the return
			b.follow(&a.Day, moveOf(a.old, b.old).growth()*(b.Close/b.old.Close)/(a.Close/a.old.Close))
		}
		b.bare, b.blind, b.dropped = b.old.bare, b.old.blind, b.old.dropped
	default:
		s.bridge(&a.Day, &b.Day, age, a.old == nil)
	}
}

// keep leaves the return since the day before as the history has it.
func (m *meeting) keep(before *meeting) {
	m.follow(&before.Day, moveOf(before.old, m.old).growth())
	m.bare, m.blind, m.dropped = m.old.bare, m.old.blind, m.old.dropped
}

func unlinked(from, to *Day) move {
	next := *to
	next.Link = 0
	return moveOf(from, &next)
}

// bridge settles the return between days of two exports that do not overlap there.
func (s Stock) bridge(a, b *Day, age int, backfill bool) {
	b.Link, b.bare, b.blind, b.dropped = 0, false, false, false
	m, quoted, weekdays := moveOf(a, b), b.Close/a.Close, market.Weekdays(a.Date, b.Date)
	if m.basis == market.PreClose {
		return
	}
	before, now := m.slack()
	slack := before + now + priceRounding(b.Close)
	if b.PreClose > 0 {
		told := b.Close / b.PreClose
		if math.Abs(math.Log(told/m.growth())) <= slack+priceRounding(b.PreClose) {
			return
		}
		if weekdays <= 1 || b.PreClose == a.Close || s.Follows(a.Date, b.Date) { // else the days between may be missing
			b.follow(a, told)
			return
		}
	}
	// A factor that has not changed, and is not the 1 at which a forward-adjusted export ends, has kept its base.
	b.bare, b.blind = m.basis == market.Close, m.basis != market.AdjFactor || a.AdjFactor != b.AdjFactor || a.AdjFactor == 1
	isNew := age < debutDays && a.Date-market.Date(2*age) > s.Dates[0]
	wild := func(growth float64) bool {
		if limit := s.board.LimitOn(b.Date); limit > 0 {
			return !isNew && s.beyondLimit(a, b, growth)
		}
		return weekdays <= shortGap && isSplit(growth)
	}
	// adjustment is what the columns say was paid or split on this very day, unless their base has moved.
	adjustment := math.Log(m.growth() / quoted)
	const largestDividend = 0.08
	switch {
	case !b.blind:
	case math.Abs(adjustment) > slack+priceRounding(a.Close) && !wild(quoted) && (adjustment < 0 || wild(m.growth()) ||
		weekdays <= shortGap && (backfill && m.basis == market.AdjClose && adjustment < largestDividend ||
			adjustment > largestDividend && math.Abs(math.Log(quoted)) < math.Abs(math.Log(m.growth())))):
		b.follow(a, quoted)
	case wild(m.growth()):
		s.drop(a, b)
	}
}

const (
	// debutDays is the longest that a new stock trades without a limit.
	debutDays = 5
	// shortGap is the most weekdays over which a move is still judged as one day's.
	shortGap = 6
)

// beyondLimit reports whether a stock that traded on two days in a row moved by half as much again as its limit allows.
// A weekday between them may be one whose prices are missing, so it adds a limit.
func (s Stock) beyondLimit(a, b *Day, growth float64) bool {
	const narrowest = 0.05
	if math.Abs(growth-1) < narrowest || a.Volume == 0 || b.Volume == 0 {
		return false
	}
	limit, days := s.board.LimitOn(b.Date), float64(max(market.Weekdays(a.Date, b.Date), 1))
	margin := limit/2 + 0.01/a.Close
	return limit > 0 && market.Find(s.Dates, b.Date)-market.Find(s.Dates, a.Date) == 1 &&
		(growth > math.Pow(1+limit, days)+margin || growth < math.Pow(1-limit, days)-margin)
}

// isSplit reports whether a price changed about as it does in a split of 3 for 2, or of a whole number for 1, or the reverse.
func isSplit(growth float64) bool {
	const tolerance = 0.06
	ratio := max(growth, 1/growth)
	return math.Abs(ratio/1.5-1) < tolerance || ratio > 1.5 && math.Abs(ratio/math.Round(ratio)-1) < tolerance
}

// drop takes a move for no return. The market value's move stands in for it if that is possible, and otherwise none.
func (s Stock) drop(a, b *Day) {
	b.Link, b.dropped = b.Close, true
	if growth := b.TotalCap / a.TotalCap; growth > 0 && !isSplit(growth) && !s.beyondLimit(a, b, growth) {
		b.Link = b.linkFor(growth)
	}
}
