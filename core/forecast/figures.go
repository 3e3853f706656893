package forecast

import "math"

// An owner is a list of amounts that old values may refer back to.
type owner struct {
	metric metric
	years  years
	unit   unit
	scale  float64
	list   int
	own    bool // the analyst's
}

// takeList decides what the list in tokens [start, end) is, and records it.
func (p *parser) takeList(l *list, start, end int) {
	if p.at(end).kind == closing && p.depth == 0 { // an enumeration's "1）"
		return
	}
	m := p.metric
	if p.gap > slack || p.gap > 0 && p.gap < slack && l.n == 1 {
		m = noMetric
	}
	if after := p.at(end); after.kind == subject && l.unit != percent && (!p.named || m == noMetric) && !p.old {
		m = after.metric // 3/4亿元的归母净利润
	}
	if m == earnings && l.unit == yuan {
		m = perShare
	}
	if l.unit != percent && !p.old && p.at(end).kind == verb && p.at(end).action.revises() && p.at(end+1).kind == to {
		p.old, p.from = true, true // "4亿元上调至5亿元" without its 由
	}
	p.maskList(l, m, start)
	switch {
	case l.unit == percent:
		p.takePercents(l, m, start, end)
	case l.unit == count:
	case p.old, p.versus && p.act == noAction && !l.items[0].signed && p.at(start-1).kind == noun: // 较此前预测的5亿元
		p.takeOld(l, m, end)
	case p.depth > 0 && p.at(start-1).kind == opening && p.at(end).kind == closing && l.items[0].signed && l.unit != money:
		p.takeDifferences(l)
	case !p.growth && !p.versus:
		p.takeAmounts(l, m, start)
	}
	if p.loose == p.stated {
		if p.span.n == 0 || p.voice.expects && p.cued && p.stated.n > 1 {
			p.span = p.stated // "预计2025-2027年销量…" dates the profits too
		}
		p.loose = years{}
	}
	p.stated, p.listed, p.counted = years{}, true, true
	if p.from {
		p.old = false
	}
	if p.gap < slack {
		p.gap = slack
	}
}

// maskList masks for lists that give a forecast away, whether or not they can be read.
func (p *parser) maskList(l *list, m metric, start int) {
	if m == noMetric && p.named && p.gap <= 4*slack {
		m = p.metric // too far to read, too near to leave
	}
	several := l.n > 1 && (!l.vague || l.n > 2)
	yearly := several && (p.stated.n > 1 || p.loose.n > 1 || p.span.n > 1)
	cued := p.voice.expects || p.hopes
	switch {
	case p.old && !p.from && (p.metric == target || p.follows && p.at(start-1).kind != fiscal || p.follows && several):
		p.mask(words)
	case yearly && cued && !p.voice.pledged && !p.period && (m.isProfit() || m == revenue) && (!p.voice.foreign || l.n > 2):
		p.mask(figures)
	case p.voice.expects && p.voice.ours && p.cued && m.isProfit() && !p.old && !p.aside:
		p.mask(words)
	case p.follows && several && (p.metric == valuation || p.metric == perShare || l.unit == count && p.metric != other):
		p.mask(words)
	case p.follows && (p.at(0).kind == implies || p.at(0).kind == growth || p.versus):
		p.mask(words)
	}
}

// yearsFor returns the years of n figures: those just stated, or else the
// latest that are as many. Failing that it invents some.
func (p *parser) yearsFor(n int) years {
	switch {
	case p.stated.n == n:
		return p.stated
	case p.loose.n == n:
		return p.loose
	case p.stated.n == 0 && p.span.n == n:
		return p.span
	}
	p.invented += maxYears
	return years{unstated + p.invented, n}
}

// takeAmounts records new figures.
func (p *parser) takeAmounts(l *list, m metric, start int) {
	inherited := p.stated.n == 0 && p.loose.n != l.n
	y := p.yearsFor(l.n)
	last := l.items[l.n-1]
	p.lists++
	o := owner{metric: m, years: y, unit: l.unit, scale: last.scale, list: p.lists}
	if m == noMetric {
		o.metric = other
	}
	// "维持" and "新增" are common words, so they need more than a profit after them.
	governed := m.isProfit() && p.act != noAction && !p.aside && (p.we || p.noun || !l.foreign && !isEnglish(p.text) &&
		(p.leads && (l.n > 1 || p.stated.n == 1 || p.act.revises() && p.at(start-1).kind == to) || p.act.revises() && p.lastOld.n > 0))
	if governed && (p.act != keep || p.leads || p.noun) {
		p.metric = m
		p.govern()
	}
	if p.hopes && l.n > 1 {
		p.voice.expects = true
	}
	v := p.voice
	if l.n == 1 && v.stale {
		v.expects = false
	}
	sure := l.n > 1 && v.expects && !v.pledged && (y.first < unstated || v.ours) || v.expects && v.ours && (y.first < unstated || governed)
	likely := l.n > 1 || (v.expects || p.hopes) && !v.quoted || p.follows && inherited && p.at(0).kind == implies
	if m.isProfit() && !v.foreign && !p.period && !p.aside && (sure || likely) && !l.vague {
		o.own = true
		if sure || p.follows && inherited && y == p.span {
			p.mask(figures)
		}
		p.addAmounts(l, o, !sure)
	}
	if p.depth == 0 || o.own {
		p.owners[bare], p.owners[l.unit] = o, o
	}
	if (m.isProfit() || m == revenue) && !p.period {
		p.span, p.loose = y, years{}
	}
	p.act, p.lastOld, p.from = noAction, years{}, false
}

func isEnglish(text []rune) bool {
	return isLetter(text[0]) && isLetter(runeAt(text, 1)) && text[len(text)-1] < '一'
}

func (p *parser) addAmounts(l *list, o owner, tentative bool) {
	for i, it := range l.items[:l.n] {
		f := fact{
			role: roleNew, metric: o.metric, year: o.years.first + i, value: it.value, scale: it.scale, unit: l.unit,
			foreign: l.foreign, list: o.list, action: p.act, tentative: tentative, iffy: p.voice.iffy, ours: p.voice.ours,
		}
		if f.scale == 0 {
			f.scale = l.items[max(i-1, 0)].scale
		}
		if l.n > 1 && !f.ours {
			f.until = o.years.end()
		}
		p.add(f)
		if p.keepsAll && p.act != add {
			p.add(fact{role: roleKept, metric: f.metric, year: f.year})
		}
		if it.note != roleNone {
			f.role, f.value, p.supported = it.note, it.noted, true
			if it.notedScale != 0 {
				f.scale = it.notedScale
			}
			p.add(f)
		}
	}
}

// takeOld records earlier forecasts, under the years they were made for.
func (p *parser) takeOld(l *list, m metric, end int) {
	o := p.ownerOf(l, m)
	next := p.at(end)
	// In "由1上调至2" and "原预计…" the old figures come first.
	first := next.kind == to || next.kind == verb && (p.at(end+1).kind == to || p.figureAt(end+1) >= 0) || o.list == 0 ||
		p.depth == 0 && p.named && p.stated.n > 0 && o.metric != m
	y := p.stated
	if first {
		o = owner{metric: m, own: m.isProfit() && !p.voice.foreign && !p.period && !p.aside}
		if y.n == 0 || p.from {
			y = p.yearsFor(l.n)
		}
		if p.from && p.act == noAction && next.kind != verb && p.revised == noAction {
			o.own = false // "由1亿元增长至2亿元"
		}
		if o.own && !l.vague && p.cued && (l.n > 1 || p.we) && p.depth == 0 && y.first < unstated {
			p.mask(words)
		}
		p.span, p.oldRuns = y, !p.from
	} else if y.n == 0 && (l.n == o.years.n || l.n > 1 && l.n == o.years.n-1) {
		y = years{o.years.first, l.n} // a list one short lacks the year just added
	}
	p.growth, p.lastOld = false, y
	if !o.own || l.vague || y.n != l.n || p.from && !first && p.revised == noAction {
		return
	}
	p.supported = p.supported || !first
	for i, it := range l.items[:l.n] {
		f := fact{role: roleOld, metric: o.metric, year: y.first + i, value: it.value, scale: it.scale, unit: l.unit, foreign: l.foreign}
		p.add(f)
	}
}

// ownerOf returns the amounts that an old list revises: the last of its unit,
// unless it names another metric.
func (p *parser) ownerOf(l *list, m metric) owner {
	o := p.owners[l.unit]
	if last := p.owners[bare]; last.unit == bare && last.metric.isProfit() && (l.unit == money) != (last.metric == perShare) {
		o = last
	}
	switch {
	case m == o.metric, m.isNetProfit() && o.metric.isNetProfit(), m == earnings && o.metric.isProfit():
		return o
	case p.metric == noMetric && p.gap <= slack:
		return o // a sentence of old values alone
	case p.metric == o.metric && p.gap > slack && p.gap <= 2*slack && (p.depth == 0 || !p.counted):
		return o // a stray word, as in "前值应为"
	case l.unit == money && (p.metric == valuation || p.metric == perShare) && o.metric.isProfit():
		return o
	}
	return owner{}
}

// takeDifferences records the old values behind "1.02(+0.03)".
func (p *parser) takeDifferences(l *list) {
	o := p.owners[bare]
	if !o.own || l.vague || l.n != o.years.n || o.metric != p.metric || p.growth {
		return
	}
	for i := len(p.facts) - 1; i >= 0 && p.facts[i].list == o.list; i-- {
		if f := p.facts[i]; f.role == roleNew {
			f.role, f.value = roleOld, f.value-l.items[f.year-o.years.first].value
			p.add(f)
			p.supported = true
		}
	}
}

// takePercents records a stated revision, such as "下调盈利预测8%/14%".
func (p *parser) takePercents(l *list, m metric, start, end int) {
	last := p.owners[bare]
	if p.versus && p.metric.isProfit() && p.gap <= 2*slack {
		m = p.metric
	}
	if !m.isProfit() || p.growth || p.period || p.aside || p.voice.foreign || p.at(start-1).kind == to || !p.act.revises() && !p.versus {
		return
	}
	refers := last.own && last.metric == m
	if !p.we && !p.noun && !refers && p.revised == noAction && (p.at(end).kind != to || isEnglish(p.text)) {
		return
	}
	direction := p.act
	if direction == noAction {
		direction = p.revised
	} else {
		p.govern()
	}
	signed := false
	for _, it := range l.items[:l.n] {
		signed = signed || it.signed
	}
	var y years
	switch {
	case l.n == 1 && p.stated.n > 1:
		y = p.stated // one change for every year
	case p.stated.n == 0 && p.lastOld.n == l.n:
		y = p.lastOld
	case p.stated.n == 0 && refers && l.n > 1 && l.n == last.years.n-1:
		y = years{last.years.first, l.n}
	default:
		y = p.yearsFor(l.n)
	}
	if p.at(end).kind == to {
		p.span = y
	}
	if l.vague || direction != raise && direction != cut && !signed {
		return
	}
	if p.act == noAction && signed {
		direction = adjust
	}
	for i, it := range l.items[:l.n] {
		if !math.IsNaN(it.value) {
			p.add(fact{role: roleChange, metric: m, year: y.first + i, value: directed(it.value, it.signed, direction)})
		}
	}
}
