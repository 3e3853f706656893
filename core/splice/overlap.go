package splice

import "math"

// meeting is a date of the joined prices, with what the history and the export each say of it.
type meeting struct {
	Day
	old, given *Day
	// differs is set if the two disagree, and rebased if another adjustment base explains that.
	differs, rebased bool
	moved            bool // that is sure: it is neither rounding nor a corrected adjustment
	touched          bool // the export may change a return that starts or ends here
}

func meet(history, export []Day) []meeting {
	meetings := make([]meeting, 0, max(len(history), len(export))+1)
	for len(history)+len(export) > 0 {
		var m meeting
		if len(export) == 0 || len(history) > 0 && history[0].Date <= export[0].Date {
			m.old, history = &history[0], history[1:]
		}
		if m.old == nil || len(export) > 0 && export[0].Date == m.old.Date {
			m.given, export = &export[0], export[1:]
		}
		m.differs = m.isShared() && m.old.differsFrom(m.given)
		meetings = append(meetings, m)
	}
	return meetings
}

func (m *meeting) isShared() bool { return m.old != nil && m.given != nil }

// explain marks the days on which the export differs only by its base: its prices keep their
// proportions within the day, and give the same returns to the shared days beside it.
func explain(meetings []meeting) {
	for i := range meetings {
		m := &meetings[i]
		if !m.differs {
			continue
		}
		agree, witnessed := inProportion(m.old, m.given)
		hasNeighbour := false
		if i > 0 && meetings[i-1].isShared() {
			agree, hasNeighbour = agree && sameReturn(&meetings[i-1], m), true
		}
		if i+1 < len(meetings) && meetings[i+1].isShared() {
			agree, hasNeighbour = agree && sameReturn(m, &meetings[i+1]), true
		}
		closeMoved := beyondRounding(m.old.Close, m.given.Close)
		m.rebased = agree && (hasNeighbour || witnessed || !closeMoved)
		m.moved = m.rebased && (closeMoved || hasNeighbour && m.adjustmentDiffers())
	}
}

func beyondRounding(a, b float64) bool {
	return math.Abs(math.Log(a/b)) > 1.01*(priceRounding(a)+priceRounding(b))
}

func (m *meeting) adjustmentDiffers() bool {
	return m.differs && (beyondRounding(m.old.AdjClose, m.given.AdjClose) || Differ(m.old.AdjFactor, m.given.AdjFactor))
}

func sameReturn(a, b *meeting) bool {
	old, given := moveOf(a.old, b.old), moveOf(a.given, b.given)
	oldBefore, oldNow := old.slack()
	givenBefore, givenNow := given.slack()
	slack := oldBefore + oldNow + givenBefore + givenNow
	// A price that both have is rounded alike in both.
	if old.before == given.before {
		slack -= 2 * min(oldBefore, givenBefore, priceRounding(old.before))
	}
	if old.now == given.now {
		slack -= 2 * min(oldNow, givenNow, priceRounding(old.now))
	}
	return math.Abs(math.Log(old.growth()/given.growth())) <= 1.01*slack+float32Noise
}

// inProportion reports whether a day's quoted prices all differ by the ratio of its
// closes, and whether one of them is another price than the close, which rules out a corrected close.
func inProportion(old, given *Day) (agree, witnessed bool) {
	ratio, slack := given.Close/old.Close, priceRounding(given.Close)+priceRounding(old.Close)
	if ratio == 1 {
		slack = 0
	}
	was, is := old.Places(), given.Places()
	for f := 1; f < quotedFields; f++ {
		if a, b := *was[f], *is[f]; a > 0 && b > 0 {
			if math.Abs(math.Log(b/a/ratio)) > 1.01*(slack+priceRounding(a)+priceRounding(b)) {
				return false, false
			}
			witnessed = witnessed || a != old.Close
		}
	}
	return true, witnessed
}
