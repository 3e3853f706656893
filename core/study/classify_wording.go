package study

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tidings/core/corpus"
	"tidings/core/tally"
)

// shortestOwnBody is the length below which a body may be a placeholder, such as 详见附件, that unrelated texts share.
const shortestOwnBody = 20

// wording identifies a text and its parts, without regard to case, width, spaces or the marks between clauses. A part that it lacks is the whole.
type wording struct{ title, body, whole corpus.Digest }

func wordingOf(title, body string) wording {
	title, body = strings.Map(plainRune, title), strings.Map(plainRune, body)
	whole := corpus.DigestOf(title + strings.TrimPrefix(body, title)) // a body may open with its title
	w := wording{whole, whole, whole}
	if title != "" && body != "" {
		if w.title = corpus.DigestOf(title); utf8.RuneCountInString(body) >= shortestOwnBody {
			w.body = corpus.DigestOf(body)
		}
	}
	return w
}

// plainRune drops a space or a mark that is never part of a number, and makes any other character narrow and lower case.
func plainRune(r rune) rune {
	switch {
	case r >= '一' && r <= '鿿': // the commonest, which need no look-up
		return r
	case r >= '！' && r <= '～':
		r += '!' - '！'
	}
	if unicode.IsSpace(r) || strings.ContainsRune(`,;:!?~"'、。…“”‘’`, r) {
		return -1
	}
	return unicode.ToLower(r)
}

// seenTexts knows a text again by its body under another title, or by its title alone.
// Two bodies under one title are different texts.
type seenTexts struct{ titles, texts map[corpus.Digest]bool }

func newSeenTexts() seenTexts { return seenTexts{map[corpus.Digest]bool{}, map[corpus.Digest]bool{}} }

func (s seenTexts) add(texts []*distinctText) {
	for _, t := range texts {
		s.titles[t.title], s.texts[t.body], s.texts[t.whole] = true, true, true
	}
}

func (s seenTexts) without(texts []*distinctText, reason string, leftOut *tally.Counts) []*distinctText {
	unseen := slices.DeleteFunc(slices.Clone(texts), func(t *distinctText) bool {
		return s.texts[t.whole] || s.texts[t.body] || s.texts[t.title] || s.titles[t.body]
	})
	leftOut.Add(reason, len(texts)-len(unseen))
	return unseen
}
