package expression

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// clause is the bytes of a text from start up to end, without the spaces around them.
type clause struct {
	start, end int
	inRisk     bool
}

// appendClauses splits a title, a line break and an abstract into clauses.
func appendClauses(clauses []clause, text string) []clause {
	start, inTitle, previous := 0, true, ' '
	cut := func(end, next int) {
		trimmed := strings.TrimLeftFunc(text[start:end], unicode.IsSpace)
		if trimmed != "" {
			start = end - len(trimmed)
			clauses = append(clauses, clause{start: start, end: start + len(strings.TrimRightFunc(trimmed, unicode.IsSpace))})
		}
		start = next
	}
	for i, r := range text {
		if !isHan(r) && (endsClauseAt(text, i, r) || inTitle && isTitleComma(previous, r, text[i:])) {
			cut(i, i+utf8.RuneLen(r))
			inTitle = inTitle && r != '\n'
		}
		previous = r
	}
	cut(len(text), len(text))
	markRisk(text, clauses)
	return clauses
}

func endsClause(r rune) bool {
	switch narrow(r) {
	case ',', '.', ';', ':', '!', '?', '|', '。', '｡', '…', '\n', '\r', '\v', '\f', '\u0085', '\u2028', '\u2029':
		return true
	default:
		return false
	}
}

// endsClauseAt is endsClause for the character r at text[i], sparing decimal points and thousands commas.
func endsClauseAt(text string, i int, r rune) bool {
	if !endsClause(r) {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(text[:i])
	after := text[i+utf8.RuneLen(r):]
	switch {
	case narrow(r) == '.':
		return !unicode.IsDigit(before) || leadingDigits(after) == 0
	case r == ',':
		return !unicode.IsDigit(before) || leadingDigits(after) != 3
	default:
		return true
	}
}

// leadingDigits counts the digits that text starts with, up to four.
func leadingDigits(text string) int {
	digits := 0
	for _, r := range text {
		if !unicode.IsDigit(r) || digits == 4 {
			break
		}
		digits++
	}
	return digits
}

// isTitleComma reports whether r, which starts rest, is a space that a Chinese headline uses as a comma.
func isTitleComma(previous, r rune, rest string) bool {
	if !unicode.IsSpace(r) || unicode.IsSpace(previous) {
		return false
	}
	next, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(rest, unicode.IsSpace))
	if isHan(previous) {
		return unicode.IsLetter(next) || unicode.IsDigit(next)
	}
	return isHan(next) && strings.ContainsRune("%”)", narrow(previous))
}
