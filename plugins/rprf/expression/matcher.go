package expression

import (
	"cmp"
	"fmt"
	"math/bits"
	"regexp"
	"regexp/syntax"
	"strings"
	"sync"
)

// Matcher finds a list of expressions in texts. It is safe for concurrent use.
type Matcher struct {
	rules   []rule // in the order of their expressions
	filter  *prefilter
	ofRisk  bitset
	buffers sync.Pool
}

// rule is an expression or, since each has literals of its own, one branch of an expression a.*b|c.*d.
type rule struct {
	expression int
	regex      *regexp.Regexp
}

// buffers is the memory that one call of Find reuses from another.
type buffers struct {
	clauses []clause
	folded  []byte // the clauses, each followed by a line break
	ends    []int  // of each clause in folded
}

// Compile prepares expressions for matching.
func Compile(expressions []Expression) (*Matcher, error) {
	m := &Matcher{buffers: sync.Pool{New: func() any { return new(buffers) }}}
	var requirements []requirement
	for i, e := range expressions {
		if _, err := parseExpression(e.Pattern); err != nil {
			return nil, fmt.Errorf("expression %.60q %w", e.Name, err)
		}
		for _, branch := range branchesOf(narrowPattern(e.Pattern)) {
			regex, err := regexp.Compile("(?i)" + branch)
			parsed, parseErr := syntax.Parse(branch, syntax.Perl|syntax.FoldCase)
			if err := cmp.Or(err, parseErr); err != nil {
				return nil, fmt.Errorf("expression %.60q: %w", e.Name, err)
			}
			m.rules, requirements = append(m.rules, rule{i, regex}), append(requirements, requirementOf(piecesOf(parsed)))
		}
	}
	m.ofRisk = newBitset(len(m.rules))
	for i, r := range m.rules {
		if expressions[r.expression].Theme == RiskTheme {
			m.ofRisk.add(i)
		}
	}
	var err error
	if m.filter, err = newPrefilter(requirements); err != nil {
		return nil, fmt.Errorf("indexing the expressions' words: %w", err)
	}
	return m, nil
}

// branchesOf splits a valid pattern at its outermost bars, unless they are many or a flag may reach across one.
// It works on the source because printing a syntax tree takes milliseconds for each [^class].
func branchesOf(pattern string) []string {
	const maxBranches = 8
	var branches []string
	start, depth := 0, 0
	for i := 0; i < len(pattern); i++ {
		switch rest := pattern[i:]; {
		case len(branches) == maxBranches || strings.HasPrefix(rest, `\Q`) || strings.HasPrefix(rest, "(?") && !strings.HasPrefix(rest, "(?:"):
			return []string{pattern}
		case rest[0] == '\\':
			i++
		case rest[0] == '(' || rest[0] == '[':
			depth++
		case rest[0] == ')' || rest[0] == ']':
			depth--
		case rest[0] == '|' && depth == 0:
			// A bracket in a class upsets depth, but then what lies before the bar does not parse.
			if _, err := syntax.Parse(pattern[start:i], syntax.Perl); err == nil {
				branches, start = append(branches, pattern[start:i]), i+1
			}
		}
	}
	return append(branches, pattern[start:])
}

// Find appends to into[:0] the matches in a title, a line break and an abstract: by clause, then by expression.
// In the risk paragraph only the expressions of RiskTheme match, and elsewhere only the others.
func (m *Matcher) Find(text string, into []Match) []Match {
	b := m.buffers.Get().(*buffers)
	defer m.buffers.Put(b)
	b.clauses, b.folded, b.ends = appendClauses(b.clauses[:0], text), b.folded[:0], b.ends[:0]
	for _, c := range b.clauses {
		b.folded = append(appendFolded(b.folded, text[c.start:c.end]), '\n')
		b.ends = append(b.ends, len(b.folded)-1)
	}
	into = into[:0]
	hits, start := m.filter.scan(b.folded), 0
	for i, end := range b.ends {
		within := 0
		for within < len(hits) && hits[within].End <= end {
			within++
		}
		into = m.appendMatches(into, b.clauses[i], b.folded[:end], start, hits[:within])
		hits, start = hits[within:], end+1
	}
	return into
}

// appendMatches tries the rules on c, which is folded[start:].
func (m *Matcher) appendMatches(matches []Match, c clause, folded []byte, start int, hits []hit) []Match {
	matched := -1
	for word, allowed := range m.ofRisk {
		if !c.inRisk {
			allowed = ^allowed
		}
		for left := m.filter.candidates(hits, word) & allowed; left != 0; left &= left - 1 {
			i := word*64 + bits.TrailingZeros64(left)
			rule, filter := m.rules[i], m.filter.rules[i]
			if rule.expression != matched && filter.passes(hits) && rule.regex.Match(folded[filter.earliest(folded, start, hits):]) {
				matched = rule.expression
				matches = append(matches, Match{matched, c.start, c.end, c.inRisk})
			}
		}
	}
	return matches
}
