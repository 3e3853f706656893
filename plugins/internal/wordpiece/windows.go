package wordpiece

import (
	"slices"
	"strings"
)

// Windows divides all the tokens of text among windows of at most limit tokens, which must be 3 or
// more. Each window has its own [CLS] and [SEP]. An empty text has one window.
func (t *Tokenizer) Windows(text string, limit int) [][]Token {
	whole := t.Encode(text)
	if len(whole) <= limit {
		return [][]Token{whole}
	}
	var windows [][]Token
	for rest := whole[1 : len(whole)-1]; len(rest) > 0; {
		size := t.windowSize(rest, limit-2)
		windows = append(windows, slices.Concat(whole[:1], rest[:size], whole[len(whole)-1:]))
		rest = rest[size:]
	}
	return windows
}

// windowSize ends a window with a clause, or else with a word, if that leaves it over half full.
func (t *Tokenizer) windowSize(tokens []Token, room int) int {
	if len(tokens) <= room {
		return len(tokens)
	}
	for _, mayEnd := range []func(last, next Token) bool{t.endsClause, t.endsWord} {
		for size := room; 2*size > room; size-- {
			if mayEnd(tokens[size-1], tokens[size]) {
				return size
			}
		}
	}
	return room
}

// endsClause wants a space after an ASCII mark, which may also stand inside a number.
func (t *Tokenizer) endsClause(last, next Token) bool {
	switch t.vocabulary[last.ID] {
	case "。", "！", "？", "；", "，":
		return true
	case ".", "!", "?", ";", ",":
		return next.Start > last.End
	default:
		return false
	}
}

func (t *Tokenizer) endsWord(_, next Token) bool {
	return !strings.HasPrefix(t.vocabulary[next.ID], continuation)
}
