package series

import (
	"fmt"
	"math"
	"slices"

	"tidings/core/tally"
)

// The treatments of a period in which a series has no value.
const (
	Refuse = "refuse"
	Drop   = "drop"
	Carry  = "carry"
)

func (p Pair) isComplete(t int) bool { return !math.IsNaN(p.Values[0][t] + p.Values[1][t]) }

// overlap returns the periods from the first in which both series have a value to the last.
func (p Pair) overlap(leftOut *tally.Counts) (Pair, error) {
	first, end := 0, p.Len()
	for first < end && !p.isComplete(first) {
		first++
	}
	for first < end && !p.isComplete(end-1) {
		end--
	}
	if first == end {
		return p, fmt.Errorf("%q and %q never have a value in the same period; check their dates, and --from and --to", p.Names[0], p.Names[1])
	}
	leftOut.Add("periods before both series begin or after one ends", p.Len()-(end-first))
	return p.Keep(func(t int) bool { return first <= t && t < end }), nil
}

// closeGaps applies a treatment to an overlap. Neither treatment reads a later value.
func (p Pair) closeGaps(treatment string, leftOut *tally.Counts) (closed Pair, warnings []string, err error) {
	for i, values := range p.Values {
		first := slices.IndexFunc(values, math.IsNaN)
		if first < 0 {
			continue
		}
		carried, count := slices.Clone(values), 0
		for t, v := range carried {
			if math.IsNaN(v) {
				carried[t], count = carried[t-1], count+1
			}
		}
		gaps := fmt.Sprintf("%q has gaps: its value is missing in %d of %d periods, first at %s", p.Names[i], count, p.Len(), p.Place(first))
		switch treatment {
		case Drop:
			warnings = append(warnings, gaps+". Those periods are dropped, so one lag may span several.")
		case Carry:
			p.Values[i], warnings = carried, append(warnings, gaps+". Each takes the value before it, so the series may seem to lag when it is only stale.")
		default:
			return p, nil, fmt.Errorf("%s; pass --gaps drop to leave those periods out, or --gaps carry to repeat the value before", gaps)
		}
	}
	closed = p.Keep(p.isComplete)
	leftOut.Add("periods with a gap", p.Len()-closed.Len())
	return closed, warnings, nil
}

// jumps warns of periods that have no row at all: steps far longer than the usual one, and than any holiday.
func (p Pair) jumps() []string {
	const longestHoliday = 14 // days
	steps, least := make([]int, p.Len()-1), 0
	for t := range steps {
		if p.Dates == nil {
			steps[t] = p.Lines[t+1] - p.Lines[t]
		} else {
			steps[t], least = int(p.Dates[t+1]-p.Dates[t]), longestHoliday
		}
	}
	if len(steps) == 0 {
		return nil
	}
	limit := max(least, slices.Sorted(slices.Values(steps))[len(steps)/2]*3/2)
	long := keep(steps, func(t int) bool { return steps[t] > limit })
	if long == nil {
		return nil
	}
	t := slices.Index(steps, slices.Max(long))
	return []string{fmt.Sprintf("The rows have gaps, %d in all; the longest is between %s and %s. The tests take the rows on its two sides for neighbours.",
		len(long), p.Place(t), p.Place(t+1))}
}
