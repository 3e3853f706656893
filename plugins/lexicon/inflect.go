package main

import (
	"slices"
	"strings"
)

// inflectedPhrases returns the phrase with its first word, its last word or both
// inflected, which covers "cuts guidance" and "profit warnings".
func inflectedPhrases(tokens []string) [][]string {
	var phrases [][]string
	last := len(tokens) - 1
	for _, first := range forms(tokens[0]) {
		if last == 0 {
			phrases = append(phrases, []string{first})
			continue
		}
		for _, final := range forms(tokens[last]) {
			phrases = append(phrases, slices.Concat([]string{first}, tokens[1:last], []string{final}))
		}
	}
	return phrases
}

// forms returns a word and, if it is English, its regular forms in -s, -ed and -ing.
// It may add spellings that do not exist, which match nothing.
func forms(word string) []string {
	if len(word) < 3 || strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return []string{word}
	}
	isVowel := func(fromEnd int) bool { return strings.ContainsRune("aeiou", rune(word[len(word)-fromEnd])) }
	stem, last := word[:len(word)-1], word[len(word)-1:]
	switch {
	case last == "e":
		return []string{word, word + "s", word + "d", stem + "ing", word + "ing"}
	case last == "y" && !isVowel(2):
		return []string{word, stem + "ies", stem + "ied", word + "ing"}
	case strings.ContainsAny(last, "sxzh"):
		return []string{word, word + "s", word + "es", word + "ed", word + "ing"}
	case isVowel(1) || !isVowel(2) || isVowel(3) || strings.ContainsAny(last, "wy"):
		return []string{word, word + "s", word + "ed", word + "ing"}
	case !strings.ContainsAny(word[:len(word)-2], "aeiou"): // one short syllable: "scrapped", never "scraped"
		return []string{word, word + "s", word + last + "ed", word + last + "ing"}
	default: // stress decides between "profited" and "excelled"
		return []string{word, word + "s", word + "ed", word + "ing", word + last + "ed", word + last + "ing"}
	}
}
