package main

import (
	"math"
	"slices"
	"sync"

	"tidings/plugins/internal/text"
)

// role is what a phrase does in a sentence.
type role uint8

const (
	term         role = iota // counts with its weight; at weight 0 it only hides the phrases inside it
	negation                 // reverses the terms that follow
	clauseOpener             // ends a negation, as punctuation does
)

type sense struct {
	role   role
	weight float64
}

// node is a trie over tokens, so English matches whole words and Chinese needs no segmenter.
type node struct {
	next  map[string]*node
	sense *sense // nil unless a phrase ends here
}

func (n *node) insert(tokens []string, s sense) {
	for _, token := range tokens {
		if n.next == nil {
			n.next = map[string]*node{}
		}
		if n.next[token] == nil {
			n.next[token] = &node{}
		}
		n = n.next[token]
	}
	n.sense = &s
}

// longestMatch returns the sense and length of the longest phrase that tokens start with.
// An unlisted token is a phrase of its own: a clause opener if it is punctuation, else neutral.
func (n *node) longestMatch(tokens []text.Token) (found sense, length int) {
	if tokens[0].Kind == text.Break {
		found.role = clauseOpener
	}
	length = 1
	for i, token := range tokens {
		if n = n.next[token.Text]; n == nil {
			break
		}
		if n.sense != nil {
			found, length = *n.sense, i+1
		}
	}
	return found, length
}

type dictionary struct {
	phrases       node
	largestWeight float64
	negationReach int // in half words
	tokenBuffers  sync.Pool
}

// newDictionary lets a later entry override an earlier one, and a listed form an inflected one.
func newDictionary(entries []entry, inflect bool, negationReachInWords int) *dictionary {
	d := &dictionary{negationReach: 2 * negationReachInWords}
	d.tokenBuffers.New = func() any { return new([]text.Token) }
	for _, e := range entries {
		if inflect && e.role == term {
			for _, phrase := range inflectedPhrases(e.tokens) {
				d.phrases.insert(phrase, e.sense)
			}
		}
	}
	for _, e := range entries {
		d.phrases.insert(e.tokens, e.sense)
		d.largestWeight = max(d.largestWeight, math.Abs(e.weight))
	}
	return d
}

// tally sums the terms of a text, each scaled into [-1, 1].
type tally struct {
	weight float64
	terms  int
}

func (d *dictionary) tally(content string) (total tally) {
	d.read(content, func(m match) { total.weight, total.terms = total.weight+m.weight, total.terms+1 })
	return total
}

// match is a term in a text.
type match struct {
	start, end int // in bytes
	weight     float64
	negated    bool
}

// read visits a text's terms from left to right, taking the longest phrase at each step.
func (d *dictionary) read(content string, visit func(match)) {
	var (
		reach      int  // half words that the current negation still covers
		hasNegated bool // whether it has reversed a term yet
	)
	buffer := d.tokenBuffers.Get().(*[]text.Token)
	defer d.tokenBuffers.Put(buffer)
	*buffer = slices.AppendSeq((*buffer)[:0], text.Tokens(content))
	for tokens := *buffer; len(tokens) > 0; {
		found, length := d.phrases.longestMatch(tokens)
		switch {
		case found.role == clauseOpener:
			reach = 0
		case found.role == negation && reach > 0 && !hasNegated: // a double negative
			reach = 0
		case found.role == negation:
			reach, hasNegated = d.negationReach, false
		default:
			if found.weight != 0 {
				if reach > 0 {
					found.weight, hasNegated = -found.weight, true
				}
				visit(match{tokens[0].Offset, tokens[length-1].End, found.weight / d.largestWeight, reach > 0})
			}
			reach -= halfWords(tokens[:length])
		}
		tokens = tokens[length:]
	}
}

func halfWords(tokens []text.Token) int {
	count := len(tokens)
	for _, token := range tokens {
		if token.Kind == text.Word {
			count++
		}
	}
	return count
}
