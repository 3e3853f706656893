package forecast

import "sync"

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
