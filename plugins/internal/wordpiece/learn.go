package wordpiece

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Learn returns an uncased tokenizer with at most size pieces besides the
// special tokens: the most frequent of the words that occur twice in texts,
// and of the characters that spell the other words. The order of texts does not matter.
func Learn(texts []string, size int) (*Tokenizer, error) {
	options := Options{Lowercase: true, StripAccents: true, SplitChinese: true}
	words := map[string]int{}
	for _, text := range texts {
		for w := range options.words(text) {
			words[string(w.text)]++
		}
	}
	for _, token := range specialTokens() {
		delete(words, token)
	}

	counts := map[string]int{}
	for text, count := range words {
		if count > 1 {
			counts[text] += count
			continue
		}
		prefix := ""
		for _, r := range text {
			counts[prefix+string(r)]++
			prefix = continuation
		}
	}
	// What occurs once stays unknown, so that a model also learns what to make of [UNK].
	maps.DeleteFunc(counts, func(_ string, count int) bool { return count < 2 })
	pieces := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], strings.Compare(a, b))
	})
	return New(append(specialTokens(), pieces[:min(size, len(pieces))]...), options)
}
