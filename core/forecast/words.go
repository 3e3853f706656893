package forecast

// takeWord moves the state on by token i, which is not a figure.
func (p *parser) takeWord(i int) {
	switch t := p.at(i); t.kind {
	case unknown:
		p.gap += int(t.value)
		p.chatter += int(t.value)
	case and:
		p.joined = p.joined || p.at(i-1).kind == subject
	case implies:
		p.supported = p.supported || p.hesitant && p.at(i+1).metric == perShare
	case fiscal:
		p.takeYears(i)
	case period:
		p.period, p.stated, p.loose = true, years{}, years{}
	case wholeYear:
		p.period = false
	case subject:
		p.takeSubject(i)
	case growth:
		p.growth, p.versus, p.act = true, false, noAction
	case we:
		p.we, p.aside, p.voice = true, false, voice{ours: true, expects: p.voice.expects && p.cued}
		p.endRunningOld()
		p.dropIdleKeep(i)
	case expect:
		p.dropIdleKeep(i)
		p.aside = p.aside && !p.excuse // "考虑新业务放量预计…"
		p.takeCue(i)
	case hope:
		p.hopes = true
		if p.at(i - 1).metric.isProfit() {
			p.takeNoun(i)
		}
	case noun:
		p.takeNoun(i)
	case verb:
		p.takeVerb(i)
	case unchanged:
		p.takeUnchanged()
	case earlier:
		// In "维持此前预测…" the figures that follow are the new ones.
		if p.at(i+1).kind != unknown && (p.act == noAction || p.from || p.depth > 0) {
			p.old = true
			if p.depth > 0 && !p.named && !p.counted {
				p.gap = min(p.gap, slack) // "（因降价，前值…）"
			}
		}
	case versus:
		p.versus, p.growth, p.old = true, false, false
	case from:
		if p.at(i+1).kind != unknown {
			p.old, p.from = true, true
		}
	case to:
		p.old, p.from, p.growth = false, false, false
	case theyExpect:
		if p.act != noAction && p.plainVerb(i) { // 下调公司预测
			p.takeNoun(i)
			break
		}
		p.hopes = true
		fallthrough
	case quote:
		p.voice, p.act, p.old = voice{foreign: true, quoted: true, pledged: p.voice.pledged}, noAction, false
	case pledge:
		p.voice = voice{foreign: true, quoted: true, pledged: true}
	case scenario:
		p.voice.iffy = true
	case part:
		p.aside = true
	case reason:
		p.voice.expects, p.gap, p.excuse = false, p.gap+slack+1, true
	case heading:
		p.supported = true
	case risk, loss, gain, measure:
		p.gap += slack + 1
	case colon:
		if !p.old && (!p.named || p.metric == earnings || !p.metric.isProfit()) {
			p.endClause()
			p.metric = noMetric
		}
	case comma, semicolon:
		p.endClause()
	case opening:
		if p.depth < len(p.outer) {
			p.outer[p.depth] = p.clause
		}
		p.depth, p.counted = p.depth+1, false
	case closing:
		if p.depth > 0 {
			if p.depth--; p.depth < len(p.outer) {
				p.clause = p.outer[p.depth]
			}
			p.old = p.old && p.at(i-1).kind != measure && p.at(i-1).kind != number // 前值为（…）
		}
	}
}

func (p *parser) endClause() {
	if p.stated.n == 1 && !p.cued && p.loose == p.stated {
		p.loose = years{} // "考虑2024年…，" dates nothing that follows
	}
	p.voice.stale = p.voice.stale || p.chatter > slack && !p.listed && !p.noun
	old := p.old && (p.oldRuns || p.depth > 0)
	p.clause = clause{
		metric: p.metric, gap: max(p.gap, slack), growth: p.growth, period: p.period, counted: p.counted, voice: p.voice,
		old: old, oldRuns: old,
	}
}

// dropIdleKeep forgets the 维持 of "订单维持高位我们预计…".
func (p *parser) dropIdleKeep(i int) {
	if p.act == keep && !p.named && !p.plainVerb(i) {
		p.act = noAction
	}
}

// endRunningOld ends "原预计…，" at the next cue.
func (p *parser) endRunningOld() {
	if p.oldRuns {
		p.old, p.oldRuns = false, false
	}
}

func (p *parser) takeYears(i int) {
	y := p.tokens[i].years
	p.stated, p.period = y, false
	if k := p.at(i - 1).kind; k == comma || k == semicolon || k == and {
		p.growth = false
	}
	if p.acted.n == 0 {
		p.acted = y
	}
	switch {
	case p.depth > 0 || p.old:
	case p.loose.n > 0 && p.loose.end() == y.first && p.loose.n+y.n <= maxYears:
		p.loose.n += y.n
	default:
		p.loose = y
	}
}

func (p *parser) takeSubject(i int) {
	m := p.tokens[i].metric
	if m == valuation || m == earnings && p.act == noAction {
		p.supported = true
	}
	if m == target && (p.act == raise || p.act == cut) && !p.voice.foreign && !p.warns(i) {
		p.mask(words)
	}
	if p.named && !p.metric.isProfit() && !p.joined && m != p.metric && m != other {
		p.act = noAction // the verb had another object
	}
	mixed := p.joined && p.at(i-1).kind == and && p.metric != rating
	p.metric, p.named, p.joined, p.noun, p.growth, p.gap = m, true, false, false, false, 0
	switch {
	case mixed:
		p.gap = slack + 1 // figures after "营收/净利润" are not one a year
	case m == earnings:
		p.gap = slack
	}
	// "下调2025年净利润" is a revision without the word 预测.
	next := p.at(i + 1).kind
	if m.isProfit() && (p.act == raise || p.act == cut || p.act == adjust && p.acted.n > 0) && (p.opens || p.we) &&
		p.plainVerb(i) && (next == comma || next == semicolon || next == from) {
		p.govern()
	}
}

// warns tells whether token i is part of a risk, as in "盈利预测下调的风险".
func (p *parser) warns(i int) bool {
	return p.at(i+1).kind == risk || p.at(i+1).kind == noun && p.at(i+2).kind == risk
}
