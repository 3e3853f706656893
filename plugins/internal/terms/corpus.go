// Package terms turns documents into words, once for each document, and words into document-term matrices.
package terms

import (
	"cmp"
	"slices"
	"strings"

	"tidings/plugins/internal/sparse"
	"tidings/plugins/internal/text"
)

// Corpus is the words of some documents.
type Corpus struct {
	// Words are in no set order, and may include some that no text uses.
	Words []string
	// Texts has each document's words in reading order, as indices into Words.
	Texts [][]int32
}

// Vocabulary returns the words in at least minDocuments of the given documents, at most maxWords of
// them: the most widespread first, and then in order of spelling.
func (c Corpus) Vocabulary(documents []int, stopWords map[string]bool, minDocuments, maxWords int) []string {
	spread, lastDocument := make([]int, len(c.Words)), slices.Repeat([]int{-1}, len(c.Words))
	for _, document := range slices.Compact(slices.Sorted(slices.Values(documents))) {
		for _, word := range c.Texts[document] {
			if lastDocument[word] != document {
				spread[word], lastDocument[word] = spread[word]+1, document
			}
		}
	}
	var kept []int
	for word, spelling := range c.Words {
		if spread[word] >= max(minDocuments, 1) && !stopWords[spelling] && spelling != ClauseEnd {
			kept = append(kept, word)
		}
	}
	slices.SortFunc(kept, func(a, b int) int {
		return cmp.Or(spread[b]-spread[a], strings.Compare(c.Words[a], c.Words[b]))
	})
	vocabulary := make([]string, min(len(kept), maxWords))
	for i := range vocabulary {
		vocabulary[i] = c.Words[kept[i]]
	}
	return vocabulary
}

// Weighting says what a document-term matrix holds.
type Weighting string

// The weightings.
const (
	Binary     Weighting = "binary"     // 1 if the document has the word
	Count      Weighting = "count"      // how often it has it
	Normalised Weighting = "normalised" // that count's share of its words in the vocabulary
)

// Matrix has a row for each document and a column for each word of the vocabulary.
func (c Corpus) Matrix(vocabulary []string, weighting Weighting) sparse.Matrix {
	m := sparse.Matrix{
		Columns: len(vocabulary),
		Rows:    sparse.Renumber(c.Texts, c.Places(vocabulary), len(vocabulary), weighting == Binary),
		Scales:  slices.Repeat([]float64{1}, len(c.Texts)),
	}
	if weighting == Normalised {
		return m.Normalised()
	}
	return m
}

// Sequences returns each text as indices into the vocabulary: the first maxWords of its words that are in it.
func (c Corpus) Sequences(vocabulary []string, maxWords int) [][]int32 {
	places := c.Places(vocabulary)
	sequences := make([][]int32, len(c.Texts))
	text.EachRange(len(c.Texts), func(start, end int) {
		var known []int32
		for i, words := range c.Texts[start:end] {
			known = known[:0]
			for _, word := range words {
				if places[word] >= 0 && len(known) < maxWords {
					known = append(known, places[word])
				}
			}
			sequences[start+i] = slices.Clone(known)
		}
	})
	return sequences
}

// Places returns the index in the vocabulary of each of Words, or -1.
func (c Corpus) Places(vocabulary []string) []int32 {
	indexOf := make(map[string]int32, len(vocabulary))
	for index, word := range vocabulary {
		indexOf[word] = int32(index)
	}
	places := slices.Repeat([]int32{-1}, len(c.Words))
	for word, spelling := range c.Words {
		if index, ok := indexOf[spelling]; ok {
			places[word] = index
		}
	}
	return places
}

// Apart divides the texts of ReadReports into the titles and the bodies.
func (c Corpus) Apart() (titles, bodies Corpus) {
	titles.Words, bodies.Words = c.Words, c.Words
	for pair := range slices.Chunk(c.Texts, 2) {
		titles.Texts, bodies.Texts = append(titles.Texts, pair[0]), append(bodies.Texts, pair[1])
	}
	return titles, bodies
}
