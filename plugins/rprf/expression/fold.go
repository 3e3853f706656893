package expression

import (
	"unicode"
	"unicode/utf8"
)

// isHan reports whether r is in the common block of Chinese characters.
func isHan(r rune) bool { return r >= '一' && r <= '\u9fff' }

// narrow turns the full-width form of an ASCII character, and the other spaces and minus signs, into ASCII.
func narrow(r rune) rune {
	switch {
	case r >= '！' && r <= '～':
		return r - '！' + '!'
	case r == '\u3000' || r == '\u00a0':
		return ' '
	case r == '−' || r == '–':
		return '-'
	default:
		return r
	}
}

// fold narrows r and gives all cases of a letter one form: the lowest code point, as package regexp does.
func fold(r rune) rune {
	if r = narrow(r); r >= 'a' && r <= 'z' {
		return r - 'a' + 'A'
	}
	if r < utf8.RuneSelf || r >= '\u3000' && r <= '\u9fff' {
		return r
	}
	lowest := r
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		lowest = min(lowest, other)
	}
	return lowest
}

// appendFolded appends text as patterns see it.
func appendFolded(folded []byte, text string) []byte {
	for _, r := range text {
		folded = utf8.AppendRune(folded, fold(r))
	}
	return folded
}
