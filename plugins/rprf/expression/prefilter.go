package expression

import (
	"slices"
	"unicode/utf8"

	"github.com/coregx/ahocorasick"
)

// maxLiteralBytes bounds the automaton, which takes up to 1 KB for each byte of its literals.
// Past it, a rule that needs new literals is tried on every clause.
const maxLiteralBytes = 256 << 10

// hit is a place in folded text where a literal occurs.
type hit = ahocorasick.Match

// prefilter rules out, in one pass over a text, most pairs of a clause and a rule.
type prefilter struct {
	automaton     *ahocorasick.Automaton // nil if no rule requires a literal
	rules         []ruleFilter
	opens, closes []bitset // by literal, the rules whose first step, and whose last, it satisfies
	always        bitset   // the rules that require nothing
}

// ruleFilter is a requirement with its literals numbered.
type ruleFilter struct {
	steps [][]int // each sorted
	lead  int
}

// bitset is a set of rules.
type bitset []uint64

func newBitset(size int) bitset { return make(bitset, (size+63)/64) }

func (b bitset) add(i int) { b[i/64] |= 1 << (i % 64) }

func newPrefilter(requirements []requirement) (*prefilter, error) {
	p := &prefilter{always: newBitset(len(requirements))}
	literals := vocabulary{ids: map[string]int{}}
	for _, required := range requirements {
		p.rules = append(p.rules, ruleFilter{literals.number(required.steps), required.lead})
	}
	for range literals.words {
		p.opens, p.closes = append(p.opens, newBitset(len(p.rules))), append(p.closes, newBitset(len(p.rules)))
	}
	for i, rule := range p.rules {
		if rule.steps == nil {
			p.always.add(i)
			continue
		}
		for _, literal := range rule.steps[0] {
			p.opens[literal].add(i)
		}
		for _, literal := range rule.steps[len(rule.steps)-1] {
			p.closes[literal].add(i)
		}
	}
	var err error
	if len(literals.words) > 0 {
		p.automaton, err = ahocorasick.NewBuilder().AddStrings(literals.words).Build()
	}
	return p, err
}

// vocabulary numbers literals.
type vocabulary struct {
	words []string
	ids   map[string]int
	bytes int
}

// number returns the sorted ids of each step's literals, or nil if there is no room for them.
func (v *vocabulary) number(steps [][]string) [][]int {
	bytes := v.bytes
	for _, word := range distinct(slices.Concat(steps...)) {
		if _, known := v.ids[word]; !known {
			bytes += len(word)
		}
	}
	if bytes > maxLiteralBytes {
		return nil
	}
	v.bytes = bytes
	var numbered [][]int
	for _, step := range steps {
		ids := make([]int, len(step))
		for i, word := range step {
			if _, known := v.ids[word]; !known {
				v.ids[word], v.words = len(v.words), append(v.words, word)
			}
			ids[i] = v.ids[word]
		}
		slices.Sort(ids)
		numbered = append(numbered, ids)
	}
	return numbered
}

// scan returns every occurrence of a literal, ordered by its end.
func (p *prefilter) scan(folded []byte) []hit {
	if p.automaton == nil {
		return nil
	}
	return p.automaton.FindAllOverlapping(folded)
}

// candidates returns one word of the set of rules whose first and last steps are both among a clause's hits.
func (p *prefilter) candidates(hits []hit, word int) uint64 {
	var opened, closed uint64
	for _, h := range hits {
		opened |= p.opens[h.PatternID][word]
		closed |= p.closes[h.PatternID][word]
	}
	return opened&closed | p.always[word]
}

// passes reports whether hits hold every step in order.
func (r ruleFilter) passes(hits []hit) bool {
	steps, reached := r.steps, 0
	for _, h := range hits {
		if len(steps) > 0 && h.Start >= reached && satisfies(steps[0], h) {
			steps, reached = steps[1:], h.End
		}
	}
	return len(steps) == 0
}

// earliest returns where to start searching the clause that runs from start to the end of folded.
// That is one character before any match could begin, so ^ and \b mean what they do in the whole clause.
func (r ruleFilter) earliest(folded []byte, start int, hits []hit) int {
	if r.steps == nil || r.lead >= unbounded {
		return start
	}
	at := len(folded)
	for _, h := range hits {
		if h.Start < at && satisfies(r.steps[0], h) {
			at = h.Start
		}
	}
	for back := 0; back <= r.lead && at > start; back++ {
		_, size := utf8.DecodeLastRune(folded[:at])
		at -= size
	}
	return max(at, start)
}

func satisfies(step []int, h hit) bool {
	_, found := slices.BinarySearch(step, h.PatternID)
	return found
}
