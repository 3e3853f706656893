package locale

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// countWords counts the English words of a text. Numbers, dates, tickers, paths, flags, single letters and acronyms are none.
func countWords(text string) (words int) {
	for token := range strings.FieldsSeq(text) {
		if token = strings.Trim(token, `.,;:()"?`); isWord(token) {
			words++
		}
	}
	return words
}

func isWord(token string) bool {
	if len(token) < 2 || token[0] == '-' {
		return false
	}
	if count, unit, _ := strings.Cut(token, "-"); strings.Trim(count, "0123456789") == "" { // as in 20-day
		token = unit
	}
	hasLower := false
	for _, c := range []byte(token) {
		switch {
		case 'a' <= c && c <= 'z':
			hasLower = true
		case 'A' <= c && c <= 'Z', c == '-', c == '\'':
		default:
			return false
		}
	}
	return hasLower
}

// glue joins two stretches of a Chinese sentence, with a space between a Chinese
// character and a Latin letter or digit, and none beside full-width punctuation.
func glue(left, right string) string {
	trimmedLeft, trimmedRight := strings.TrimRight(left, " "), strings.TrimLeft(right, " ")
	a, _ := utf8.DecodeLastRuneInString(trimmedLeft)
	b, _ := utf8.DecodeRuneInString(trimmedRight)
	hanA, hanB := unicode.Is(unicode.Han, a), unicode.Is(unicode.Han, b)
	switch {
	case hanA && hanB, isFullWidth(a), isFullWidth(b):
		return trimmedLeft + trimmedRight
	case hanA && isAlphanumeric(b), hanB && isAlphanumeric(a):
		return trimmedLeft + " " + trimmedRight
	}
	return left + right
}

func isFullWidth(r rune) bool { return strings.ContainsRune("，。；：、（）？", r) }

func isAlphanumeric(r rune) bool {
	return r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r))
}
