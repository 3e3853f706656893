package expression

import (
	"regexp/syntax"
	"slices"
)

const (
	maxProduct    = 48      // literals made by joining two sets
	maxClassRunes = 32      // characters in a class that is spelled out
	unbounded     = 1 << 20 // as a width in characters
)

// piece is a stretch of every match of a regex: one of literals or, if they are nil, anything up to width characters.
type piece struct {
	literals []string
	width    int
}

// requirement is what every match of a regex holds: a literal of each step, in order and without overlap.
type requirement struct {
	steps [][]string // folded
	lead  int        // the most characters that come before the first step
}

func requirementOf(pieces []piece) requirement {
	var required requirement
	for _, p := range pieces {
		switch {
		case p.literals != nil && !slices.ContainsFunc(p.literals, isEverywhere):
			required.steps = append(required.steps, p.literals)
		case required.steps == nil:
			required.lead = min(required.lead+p.width, unbounded)
		}
	}
	return required
}

// isEverywhere reports whether a literal is too common to be worth searching for.
func isEverywhere(literal string) bool {
	return literal == "" || len(literal) == 1 && literal != "+" && literal != "-"
}

func piecesOf(re *syntax.Regexp) []piece {
	switch re.Op {
	case syntax.OpLiteral:
		return []piece{{[]string{string(appendFolded(nil, string(re.Rune)))}, len(re.Rune)}}
	case syntax.OpCharClass:
		return []piece{{spellClass(re.Rune), 1}}
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL, syntax.OpNoMatch:
		return []piece{{nil, 1}}
	case syntax.OpCapture:
		return piecesOf(re.Sub[0])
	case syntax.OpConcat:
		return concatenate(re.Sub)
	case syntax.OpAlternate:
		return alternate(re.Sub)
	case syntax.OpQuest:
		return alternate([]*syntax.Regexp{re.Sub[0], {Op: syntax.OpEmptyMatch}})
	case syntax.OpStar:
		return repeat(re.Sub[0], 0, -1)
	case syntax.OpPlus:
		return repeat(re.Sub[0], 1, -1)
	case syntax.OpRepeat:
		return repeat(re.Sub[0], re.Min, re.Max)
	default: // ^, $, \b and the like take no characters
		return []piece{{[]string{""}, 0}}
	}
}

// spellClass lists the characters in ranges, or returns nil if they are many or none.
func spellClass(ranges []rune) []string {
	var literals []string
	for i := 0; i < len(ranges); i += 2 {
		for r := ranges[i]; r <= ranges[i+1]; r++ {
			if len(literals) == maxClassRunes {
				return nil
			}
			literals = append(literals, string(fold(r)))
		}
	}
	return distinct(literals)
}

func concatenate(subs []*syntax.Regexp) []piece {
	var pieces []piece
	for _, sub := range subs {
		for _, next := range piecesOf(sub) {
			if last := len(pieces) - 1; last >= 0 && canJoin(pieces[last].literals, next.literals) {
				pieces[last] = piece{product(pieces[last].literals, next.literals), pieces[last].width + next.width}
			} else {
				pieces = append(pieces, next)
			}
		}
	}
	return pieces
}

func canJoin(heads, tails []string) bool {
	return heads != nil && tails != nil && len(heads)*len(tails) <= max(maxProduct, len(heads), len(tails))
}

func product(heads, tails []string) []string {
	var joined []string
	for _, head := range heads {
		for _, tail := range tails {
			joined = append(joined, head+tail)
		}
	}
	return distinct(joined)
}

// alternate unites branches that are all plain literals. Of any others it unites the first steps, and the last.
func alternate(branches []*syntax.Regexp) []piece {
	var all, firsts, lasts []string
	plain, fewestSteps, lead, width := true, 2, 0, 0
	for _, branch := range branches {
		pieces := piecesOf(branch)
		if plain = plain && len(pieces) == 1 && pieces[0].literals != nil; plain {
			all = append(all, pieces[0].literals...)
		}
		required := requirementOf(pieces)
		if fewestSteps = min(fewestSteps, len(required.steps)); fewestSteps > 0 {
			firsts = append(firsts, required.steps[0]...)
			lasts = append(lasts, required.steps[len(required.steps)-1]...)
		}
		lead, width = max(lead, required.lead), max(width, widthOf(pieces))
	}
	anything := piece{nil, width}
	switch {
	case plain:
		return []piece{{distinct(all), width}}
	case fewestSteps == 0:
		return []piece{anything}
	case fewestSteps == 1:
		return []piece{{nil, lead}, {distinct(firsts), width}, anything}
	default:
		return []piece{{nil, lead}, {distinct(firsts), width}, anything, {distinct(lasts), width}, anything}
	}
}

// repeat describes least to most copies of re; most is -1 for no limit.
func repeat(re *syntax.Regexp, least, most int) []piece {
	pieces := piecesOf(re)
	rest := piece{nil, unbounded}
	if most >= 0 {
		rest.width = min(most*widthOf(pieces), unbounded)
	}
	if least == 0 {
		return []piece{rest}
	}
	return append(pieces, rest)
}

func widthOf(pieces []piece) int {
	width := 0
	for _, p := range pieces {
		width = min(width+p.width, unbounded)
	}
	return width
}

func distinct(literals []string) []string {
	slices.Sort(literals)
	return slices.Compact(literals)
}
