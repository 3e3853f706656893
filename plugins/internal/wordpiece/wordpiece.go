// Package wordpiece is BERT's tokenizer, as the transformers library has it,
// with the place of each token in the original text.
package wordpiece

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

const (
	padToken     = "[PAD]"
	unknownToken = "[UNK]"
	startToken   = "[CLS]"
	endToken     = "[SEP]"
	maskToken    = "[MASK]"

	continuation = "##" // marks a piece that does not start its word
	longestWord  = 100  // in code points; a longer word is unknown
)

func specialTokens() []string {
	return []string{padToken, unknownToken, startToken, endToken, maskToken}
}

// Token is a piece of a text.
type Token struct {
	ID int
	// Start and End are offsets in code points. Both are 0 for the [CLS] and [SEP] that Encode adds.
	Start, End int
}

// Tokenizer cuts text into the pieces of a vocabulary. It is safe for concurrent use.
type Tokenizer struct {
	options             Options
	vocabulary          []string
	first, later        map[string]int // the pieces that start and continue a word
	unknown, start, end int
}

// New returns a tokenizer whose ids are indices into vocabulary.
func New(vocabulary []string, options Options) (*Tokenizer, error) {
	t := &Tokenizer{
		options: options, vocabulary: vocabulary,
		first: make(map[string]int, len(vocabulary)), later: map[string]int{},
	}
	for id, piece := range vocabulary {
		if rest, continues := strings.CutPrefix(piece, continuation); continues {
			t.later[rest] = id
		} else {
			t.first[piece] = id
		}
	}
	for _, token := range []string{unknownToken, startToken, endToken} {
		if _, ok := t.first[token]; !ok {
			return nil, fmt.Errorf("the vocabulary has no %s, so it is not BERT's", token)
		}
	}
	t.unknown, t.start, t.end = t.first[unknownToken], t.first[startToken], t.first[endToken]
	return t, nil
}

// Size is the number of ids.
func (t *Tokenizer) Size() int { return len(t.vocabulary) }

// Unknown is the id of a word that the vocabulary cannot spell.
func (t *Tokenizer) Unknown() int { return t.unknown }

// Blank is the id that stands for no token: [PAD], or [UNK] in a vocabulary without it.
func (t *Tokenizer) Blank() int {
	if id, ok := t.first[padToken]; ok {
		return id
	}
	return t.unknown
}

// Piece is how the vocabulary spells an id.
func (t *Tokenizer) Piece(id int) string { return t.vocabulary[id] }

// Encode returns [CLS], all the tokens of text and [SEP].
func (t *Tokenizer) Encode(text string) []Token {
	tokens := append(make([]Token, 0, len(text)/3+2), Token{ID: t.start})
	for w := range t.options.words(text) {
		tokens = t.appendPieces(tokens, w)
	}
	return append(tokens, Token{ID: t.end})
}

// appendPieces spells w greedily, longest piece first, or else as one unknown token.
func (t *Tokenizer) appendPieces(tokens []Token, w word) []Token {
	token := func(id, from, to int) Token { return Token{id, w.origins[from], w.origins[to-1] + 1} }
	if utf8.RuneCount(w.text) > longestWord {
		return append(tokens, token(t.unknown, 0, len(w.text)))
	}
	before := len(tokens)
	for from, pieces := 0, t.first; from < len(w.text); pieces = t.later {
		id, size := longestPrefix(w.text[from:], pieces)
		if size == 0 {
			return append(tokens[:before], token(t.unknown, 0, len(w.text)))
		}
		tokens = append(tokens, token(id, from, from+size))
		from += size
	}
	return tokens
}

func longestPrefix(text []byte, pieces map[string]int) (id, size int) {
	for size = len(text); size > 0; size-- {
		if id, ok := pieces[string(text[:size])]; ok {
			return id, size
		}
	}
	return 0, 0
}
