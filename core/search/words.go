// Package search finds words in texts, by reading them or from an index of character pairs.
// A word matches wherever its characters occur in a row, so Chinese needs no segmenting.
package search

import (
	"slices"
	"strings"
	"unicode"
)

// fold maps a character to the one that stands for it whatever its case or width, and white space to a space.
func fold(r rune) rune {
	const widePadding = '！' - '!'
	switch {
	case r >= '一' && r <= '鿿': // the commonest, and without case
		return r
	case r >= '！' && r <= '～':
		r -= widePadding
	case unicode.IsSpace(r):
		return ' '
	}
	return unicode.ToLower(unicode.ToUpper(r))
}

// Words are those of a query. No character has a special meaning.
type Words []string

// Parse splits a query at white space.
func Parse(query string) Words {
	return slices.Compact(slices.Sorted(strings.FieldsSeq(strings.Map(fold, query))))
}

// AllIn reports whether every word occurs in the text.
func (w Words) AllIn(text string) bool {
	folded := strings.Map(fold, text)
	return !slices.ContainsFunc(w, func(word string) bool { return !strings.Contains(folded, word) })
}

// Fragment is a stretch of a text.
type Fragment struct {
	Text  string `json:"text"`
	Match bool   `json:"match,omitempty"`
}

// Highlight cuts a text where matches begin and end. Of a text longer than most characters
// it keeps that many, from shortly before the rarest word, and marks each cut with an ellipsis.
func (w Words) Highlight(text string, most int) []Fragment {
	runes, folded := []rune(text), []rune(strings.Map(fold, text))
	matched := make([]bool, len(runes))
	anchor, fewest := 0, len(runes)+1
	for _, word := range w {
		wanted, starts := []rune(word), []int{}
		for at := 0; at+len(wanted) <= len(folded); at++ {
			if slices.Equal(folded[at:at+len(wanted)], wanted) {
				starts = append(starts, at)
				for i := range wanted {
					matched[at+i] = true
				}
			}
		}
		if len(starts) > 0 && len(starts) < fewest {
			anchor, fewest = starts[0], len(starts)
		}
	}
	from := max(min(anchor-most/4, len(runes)-most), 0)
	to, fragments := min(from+most, len(runes)), []Fragment{}
	if from > 0 {
		fragments = append(fragments, Fragment{Text: "…"})
	}
	for at := from + 1; at <= to; at++ {
		if at == to || matched[at] != matched[from] {
			fragments, from = append(fragments, Fragment{string(runes[from:at]), matched[from]}), at
		}
	}
	if to < len(runes) {
		fragments = append(fragments, Fragment{Text: "…"})
	}
	return fragments
}
