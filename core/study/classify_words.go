package study

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	wordsKept = 50
	// The words come from at most wordTexts training texts, and from the first wordReach characters of each.
	wordTexts, wordReach = 5000, 64
	longestPhrase        = 4
	// A word needs fewestTexts of its class, and a z of weakestZ.
	fewestTexts, weakestZ = 3, 2
	// fragmentShare is the share of a phrase's texts in which one longer phrase may hold it, before it counts as a mere piece of that.
	fragmentShare = 0.7
)

// ClassWords are the words that set one class's texts apart, the most telling first.
type ClassWords struct {
	Words []string  `json:"words"`
	Z     []float64 `json:"z" doc:"Of the share of the class's texts that hold the word, against the other texts' share"`
}

// phraseCount counts the texts that hold a phrase.
type phraseCount struct {
	byClass  [maxClasses]int32
	lastText int32 // from 1
}

// wordsByClass compares each class's training texts with the rest. It uses no model.
func wordsByClass(set trainingSet) []ClassWords {
	examples := draw(set.train, wordTexts, 0)
	counts, sizes := map[string]phraseCount{}, make([]float64, len(set.classes))
	for i, e := range examples {
		sizes[e.class]++
		for phrase := range phrases(contentOf(e.latest().Title, e.latest().Body)) {
			if count := counts[phrase]; count.lastText != int32(i+1) {
				count.lastText = int32(i + 1)
				count.byClass[e.class]++
				counts[phrase] = count
			}
		}
	}
	spread := wholePhrases(counts)
	words := make([]ClassWords, len(set.classes))
	for class, size := range sizes {
		z, n := map[string]float64{}, float64(len(examples))
		for phrase, all := range spread {
			inside, share := float64(counts[phrase].byClass[class]), all/n
			if v := (inside/size - (all-inside)/(n-size)) / math.Sqrt(share*(1-share)*(1/size+1/(n-size))); inside >= fewestTexts && v >= weakestZ && finite(v) {
				z[phrase] = v
			}
		}
		words[class] = mostTelling(z)
	}
	return words
}

// phrases yields a text's words in lower case. Chinese has no spaces, so each run of two to
// longestPhrase+1 characters is yielded; the longest only show which shorter ones are fragments.
func phrases(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		runes := []rune(strings.ToLower(text[:min(len(text), (wordReach+1)*utf8.UTFMax)]))
		cut := len(runes) > wordReach
		runes = runes[:min(len(runes), wordReach)]
		for start, end := 0, 0; start < len(runes); start = max(end, start+1) {
			han := isHan(runes[start])
			for end = start; end < len(runes) && unicode.IsLetter(runes[end]) && isHan(runes[end]) == han; {
				end++
			}
			if !han && end-start > 1 && (!cut || end < len(runes)) && !yield(string(runes[start:end])) {
				return
			}
			for from := start; han && from < end; from++ {
				for to := from + 2; to <= min(end, from+longestPhrase+1); to++ {
					if !yield(string(runes[from:to])) {
						return
					}
				}
			}
		}
	}
}

func isHan(r rune) bool { return unicode.Is(unicode.Han, r) }

// wholePhrases returns how many texts hold each phrase, without the fragments of longer ones.
func wholePhrases(counts map[string]phraseCount) map[string]float64 {
	spread := map[string]float64{}
	for phrase, c := range counts {
		var texts int32
		for _, count := range c.byClass {
			texts += count
		}
		if texts >= fewestTexts {
			spread[phrase] = float64(texts)
		}
	}
	var fragments []string
	for phrase, texts := range spread {
		runes := []rune(phrase)
		if !isHan(runes[0]) {
			continue
		}
		for _, part := range []string{string(runes[1:]), string(runes[:len(runes)-1])} {
			if texts >= fragmentShare*spread[part] {
				fragments = append(fragments, part)
			}
		}
		if len(runes) > longestPhrase {
			fragments = append(fragments, phrase)
		}
	}
	for _, fragment := range fragments {
		delete(spread, fragment)
	}
	return spread
}

// mostTelling passes over a Chinese phrase that holds, or is held by, a more telling one.
func mostTelling(z map[string]float64) ClassWords {
	candidates := make([]string, 0, len(z))
	for phrase := range z {
		candidates = append(candidates, phrase)
	}
	slices.SortFunc(candidates, func(a, b string) int { return cmp.Or(cmp.Compare(z[b], z[a]), cmp.Compare(a, b)) })
	kept := ClassWords{Words: []string{}, Z: []float64{}}
	for _, phrase := range candidates {
		repeats := func(other string) bool { return strings.Contains(other, phrase) || strings.Contains(phrase, other) }
		if len(kept.Words) < wordsKept && (!strings.ContainsFunc(phrase, isHan) || !slices.ContainsFunc(kept.Words, repeats)) {
			kept.Words, kept.Z = append(kept.Words, phrase), append(kept.Z, z[phrase])
		}
	}
	return kept
}
