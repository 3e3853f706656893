// Package segment splits Chinese text into words by jieba's method, with jieba's dictionary built in:
// the likeliest sequence of listed words, then a hidden Markov model on the characters left single.
package segment

import (
	"iter"
	"slices"
	"strings"
	"sync/atomic"

	"tidings/plugins/internal/text"
)

// Segmenter splits texts. It is safe for concurrent use.
type Segmenter struct {
	initials     [1 << 16]atomic.Pointer[initial]
	userPrefixes map[uint16]int // the room that the user's words need in each initial
	unlisted     float64        // the weight of a token that begins no word
	characters   characterModel
}

// Words yields what text.Tokens does, but with the tokens of each word joined into one. A word that
// mixes scripts, such as a股, has the kind text.Han.
func (s *Segmenter) Words(content string) iter.Seq[text.Token] {
	return func(yield func(text.Token) bool) {
		c := cutter{Segmenter: s, content: content, yield: yield, steps: make([]step, 0, 48), tags: make([]uint8, 0, 32)}
		run := make([]text.Token, 0, 48)
		for token := range text.Tokens(content) {
			if len(run) > 0 && !adjoins(run[len(run)-1], token) {
				if !c.cut(run) {
					return
				}
				run = run[:0]
			}
			run = append(run, token)
		}
		c.cut(run)
	}
}

// adjoins reports whether two tokens could belong to one word.
func adjoins(a, b text.Token) bool { return a.End == b.Offset && !isBreak(a) && !isBreak(b) }

func isBreak(t text.Token) bool { return t.Kind == text.Break }

// runLength counts the leading tokens that adjoin.
func runLength(tokens []text.Token) int {
	length := 1
	for length < len(tokens) && adjoins(tokens[length-1], tokens[length]) {
		length++
	}
	return length
}

// step is the best way to split a run from one token on.
type step struct {
	weight float64 // the log probability of all its words
	next   int     // where its second word starts
}

// route returns the step from each token of a run, reusing steps' memory. The longer word wins a tie.
func (s *Segmenter) route(run []text.Token, steps []step) []step {
	steps = slices.Grow(steps[:0], len(run)+1)[:len(run)+1]
	steps[len(run)] = step{}
	for start := len(run) - 1; start >= 0; start-- {
		best, listed := step{s.unlisted + steps[start+1].weight, start + 1}, false
		words := s.initialOf(run[start].Text).words
		for place, last := root, start; last < len(run); last++ {
			if place = words.follow(place, run[last].Text); place == absent {
				break
			}
			if weight := words.nodes[place].weight; weight != 0 && (!listed || weight+steps[last+1].weight >= best.weight) {
				best, listed = step{weight + steps[last+1].weight, last + 1}, true
			}
		}
		steps[start] = best
	}
	return steps
}

// cutter splits the runs of one text. Its methods return false once the caller wants no more words.
type cutter struct {
	*Segmenter
	content string
	yield   func(text.Token) bool
	steps   []step
	tags    []uint8
}

func (c *cutter) cut(run []text.Token) bool {
	c.steps = c.route(run, c.steps)
	singles := 0 // where the characters and figures that the route left single begin
	for start := 0; start < len(run); start = c.steps[start].next {
		next := c.steps[start].next
		if next == start+1 && (run[start].Kind != text.Symbol || run[start].Text == "%") {
			continue
		}
		if !c.guess(run[singles:start]) || !c.join(run[start:next]) {
			return false
		}
		singles = next
	}
	return c.guess(run[singles:])
}

// guess looks for unlisted words among the Chinese characters of single tokens. Where the
// tokens spell a listed word, the route has already weighed that word and preferred them apart.
func (c *cutter) guess(singles []text.Token) bool {
	apart := len(singles) < 2 || c.lists(singles)
	for len(singles) > 0 {
		length := 1
		for !apart && length < len(singles) && singles[0].Kind == text.Han && singles[length].Kind == text.Han {
			length++
		}
		if length > 1 {
			c.tags = c.tag(singles[:length], c.tags)
		}
		for start, last := 0, 0; last < length; last++ {
			if length == 1 || c.tags[last] == end || c.tags[last] == single {
				if !c.join(singles[start : last+1]) {
					return false
				}
				start = last + 1
			}
		}
		singles = singles[length:]
	}
	return true
}

func (s *Segmenter) lists(tokens []text.Token) bool {
	place, words := root, s.initialOf(tokens[0].Text).words
	for _, token := range tokens {
		if place = words.follow(place, token.Text); place == absent {
			return false
		}
	}
	return words.nodes[place].weight != 0
}

func (c *cutter) join(tokens []text.Token) bool {
	if len(tokens) == 1 {
		return c.yield(tokens[0])
	}
	word := text.Token{Kind: text.Word, Text: spelling(c.content, tokens), Offset: tokens[0].Offset, End: tokens[len(tokens)-1].End}
	if slices.ContainsFunc(tokens, func(t text.Token) bool { return t.Kind == text.Han }) {
		word.Kind = text.Han
	}
	return c.yield(word)
}

// spelling joins adjoining tokens of content. Chinese characters need no folding, and so no copy.
func spelling(content string, tokens []text.Token) string {
	if !slices.ContainsFunc(tokens, func(t text.Token) bool { return t.Kind != text.Han }) {
		return content[tokens[0].Offset:tokens[len(tokens)-1].End]
	}
	var joined strings.Builder
	for _, token := range tokens {
		joined.WriteString(token.Text)
	}
	return joined.String()
}
