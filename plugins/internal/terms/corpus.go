// Package terms turns documents into words, once for each document, and words into document-term matrices.
package terms

import (
	"cmp"
	"slices"
	"strings"

	"tidings/plugins/internal/sparse"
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
		if spread[word] >= max(minDocuments, 1) && !stopWords[spelling] {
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
	columnOf := make(map[string]int32, len(vocabulary))
	for column, word := range vocabulary {
		columnOf[word] = int32(column)
	}
	places := slices.Repeat([]int32{-1}, len(c.Words))
	for word, spelling := range c.Words {
		if column, ok := columnOf[spelling]; ok {
			places[word] = column
		}
	}
	m := sparse.Matrix{
		Columns: len(vocabulary),
		Rows:    sparse.Renumber(c.Texts, places, len(vocabulary), weighting == Binary),
		Scales:  slices.Repeat([]float64{1}, len(c.Texts)),
	}
	if weighting == Normalised {
		return m.Normalised()
	}
	return m
}
