package forecast

// takeCue handles 预计.
func (p *parser) takeCue(i int) {
	p.endRunningOld()
	p.voice.stale, p.chatter = false, 0
	p.voice.expects, p.voice.foreign, p.cued = true, p.voice.foreign && p.old, true
	if p.act == keep && !p.named && p.plainVerb(i) {
		p.keepsAll = true
	}
}

// plainVerb tells whether only years and the like part token i from the verb before it.
func (p *parser) plainVerb(i int) bool {
	for j := i - 1; j >= max(i-4, 0); j-- {
		if k := p.tokens[j].kind; k != fiscal && k != earlier && k != we {
			return k == verb
		}
	}
	return false
}

// takeNoun handles 预测, which is also a verb.
func (p *parser) takeNoun(i int) {
	if p.at(i-1).metric != earnings || p.act != noAction {
		p.takeCue(i)
	}
	p.noun = true
	if p.act == noAction || p.warns(i) || p.at(i+1).kind == quote {
		return
	}
	next := p.at(i + 1).kind
	if !p.named && p.plainVerb(i) && p.owners[bare].metric == noMetric && next != fiscal && next != subject && next != unknown {
		p.metric, p.gap = earnings, slack // 维持2025年预测
	}
	switch {
	case p.metric.isProfit() && (p.named || p.plainVerb(i) && p.gap <= slack):
		p.govern()
	case p.act.revises() && (p.we || p.opens || p.metric == revenue && p.named), p.act == keep && p.metric == revenue && p.named:
		p.mask(words)
	}
}

func (p *parser) takeVerb(i int) {
	a := p.tokens[i].action
	if p.at(i-1).kind == and && p.at(i-2).kind == verb {
		a = adjust // 上调/下调
	}
	if p.act != noAction && p.acted.n > 0 && !p.named {
		p.shared = act{p.act, p.acted}
	}
	// The verb follows its object in "将2025年盈利预测下调".
	follows := p.named && p.gap <= slack && p.at(i+1).kind != fiscal && p.at(i+1).kind != subject
	p.act, p.acted, p.leads, p.cued = a, years{}, !follows, true
	p.opens = p.leads && p.chatter == 0 && !p.voice.foreign
	if follows {
		p.acted = p.stated
	} else {
		p.named, p.noun, p.aside, p.period = false, false, false, false
	}
	if !p.from {
		p.old, p.oldRuns = false, false
	}
	if p.warns(i) || p.voice.foreign && follows {
		p.act = noAction
		return
	}
	directional := a == raise || a == cut
	switch {
	case follows && p.metric.isProfit() && p.noun && a.revises():
		p.govern()
	case directional && follows && p.metric == target, directional && p.we && !p.rates(i):
		p.mask(words)
	}
}

// rates tells whether the verb at token i changes the rating.
func (p *parser) rates(i int) bool {
	for j := i + 1; j < i+6; j++ {
		if t := p.at(j); t.kind == subject || t.kind == heading || t.kind == comma {
			return t.metric == rating || t.kind == heading
		}
	}
	return false
}

func (p *parser) takeUnchanged() {
	last := p.owners[bare]
	switch {
	case !p.metric.isProfit() || p.growth || p.voice.foreign || p.period || p.aside || p.gap > slack+1:
	case p.stated.n == 0 && last.own && last.metric.isProfit() && (p.named || p.depth > 0 || p.chatter == 0):
		p.note(roleKept, last.metric, last.years)
	case p.noun || p.act == keep || p.stated.n > 0 && p.verdict != nothing:
		p.act, p.acted = keep, p.stated
		p.govern()
	}
}

// govern records that the clause's verb applies to the analyst's profit forecast.
func (p *parser) govern() {
	p.mask(words)
	p.voice = voice{expects: true, ours: true}
	if p.act.revises() {
		if p.keepsAll = false; p.revised == noAction || p.revised == p.act {
			p.revised = p.act
		} else {
			p.revised = adjust
		}
	}
	if p.period || p.aside {
		return
	}
	for _, a := range [...]act{p.shared, {p.act, p.acted}} {
		switch {
		case a.action == keep:
			p.note(roleKept, p.metric, a.years)
		case a.action.revises():
			p.note(roleMoved, p.metric, a.years)
		}
	}
	p.shared = act{}
}
