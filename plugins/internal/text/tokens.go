// Package text splits Chinese and English text into tokens without a dictionary,
// and spreads work on documents over the cores.
package text

import (
	"cmp"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Kind classifies a Token.
type Kind uint8

// The kinds of token.
const (
	Han    Kind = iota // one Chinese character
	Word               // a letter of another script, then letters and digits
	Number             // digits, with any points and commas between them
	Break              // the end of a clause
	Symbol             // any other character, such as % or an emoji
	separator
)

// Token is a piece of a text.
type Token struct {
	Kind   Kind
	Text   string // in lower case, with full-width forms made narrow
	Offset int    // of its first byte in the text
	End    int    // the offset just past its last byte
}

// Tokens yields a text's tokens. Spaces, hyphens and apostrophes only separate them,
// so "isn't" and "isn ' t" are alike. Between two Chinese characters, though, a space
// is a Break, since headlines use it as a comma.
func Tokens(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		previous, spaceAt, spaceEnd := separator, -1, 0
		for start, end := 0, 0; start < len(text); start = end {
			r, size := utf8.DecodeRuneInString(text[start:])
			kind := kindOf(r)
			end = tokenEnd(text, start+size, kind)
			if kind == separator {
				if unicode.IsSpace(r) {
					spaceAt, spaceEnd = start, end
				}
				continue
			}
			if kind == Han && previous == Han && spaceAt >= 0 && !yield(Token{Break, " ", spaceAt, spaceEnd}) {
				return
			}
			token := Token{kind, text[start:end], start, end}
			if kind != Han {
				token.Text = strings.Map(fold, token.Text)
			}
			if !yield(token) {
				return
			}
			previous, spaceAt = kind, -1
		}
	}
}

func kindOf(r rune) Kind {
	switch {
	case r >= '一' && r <= '\u9fff': // the common block, tested first for speed
		return Han
	case r > unicode.MaxLatin1 && unicode.Is(unicode.Han, r):
		return Han
	case unicode.IsLetter(r):
		return Word
	case unicode.IsDigit(r):
		return Number
	case strings.ContainsRune(",.;:!?|\n，。；：！？｜…—", r):
		return Break
	case unicode.IsSpace(r) || strings.ContainsRune("'’-‐‑_", r) || unicode.In(r, unicode.Mn, unicode.C):
		return separator
	default:
		return Symbol
	}
}

// tokenEnd extends a token of the given kind, whose first character stops at end.
func tokenEnd(text string, end int, kind Kind) int {
	for (kind == Word || kind == Number) && end < len(text) {
		r, size := utf8.DecodeRuneInString(text[end:])
		next := kindOf(r)
		if kind == Number && (r == '.' || r == ',') {
			afterPoint, _ := utf8.DecodeRuneInString(text[end+size:])
			next = kindOf(afterPoint)
		}
		if next != Number && next != kind {
			break
		}
		end += size
	}
	return end
}

func fold(r rune) rune {
	if r > unicode.MaxASCII {
		r = cmp.Or(width.LookupRune(r).Folded(), r)
	}
	return unicode.ToLower(r)
}
