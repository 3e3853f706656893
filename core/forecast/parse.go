package forecast

import "sync"

// A verdict is how much of a forecast a sentence holds.
type verdict uint8

const (
	nothing verdict = iota
	words           // a direction, a target price, figures that carry on
	figures         // the analyst's forecast figures
)

// clause is what the words so far say about the next figures. A bracket gets a
// copy, so nothing said inside it outlives it.
type clause struct {
	metric  metric
	gap     int   // unknown characters since the metric; see slack
	named   bool  // the metric is in this clause
	stated  years // in this clause, and not yet given to figures
	act     action
	acted   years // what act applies to
	leads   bool  // act came before the metric
	shared  act   // the first verb of "维持2025年并新增2026年盈利预测"
	noun    bool  // 预测 is in this clause
	we      bool  // 我们 is in this clause
	counted bool  // this bracket has had figures
	excuse  bool  // this clause gives a reason
	hopes   bool
	listed  bool // this clause has had figures
	joined  bool // 和 followed the metric
	opens   bool // act opens the clause, so its subject is the analyst
	chatter int  // unknown characters in this clause
	cued    bool // this clause has its own cue
	growth  bool
	versus  bool
	period  bool
	aside   bool // a segment's figures, or a scenario's
	old     bool // the figures are earlier forecasts
	from    bool // old was set by 由
	// oldRuns keeps old across commas, for "原预计营收…，净利润…".
	oldRuns bool
	voice   voice
}

// An act is a verb with the years it applies to.
type act struct {
	action action
	years  years
}

// voice is who speaks, which lasts across commas.
type voice struct {
	expects bool // a forecast is under way
	ours    bool // 我们 or a revision has been heard since any quote
	foreign bool // the last cue was someone else's
	quoted  bool // someone else's figures have been mentioned
	pledged bool
	iffy    bool
	stale   bool // a clause of other talk has passed since the cue
}

// slack is how many unknown characters may part a metric from its figures. A
// comma or a first list uses it up.
const slack = 2

// sentence is the state that starts afresh with each sentence.
type sentence struct {
	clause
	outer     [3]clause // around open brackets
	depth     int
	loose     years // stated in earlier clauses, and not yet given to figures
	lastOld   years
	follows   bool // the sentence before was a forecast
	verdict   verdict
	hesitant  bool // it has tentative figures
	supported bool // by a heading, a valuation or an old value
	keepsAll  bool // 维持预测…
	revised   action
}

// A parser gathers the facts of one text.
type parser struct {
	sentence
	text       []rune
	tokens     []token
	facts      facts
	span       years    // of the last amounts
	owners     [3]owner // the last amounts of any unit, in yuan, and in money
	lists      int
	invented   int
	overflowed bool
}

var parsers = sync.Pool{New: func() any { return new(parser) }}

func newParser() *parser {
	p := parsers.Get().(*parser)
	*p = parser{text: p.text, tokens: p.tokens, facts: p.facts[:0]}
	return p
}

func (p *parser) release() { parsers.Put(p) }

// parse adds a sentence's facts, and says whether it is to be masked.
func (p *parser) parse(text string, follows bool) verdict {
	p.sentence = sentence{follows: follows}
	if !follows {
		p.span, p.owners = years{}, [3]owner{}
	}
	p.lex(text)
	known := len(p.facts)
	for i := 0; i < len(p.tokens); {
		if p.figureAt(i) >= 0 || p.placeholderAt(i) {
			l, next := p.readList(i)
			p.takeList(&l, i, next)
			i = next
		} else {
			p.takeWord(i)
			i++
		}
	}
	p.settle(known)
	return p.verdict
}

func (p *parser) mask(v verdict) { p.verdict = max(p.verdict, v) }

// settle keeps the sentence's tentative facts, from known on, only if something supports them.
func (p *parser) settle(known int) {
	kept := p.facts[:known]
	if p.hesitant && p.supported {
		p.mask(figures)
	}
	for _, f := range p.facts[known:] {
		if p.verdict == figures || p.verdict == words && !f.tentative {
			kept = append(kept, f)
		}
	}
	p.facts = kept
}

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
	case expect:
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
	case p.stated.n == 0 && last.own && last.metric.isProfit() && (p.named || p.depth > 0):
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
