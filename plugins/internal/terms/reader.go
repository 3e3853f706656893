package terms

import (
	"context"
	"iter"
	"slices"
	"strings"
	"sync"

	"tidings/plugins/internal/segment"
	"tidings/plugins/internal/text"
	"tidings/plugins/sdk"
)

// Reader finds the words of documents. It loads the dictionary as texts need it, and keeps
// it for later jobs. The zero Reader is ready, and safe for concurrent use.
type Reader struct {
	mutex      sync.Mutex
	segmenter  *segment.Segmenter
	dictionary []segment.Entry
}

// Words yields the Chinese and other words of a text, without its numbers, punctuation and symbols.
// dictionary holds the user's own words.
func (r *Reader) Words(dictionary []segment.Entry, content string) iter.Seq[text.Token] {
	return wordsOf(r.load(dictionary), content, false)
}

// ClauseEnd stands for punctuation among the words of Clauses and ReadReports. It is in no vocabulary.
const ClauseEnd = "."

// Clauses is Words with a ClauseEnd between clauses.
func (r *Reader) Clauses(content string) iter.Seq[text.Token] {
	return wordsOf(r.load(nil), content, true)
}

func wordsOf(segmenter *segment.Segmenter, content string, withEnds bool) iter.Seq[text.Token] {
	return func(yield func(text.Token) bool) {
		for token := range segmenter.Words(content) {
			if token.Kind == text.Break && withEnds {
				token.Kind, token.Text = text.Word, ClauseEnd
			}
			if (token.Kind == text.Han || token.Kind == text.Word) && !yield(token) {
				return
			}
		}
	}
}

func (r *Reader) load(dictionary []segment.Entry) *segment.Segmenter {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.segmenter == nil || !slices.Equal(r.dictionary, dictionary) {
		r.segmenter, r.dictionary = segment.New(dictionary...), dictionary
	}
	return r.segmenter
}

// Read returns the Words of the job's documents. It segments, on all cores, only those that the job's cache lacks.
// It lets go of each text once read, so a caller that keeps no other reference never holds both texts and words.
func (r *Reader) Read(ctx context.Context, job sdk.Job, dictionary []segment.Entry) (Corpus, error) {
	documents := slices.Clone(job.Documents)
	job.Documents = nil
	return r.read(ctx, job, documents, dictionary, false)
}

// ReadReports is Read for the Clauses of titles and bodies apart. Text 2i is the title of document i, and text 2i+1 its body.
// It takes the documents out of the job.
func (r *Reader) ReadReports(ctx context.Context, job *sdk.Job) (Corpus, error) {
	parts := make([]sdk.Document, 0, 2*len(job.Documents))
	for _, d := range job.Documents {
		parts = append(parts, sdk.Document{Title: d.Title}, sdk.Document{Body: d.Body})
	}
	job.Documents = nil
	return r.read(ctx, *job, parts, nil, true)
}

// read uses up documents.
func (r *Reader) read(ctx context.Context, job sdk.Job, documents []sdk.Document, dictionary []segment.Entry, withEnds bool) (Corpus, error) {
	keys := keysOf(documents)
	missing := make(map[key]int, len(keys)) // to the first document with that content
	for document, k := range slices.Backward(keys) {
		missing[k] = document
	}
	firsts := make([]int, len(keys))
	for document, k := range keys {
		firsts[document] = missing[k]
	}

	c := collector{corpus: Corpus{Texts: make([][]int32, len(keys))}, indexOf: map[string]int32{}}
	if !withEnds {
		c.indexOf[ClauseEnd] = -1
	}
	cache := openCache(job.Cache, dictionary, documents)
	cache.find(missing, c.add)
	var fresh []int
	for document, first := range firsts {
		if first == document && c.corpus.Texts[document] == nil {
			fresh = append(fresh, document)
		} else {
			documents[document] = sdk.Document{}
		}
	}
	err := text.InBatches(ctx, len(fresh), "segmenting", job.Report, func(start, end int) {
		b, segmenter := newBatch(), r.load(dictionary)
		for _, document := range fresh[start:end] {
			b.add(keys[document], wordsOf(segmenter, documents[document].Text(), true))
			documents[document] = sdk.Document{}
		}
		cache.store(b)
		c.add(b, fresh[start:end])
	})
	for document, first := range firsts {
		c.corpus.Texts[document] = c.corpus.Texts[first]
	}
	return c.corpus, err
}

// collector gathers batches, each with its own numbering of words, into one corpus.
type collector struct {
	mutex   sync.Mutex
	corpus  Corpus
	indexOf map[string]int32
}

// add takes each of a batch's texts as the words of its document, or skips it where that is negative.
func (c *collector) add(b *batch, documents []int) {
	indices := c.number(b.Words)
	for i, document := range documents {
		if document >= 0 {
			c.corpus.Texts[document] = b.text(i, indices)
		}
	}
}

func (c *collector) number(words []string) []int32 {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	indices := make([]int32, len(words))
	for i, word := range words {
		index, known := c.indexOf[word]
		if !known {
			word, index = strings.Clone(word), int32(len(c.corpus.Words)) // the word must not keep its whole text alive
			c.indexOf[word], c.corpus.Words = index, append(c.corpus.Words, word)
		}
		indices[i] = index
	}
	return indices
}
