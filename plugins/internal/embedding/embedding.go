// Package embedding gives a fold its word vectors: learned from its training texts, or read from a user's file.
package embedding

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path/filepath"
	"time"

	"tidings/plugins/internal/sparse"
	"tidings/plugins/internal/terms"
	"tidings/plugins/internal/wordvec"
	"tidings/plugins/sdk"
)

const learnedWidth = 100

// Params are the parameters about word vectors, which a plugin embeds in its own.
type Params struct {
	Vectors         string `json:"vectors" jsonschema:"A file of word vectors: word2vec's text or binary format, or GloVe's, optionally gzipped. Empty learns them in each fold."`
	VectorsDate     string `json:"vectors_date" jsonschema:"The last day of text that the file's vectors could have seen, as YYYY-MM-DD."`
	Width           int    `json:"width" minimum:"0" maximum:"4096" jsonschema:"The width of a word vector. 0 means the file's, or 100."`
	MinDocuments    int    `json:"min_documents" minimum:"1" jsonschema:"Keep the words found in at least this many training texts."`
	Vocabulary      int    `json:"vocabulary" minimum:"1" jsonschema:"Keep at most this many words, the most widespread."`
	VectorWindow    int    `json:"vector_window" minimum:"1" maximum:"100" jsonschema:"word2vec: the furthest that a context word may be."`
	VectorNegatives int    `json:"vector_negatives" minimum:"1" maximum:"100" jsonschema:"word2vec: random words drawn against each context word."`
	VectorPasses    int    `json:"vector_passes" minimum:"0" maximum:"1000" jsonschema:"word2vec: passes over the training texts. 0 means 5, or up to 50 where that reads under a million words."`
	VectorBudget    int    `json:"vector_budget" minimum:"0" jsonschema:"word2vec: stop after reading this many words in all. 0 sets no limit."`
}

// Defaults returns the default Params.
func Defaults() Params {
	return Params{MinDocuments: 5, Vocabulary: 50000, VectorWindow: 5, VectorNegatives: 5, VectorBudget: 50_000_000}
}

// Outside names the vector file, if there is one. It reads the file through, to refuse a damaged one before a run starts.
func (p Params) Outside(ctx context.Context) ([]sdk.Resource, error) {
	if _, err := time.Parse(time.DateOnly, p.VectorsDate); p.VectorsDate != "" && err != nil {
		return nil, fmt.Errorf("vectors_date is %q; write it as YYYY-MM-DD", p.VectorsDate)
	}
	if p.Vectors == "" {
		return nil, nil
	}
	if _, err := p.read(ctx, nil); err != nil {
		return nil, err
	}
	path, err := filepath.Abs(p.Vectors)
	return []sdk.Resource{{Kind: "word vectors", Name: filepath.Base(path), Files: []string{path}, Date: p.VectorsDate}}, err
}

// Fit chooses the vocabulary from the training texts alone, and learns or reads its vectors.
func (p Params) Fit(ctx context.Context, corpus terms.Corpus, job sdk.FitJob) (wordvec.Vectors, error) {
	documents := DocumentsOf(job.Train, len(corpus.Texts))
	words := corpus.Vocabulary(documents, nil, p.MinDocuments, p.Vocabulary)
	if len(words) < 2 {
		return wordvec.Vectors{}, fmt.Errorf("%w: fewer than two words are in %d of the %d training texts; "+
			"train on a longer period, or lower min_documents", sdk.ErrUnfit, p.MinDocuments, len(documents))
	}
	training := terms.Corpus{Words: corpus.Words, Texts: sparse.Pick(corpus.Texts, documents)}
	texts := training.Sequences(words, math.MaxInt)
	if p.Vectors == "" {
		return wordvec.Train(ctx, words, texts, wordvec.Options{
			Width: cmp.Or(p.Width, learnedWidth), Window: p.VectorWindow, Negatives: p.VectorNegatives,
			Passes: p.VectorPasses, MaxWords: p.VectorBudget, Seed: job.Seed,
		}, job.Report)
	}
	vectors, err := p.read(ctx, words)
	if err != nil {
		return vectors, err
	}
	if share := float64(CountWords(training.Sequences(vectors.Words, math.MaxInt))) / float64(CountWords(texts)); share < 0.5 {
		return vectors, fmt.Errorf("%s has vectors for only %.0f%% of the words in the training texts; "+
			"name vectors of the texts' language, or drop the parameter to learn them", p.Vectors, 100*share)
	}
	return vectors, nil
}

func (p Params) read(ctx context.Context, words []string) (wordvec.Vectors, error) {
	vectors, err := wordvec.Read(ctx, p.Vectors, words)
	if err == nil && p.Width != 0 && p.Width != vectors.Width {
		err = fmt.Errorf("%s holds vectors of width %d, but width is %d; set width to 0 to take the file's",
			p.Vectors, vectors.Width, p.Width)
	}
	return vectors, err
}

// DocumentsOf lists each document of the examples once, in order of first use.
func DocumentsOf(examples []sdk.Example, count int) (documents []int) {
	listed := make([]bool, count)
	for _, example := range examples {
		for _, item := range example.Items {
			if !listed[item.Document] {
				listed[item.Document], documents = true, append(documents, item.Document)
			}
		}
	}
	return documents
}

// CountWords counts those of all texts.
func CountWords(texts [][]int32) (count int) {
	for _, words := range texts {
		count += len(words)
	}
	return count
}
