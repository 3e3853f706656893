package forecast

import (
	"math"
	"slices"
)

// A role is what a fact says of one year's forecast.
type role uint8

const (
	roleNone   role = iota
	roleNew         // its value
	roleOld         // its value before
	roleChange      // its stated revision, in percent
	roleKept        // that it stands
	roleMoved       // that it changed
)

type fact struct {
	role      role
	metric    metric
	unit      unit
	action    action // the verb of a new value
	foreign   bool
	tentative bool // until the rest of its sentence supports it
	iffy      bool // under a scenario
	ours      bool // said with 我们 or a revision
	year      int  // 0 if a verb names none
	list      int  // the same for the new values of one list
	until     int  // the year after a list that may be one of results, else 0
	value     float64
	scale     float64 // 0 if no unit is given
}

type facts []fact

// maxFacts bounds the work on one text. A text with more is not one report.
const maxFacts = 512

func (p *parser) add(f fact) {
	if f.role == roleNew && f.tentative {
		p.hesitant = true
	}
	if len(p.facts) >= maxFacts {
		p.overflowed = true
	} else if !math.IsNaN(f.value) {
		p.facts = append(p.facts, f)
	}
}

// note records a verb for each of its years.
func (p *parser) note(r role, m metric, y years) {
	for i := range max(y.n, 1) {
		p.add(fact{role: r, metric: m, year: y.first + i})
	}
}

// dated resolves 今年 and drops the past, in place. Last year stays: it is
// forecast until its results are out.
func (fs facts) dated(published int) facts {
	known := published >= 1900 && published < 3000
	for i, f := range fs {
		switch relative := f.year >= thisYear && f.year < unstated; {
		case relative && known:
			fs[i].year += published - thisYear
		case relative:
			fs[i].year += unstated - thisYear
		}
	}
	return slices.DeleteFunc(fs, func(f fact) bool {
		return known && (f.year != 0 && f.year < published-1 || f.until != 0 && f.until <= published)
	})
}

// trust orders new values: the lower, the likelier to be the report's forecast.
func (f fact) trust() int {
	rank := int(f.metric)
	if f.iffy {
		rank += 100
	}
	if rank *= 2; !f.ours {
		rank++
	}
	return rank
}

// amount returns a value in yuan. One with no unit takes that of its counterpart.
func (f fact) amount(counterpart fact) float64 {
	switch {
	case f.scale != 0:
		return f.value * f.scale
	case counterpart.scale != 0:
		return f.value * counterpart.scale
	}
	return f.value
}

// alike tells whether two metrics are names for one line.
func alike(a, b metric) bool { return a == b || a.isNetProfit() && b.isNetProfit() }

// agree allows for one figure being a rounding of the other.
func agree(a, b float64) bool { return math.Abs(a-b) <= 0.02*math.Max(math.Abs(a), math.Abs(b)) }

// find returns the most trusted fact of a role, metric and year. It is false
// if there is none, or two equally trusted disagree.
func (fs facts) find(r role, m metric, year int) (best fact, ok bool) {
	for _, f := range fs {
		if f.role != r || f.year != year || !alike(f.metric, m) {
			continue
		}
		if best.role == roleNone || f.trust() < best.trust() {
			best, ok = f, true
		} else if f.trust() == best.trust() && !agree(f.amount(best), best.amount(f)) {
			ok = false
		}
	}
	return best, ok
}

// profits returns the new net profits in yuan. A list that is contradicted in
// one year is dropped for all.
func (fs facts) profits() map[int]float64 {
	var doubted []int
	for _, f := range fs {
		if f.role == roleNew && f.metric.isNetProfit() {
			if best, ok := fs.find(roleNew, net, f.year); !ok || !agree(f.amount(best), best.amount(f)) {
				doubted = append(doubted, f.list)
			}
		}
	}
	var profits map[int]float64
	for _, f := range fs {
		if f.role != roleNew || !f.metric.isNetProfit() || f.year >= unstated || f.foreign || slices.Contains(doubted, f.list) {
			continue
		}
		old, _ := fs.find(roleOld, net, f.year)
		if _, seen := profits[f.year]; seen || f.unit != money && (f.unit != bare || old.unit != money) {
			continue
		}
		if profits == nil {
			profits = map[int]float64{}
		}
		profits[f.year] = math.Round(f.amount(old))
	}
	return profits
}

// revision returns the revision of the nearest year that has one.
func (fs facts) revision() (percent float64, year int, ok bool) {
	var candidates []int
	for _, f := range fs {
		if f.year != 0 && (f.role == roleOld || f.role == roleChange || f.role == roleKept) {
			candidates = append(candidates, f.year)
		}
	}
	slices.Sort(candidates)
	for _, year = range slices.Compact(candidates) {
		if percent, ok = fs.revisionOf(year); ok {
			break
		}
	}
	if !ok {
		year, ok = fs.allKept()
	}
	if !ok || year >= unstated {
		year = 0
	}
	return percent + 0, year, ok // adding 0 turns -0 into 0
}

// revisionOf prefers net profit to the other metrics, and figures to words.
func (fs facts) revisionOf(year int) (float64, bool) {
	for _, m := range [...]metric{net, adjusted, perShare} {
		// EPS that moves while the forecast stands reflects a new number of shares.
		_, stands := fs.find(roleKept, net, year)
		if now, percent, ok := fs.compare(m, year); ok && !fs.belied(now) && (m != perShare || !stands || percent == 0) {
			return percent, true
		}
		if change, ok := fs.find(roleChange, m, year); ok {
			return change.value, true
		}
	}
	kept := false
	for _, f := range fs {
		if f.year == year && (f.role == roleMoved || f.role == roleOld) {
			return 0, false
		}
		kept = kept || f.year == year && f.role == roleKept
	}
	return 0, kept
}

// compare returns a year's new value and its revision from the old one.
func (fs facts) compare(m metric, year int) (now fact, percent float64, ok bool) {
	now, hasNew := fs.find(roleNew, m, year)
	old, hasOld := fs.find(roleOld, m, year)
	if !hasNew || !hasOld || now.unit != old.unit && now.unit != bare && old.unit != bare ||
		now.foreign != old.foreign && now.unit == old.unit {
		return now, 0, false
	}
	percent, ok = Percent(now.amount(old), old.amount(now))
	return now, percent, ok
}

// belied tells whether every year of a list moves against its verb, as EPS does
// when the number of shares has changed.
func (fs facts) belied(now fact) bool {
	if now.action != raise && now.action != cut {
		return false
	}
	against := false
	for year := now.year; year < now.year+maxYears; year++ {
		if f, percent, ok := fs.compare(now.metric, year); ok && f.list == now.list && percent != 0 {
			if (percent > 0) == (now.action == raise) {
				return false
			}
			against = true
		}
	}
	return against
}

// allKept tells whether the text keeps its forecasts, naming no year, and moves
// none. The year is then the first it forecasts.
func (fs facts) allKept() (year int, ok bool) {
	for _, f := range fs {
		switch {
		case f.role == roleMoved || f.role == roleOld || f.role == roleChange:
			return 0, false
		case f.role == roleKept && f.year == 0:
			ok = true
		case f.role == roleNew && (year == 0 || f.year < year):
			year = f.year
		}
	}
	return year, ok
}
