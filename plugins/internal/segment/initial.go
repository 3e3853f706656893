package segment

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// initial is what the dictionary knows of one character: the words that begin with it, and its emissions.
// A character beyond 16 bits has no built-in data, and its user's words lodge with the one that has its low bits.
type initial struct {
	words    trie
	emission byState
}

// initialOf returns that of a word's first character, and loads it on first use.
func (s *Segmenter) initialOf(word string) *initial {
	character := uint16(firstRune(word))
	if loaded := s.initials[character].Load(); loaded != nil {
		return loaded
	}
	s.initials[character].CompareAndSwap(nil, loadInitial(string(rune(character)), s.userPrefixes[character]))
	return s.initials[character].Load()
}

// loadInitial leaves room for so many more prefixes.
func loadInitial(character string, room int) *initial {
	lines := linesWith(wordLines, character)
	i := &initial{newTrie(room + countPrefixes(lines)), probabilitiesOf(character)}
	for line := range strings.Lines(lines) {
		word, count, _ := strings.Cut(line[:len(line)-1], " ")
		i.words.set(word, logShare(must(strconv.Atoi(count))))
	}
	return i
}

// countPrefixes counts the distinct prefixes of the words of sorted lines.
func countPrefixes(lines string) (count int) {
	previous := ""
	for line := range strings.Lines(lines) {
		word := line[:strings.IndexByte(line, ' ')]
		for prefix := word; !strings.HasPrefix(previous, prefix); count++ {
			_, size := utf8.DecodeLastRuneInString(prefix)
			prefix = prefix[:len(prefix)-size]
		}
		previous = word
	}
	return count
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}
