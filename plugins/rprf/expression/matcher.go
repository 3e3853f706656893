package expression

import (
	"fmt"
	"regexp"
)

// Matcher finds a list of expressions in texts. It is safe for concurrent use.
type Matcher struct {
	regexes []*regexp.Regexp
	isRisk  []bool
}

// Compile prepares expressions for matching.
func Compile(expressions []Expression) (*Matcher, error) {
	m := &Matcher{}
	for _, e := range expressions {
		re, err := regexp.Compile("(?i)" + narrowPattern(e.Pattern))
		if err != nil {
			return nil, fmt.Errorf("expression %s: %w", e.Name, err)
		}
		m.regexes, m.isRisk = append(m.regexes, re), append(m.isRisk, e.Theme == RiskTheme)
	}
	return m, nil
}

// Find appends to into[:0] the matches in text, by clause and then by expression.
func (m *Matcher) Find(text string, into []Match) []Match {
	into = into[:0]
	for _, c := range appendClauses(nil, text) {
		folded := appendFolded(nil, text[c.start:c.end])
		for i, re := range m.regexes {
			if m.isRisk[i] == c.inRisk && re.Match(folded) {
				into = append(into, Match{i, c.start, c.end, c.inRisk})
			}
		}
	}
	return into
}
