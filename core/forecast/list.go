package forecast

import "math"

// An item is one figure of a list, with what its own brackets say.
type item struct {
	value  float64 // NaN for a placeholder
	scale  float64 // 0 until a unit is known
	signed bool
	note   role    // roleOld, roleChange, roleKept or roleNone
	noted  float64 // the old value or the change
	// notedScale is the old value's own scale, 0 if it shares the item's.
	notedScale float64
}

// A list is a run of figures, such as 1.2/1.5/1.9亿元.
type list struct {
	items   [maxYears]item
	n       int
	unit    unit
	foreign bool
	vague   bool // a range, or too damaged to read
}

// at returns token i, or an unknown one beyond either end.
func (p *parser) at(i int) *token {
	if i < 0 || i >= len(p.tokens) {
		return &blank
	}
	return &p.tokens[i]
}

// figureAt returns the index of the number in a figure that starts at token i, or -1.
func (p *parser) figureAt(i int) int {
	if k := p.at(i).kind; k == dash || k == plus || k == loss || k == gain {
		i++
	}
	if p.at(i).kind == measure && p.at(i).foreign { // US$1.2
		i++
	}
	if p.at(i).kind != number {
		return -1
	}
	return i
}

// placeholderAt tells whether token i is the dash of "-/1.2/1.5".
func (p *parser) placeholderAt(i int) bool {
	return p.at(i).kind == dash && p.at(i+1).kind == and
}

// readList reads the list that starts at token i, and returns the index after it.
func (p *parser) readList(i int) (l list, next int) {
	itemized, inLoss := false, false
	for {
		it, lead := item{value: math.NaN()}, p.at(i).kind
		if digits := p.figureAt(i); digits >= 0 {
			it.value, it.signed = p.at(digits).value, digits > i && lead != measure
			if lead == dash || lead == loss {
				it.value = -it.value
			}
			// In "亏损1/2亿元" the second figure may be either sign.
			l.vague = l.vague || math.IsNaN(it.value) || inLoss && !it.signed
			l.foreign = l.foreign || p.at(digits-1).foreign && digits > i
			i = digits
		}
		inLoss = lead == loss
		if l.n == maxYears {
			l.n, l.vague = l.n-1, true
		}
		l.items[l.n] = it
		l.n++
		i++
		measured := l.measure(p.at(i))
		if measured {
			i++
		}
		if after := p.bracketEnd(i); after > 0 {
			unitAfter := !measured && p.at(after).kind == measure
			if unitAfter {
				l.measure(p.at(after))
				after++
			}
			if itemized = itemized || p.at(after).kind == and && p.figureAt(after+1) >= 0; itemized {
				p.readNote(&l.items[l.n-1], i+1)
				i = after
			}
		}
		if !p.goesOn(&l, i) {
			l.vague = l.vague || p.at(i).kind == number
			return l, i
		}
		i++
	}
}

// goesOn tells whether token i joins another figure to the list.
func (p *parser) goesOn(l *list, i int) bool {
	digits := p.figureAt(i + 1)
	if digits < 0 {
		return p.at(i).kind == and && p.placeholderAt(i+1)
	}
	next := p.at(digits + 1)
	alike := l.unit == bare || next.kind == measure && next.unit == l.unit
	switch p.at(i).kind {
	case and:
		return true
	case comma:
		return alike && !l.vague && next.kind != closing && next.kind != unknown // not "，2）" or "，12个月"
	case dash:
		l.vague = true
		return true
	case to: // a range, unless it is "由1至2" or "5%至2亿元"
		if alike && !p.old {
			l.vague = true
			return true
		}
	}
	return false
}

// measure gives t, if it is a unit, to the items that have none yet.
func (l *list) measure(t *token) bool {
	if t.kind != measure {
		return false
	}
	l.vague = l.vague || l.unit != bare && l.unit != t.unit
	l.unit, l.foreign = t.unit, l.foreign || t.foreign
	for i := range l.n {
		if l.items[i].scale == 0 {
			l.items[i].scale = t.value
		}
	}
	return true
}

// bracketEnd returns the index after the short bracket that opens at token i, or 0.
func (p *parser) bracketEnd(i int) int {
	const longest = 32 // tokens
	if p.at(i).kind != opening {
		return 0
	}
	for j := i + 1; j < min(i+longest, len(p.tokens)); j++ {
		if p.tokens[j].kind == closing {
			return j + 1
		}
	}
	return 0
}

// readNote reads one item's bracket from token i: (原值1.5), (+0.03), (上调8%) or (不变).
func (p *parser) readNote(it *item, i int) {
	first, old, act := i, false, noAction
	for ; p.at(i).kind != closing; i++ {
		t := p.at(i)
		digits := p.figureAt(i)
		switch {
		case t.kind == earlier:
			old = true
		case t.kind == unchanged || t.action == keep:
			it.note = roleKept
		case t.kind == verb:
			act = t.action
		case t.kind == comma:
			old, act = false, noAction
		case t.kind == growth || t.kind == fiscal || t.kind == subject && !t.metric.isProfit():
			return
		case digits >= 0:
			value, u := p.at(digits).value, p.at(digits+1)
			if t.kind == dash || t.kind == loss {
				value = -value
			}
			switch {
			case u.kind == and || u.kind == dash:
			case u.unit == percent && (act == raise || act == cut):
				it.note, it.noted = roleChange, directed(value, digits > i, act)
			case u.unit != percent && old:
				it.note, it.noted = roleOld, value
				if u.kind == measure {
					it.notedScale = u.value
				}
			case i == first && digits > i && u.kind == closing:
				it.note, it.noted = roleOld, it.value-value
			}
			return
		}
	}
}

// directed gives an unsigned percentage the sign of its verb.
func directed(value float64, signed bool, act action) float64 {
	if act == cut && !signed {
		return -value
	}
	return value
}
