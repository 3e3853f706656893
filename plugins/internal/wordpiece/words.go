package wordpiece

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Options say how text is normalised.
type Options struct {
	Lowercase, StripAccents bool
	// SplitChinese makes each Chinese character a word of its own.
	SplitChinese bool
}

// word is normalised text between spaces and punctuation, or a special token.
type word struct {
	text []byte
	// origins has, for each byte of text, the index of the code point that it came from.
	origins []int
}

// words yields the words of text. Each is valid until the next.
func (o Options) words(text string) iter.Seq[word] {
	return func(yield func(word) bool) {
		s := splitter{Options: o, yield: yield}
		for position := 0; text != "" && !s.stopped; {
			if special := specialPrefix(text); special != "" {
				s.addSpecial(special, position)
				text, position = text[len(special):], position+len(special)
				continue
			}
			r, size := utf8.DecodeRuneInString(text)
			s.addRaw(r, text[:size], position)
			text, position = text[size:], position+1
		}
		s.flush()
	}
}

// splitter gathers characters into words.
type splitter struct {
	Options
	current word
	yield   func(word) bool
	stopped bool
}

func (s *splitter) addSpecial(token string, position int) {
	s.flush()
	for i, r := range token {
		s.append(r, position+i)
	}
	s.flush()
}

// addRaw adds a character of the original text, which spells it as encoded.
func (s *splitter) addRaw(r rune, encoded string, position int) {
	switch {
	case s.SplitChinese && isChinese(r):
		s.flush()
		s.addUnaccented(r, encoded, position)
		s.flush()
	case isIgnored(r):
	case unicode.IsSpace(r):
		s.flush()
	default:
		s.addUnaccented(r, encoded, position)
	}
}

func (s *splitter) addUnaccented(r rune, encoded string, position int) {
	if !s.StripAccents || r < utf8.RuneSelf {
		s.addCased(r, position)
		return
	}
	for _, part := range norm.NFD.String(encoded) {
		if !unicode.Is(unicode.Mn, part) {
			s.addCased(part, position)
		}
	}
}

func (s *splitter) addCased(r rune, position int) {
	switch {
	case isPunctuation(r):
		s.flush()
		s.append(r, position)
		s.flush()
	case !s.Lowercase:
		s.append(r, position)
	case r == 'İ': // the one letter whose lower case is two code points
		s.append('i', position)
		s.append('\u0307', position)
	default:
		s.append(unicode.ToLower(r), position)
	}
}

func (s *splitter) append(r rune, position int) {
	w := &s.current
	w.text = utf8.AppendRune(w.text, r)
	for len(w.origins) < len(w.text) {
		w.origins = append(w.origins, position)
	}
}

func (s *splitter) flush() {
	if len(s.current.text) > 0 && !s.stopped {
		s.stopped = !s.yield(s.current)
	}
	s.current = word{s.current.text[:0], s.current.origins[:0]}
}

func specialPrefix(text string) string {
	if text[0] == '[' {
		for _, token := range specialTokens() {
			if strings.HasPrefix(text, token) {
				return token
			}
		}
	}
	return ""
}

func isIgnored(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsControl(r) && r != '\t' && r != '\n' && r != '\r'
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co)
}

// isPunctuation counts ASCII's symbols, such as $ and +, as BERT does.
func isPunctuation(r rune) bool {
	return unicode.IsPunct(r) || r < utf8.RuneSelf && unicode.IsSymbol(r)
}

// isChinese has the ranges of the tokenizers library, which leave out U+2B820 to U+2B91F.
func isChinese(r rune) bool {
	return 0x4E00 <= r && r <= 0x9FFF || 0x3400 <= r && r <= 0x4DBF || 0xF900 <= r && r <= 0xFAFF ||
		0x20000 <= r && r <= 0x2A6DF || 0x2A700 <= r && r <= 0x2B81F ||
		0x2B920 <= r && r <= 0x2CEAF || 0x2F800 <= r && r <= 0x2FA1F
}
