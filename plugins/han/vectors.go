package main

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"tidings/plugins/internal/terms"
	"tidings/plugins/internal/train"
	"tidings/plugins/internal/wordvec"
	"tidings/plugins/sdk"
)

// wordVectors chooses the vocabulary from the training texts alone, and learns or reads its vectors.
func wordVectors(ctx context.Context, p params, corpus terms.Corpus, job sdk.FitJob) (wordvec.Vectors, error) {
	documents := documentsOf(job.Train, len(corpus.Texts))
	words := corpus.Vocabulary(documents, nil, p.MinDocuments, p.Vocabulary)
	if len(words) < 2 {
		return wordvec.Vectors{}, fmt.Errorf("%w: fewer than two words are in %d of the %d training texts; "+
			"train on a longer period, or lower min_documents", sdk.ErrUnfit, p.MinDocuments, len(documents))
	}
	training := terms.Corpus{Words: corpus.Words, Texts: train.Pick(corpus.Texts, documents)}
	texts := training.Sequences(words, math.MaxInt)
	if p.Vectors == "" {
		return wordvec.Train(ctx, words, texts, wordvec.Options{
			Width: cmp.Or(p.Width, learnedWidth), Window: p.VectorWindow, Negatives: p.VectorNegatives,
			Passes: p.VectorPasses, MaxWords: p.VectorBudget, Seed: job.Seed,
		}, job.Report)
	}
	vectors, err := readVectors(ctx, p, words)
	if err != nil {
		return vectors, err
	}
	if share := float64(countWords(training.Sequences(vectors.Words, math.MaxInt))) / float64(countWords(texts)); share < 0.5 {
		return vectors, fmt.Errorf("%s has vectors for only %.0f%% of the words in the training texts; "+
			"name vectors of the texts' language, or drop the parameter to learn them", p.Vectors, 100*share)
	}
	return vectors, nil
}

func readVectors(ctx context.Context, p params, words []string) (wordvec.Vectors, error) {
	vectors, err := wordvec.Read(ctx, p.Vectors, words)
	if err == nil && p.Width != 0 && p.Width != vectors.Width {
		err = fmt.Errorf("%s holds vectors of width %d, but width is %d; set width to 0 to take the file's",
			p.Vectors, vectors.Width, p.Width)
	}
	return vectors, err
}

// documentsOf lists each document of the examples once, in order of first use.
func documentsOf(examples []sdk.Example, count int) []int {
	documents := newNumbering(count)
	for _, example := range examples {
		for _, item := range example.Items {
			documents.number(item.Document)
		}
	}
	return documents.members
}

func countWords(texts [][]int32) (count int) {
	for _, words := range texts {
		count += len(words)
	}
	return count
}
