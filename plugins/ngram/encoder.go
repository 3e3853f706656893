package main

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"tidings/plugins/internal/text"
	"tidings/plugins/sdk"
)

// extent is where an n-gram lies in its text, in bytes.
type extent struct{ start, end int }

// ngramsOf yields each word, and each run of 1 to maxChars adjacent Chinese characters.
func ngramsOf(content string, maxChars int) iter.Seq2[string, extent] {
	return func(yield func(string, extent) bool) {
		starts, end := make([]int, 0, maxChars), 0 // of the current run's last characters
		for token := range text.Tokens(content) {
			if token.Kind == text.Word && !yield(token.Text, extent{token.Offset, token.End}) {
				return
			}
			if token.Kind != text.Han {
				continue
			}
			if token.Offset != end {
				starts = starts[:0]
			} else if len(starts) == maxChars {
				starts = slices.Delete(starts, 0, 1)
			}
			starts, end = append(starts, token.Offset), token.Offset+len(token.Text)
			for _, start := range starts {
				if !yield(content[start:end], extent{start, end}) {
					return
				}
			}
		}
	}
}

// distinctTexts returns the samples' texts in order of first use, and each document's place
// among them. Every later sum follows this order, so the job's numbering changes no result.
func distinctTexts(documents []sdk.Document, samples []sdk.Sample) (texts []string, placeOf map[int]int) {
	placeOf = map[int]int{}
	placeOfText := map[string]int{}
	for _, sample := range samples {
		for _, item := range sample.Items {
			if _, ok := placeOf[item.Document]; ok {
				continue
			}
			content := documents[item.Document].Text()
			if _, ok := placeOfText[content]; !ok {
				placeOfText[content] = len(texts)
				texts = append(texts, content)
			}
			placeOf[item.Document] = placeOfText[content]
		}
	}
	return texts, placeOf
}

// encoder turns samples into features.
type encoder struct {
	MaxChars int       `json:"max_chars"`
	HalfLife float64   `json:"half_life"`
	Ngrams   []string  `json:"ngrams"`
	IDF      []float64 `json:"idf"`
}

// learnEncoder keeps the n-grams found in the most texts. An n-gram in df of the n texts
// has IDF 1 + ln((1+n)/(1+df)), as in scikit-learn.
func learnEncoder(ctx context.Context, texts []string, p params) (encoder, error) {
	type spread struct {
		ngram           string
		texts, lastText int
	}
	var spreads []spread
	index := map[string]int{}
	for i, content := range texts {
		if err := ctx.Err(); err != nil {
			return encoder{}, err
		}
		for ngram := range ngramsOf(content, p.MaxChars) {
			if j, ok := index[ngram]; !ok {
				index[ngram] = len(spreads)
				spreads = append(spreads, spread{ngram, 1, i})
			} else if spreads[j].lastText != i {
				spreads[j].texts++
				spreads[j].lastText = i
			}
		}
	}
	spreads = slices.DeleteFunc(spreads, func(s spread) bool { return s.texts < p.MinDocuments })
	if len(spreads) == 0 {
		return encoder{}, fmt.Errorf("no word or n-gram occurs in %d of the %d training texts; "+
			"train on more text or lower min_documents", p.MinDocuments, len(texts))
	}
	slices.SortFunc(spreads, func(a, b spread) int {
		return cmp.Or(b.texts-a.texts, strings.Compare(a.ngram, b.ngram))
	})
	e := encoder{MaxChars: p.MaxChars, HalfLife: p.HalfLife}
	for _, s := range spreads[:min(len(spreads), p.MaxFeatures)] {
		e.Ngrams = append(e.Ngrams, s.ngram)
		e.IDF = append(e.IDF, 1+math.Log(float64(1+len(texts))/float64(1+s.texts)))
	}
	return e, nil
}

// encode vectorises each text once. A sample is the sum of its n texts that hold a known
// n-gram, each weighted by 2^(-age/HalfLife) / sqrt(n). The root keeps a busy stock's
// features about as long as a quiet one's, while texts that agree still add up.
func (e encoder) encode(ctx context.Context, job sdk.Job, samples []sdk.Sample) (features, error) {
	index := make(map[string]int32, len(e.Ngrams))
	for i, ngram := range e.Ngrams {
		index[ngram] = int32(i)
	}
	texts, placeOf := distinctTexts(job.Documents, samples)
	vectors, err := text.Map(ctx, texts, "reading texts", job.Report, func(content string) []cell {
		return e.tfidf(content, index)
	})
	if err != nil {
		return features{}, err
	}
	f := features{ngrams: len(e.Ngrams), texts: vectors, samples: make([][]cell, len(samples))}
	for i, sample := range samples {
		known := slices.DeleteFunc(slices.Clone(sample.Items), func(item sdk.Item) bool {
			return len(vectors[placeOf[item.Document]]) == 0
		})
		for _, item := range known {
			weight := math.Exp2(-float64(item.DaysAgo)/e.HalfLife) / math.Sqrt(float64(len(known)))
			f.samples[i] = append(f.samples[i], cell{int32(placeOf[item.Document]), float32(weight)})
		}
	}
	return f, nil
}

// tfidf returns each known n-gram's count times its IDF, scaled to unit length.
func (e encoder) tfidf(content string, index map[string]int32) []cell {
	found := make([]int32, 0, len(content))
	for ngram := range ngramsOf(content, e.MaxChars) {
		if column, ok := index[ngram]; ok {
			found = append(found, column)
		}
	}
	slices.Sort(found)
	vector := make([]cell, 0, len(found))
	for i, column := range found {
		if i == 0 || column != found[i-1] {
			vector = append(vector, cell{column: column})
		}
		vector[len(vector)-1].value += float32(e.IDF[column])
	}
	var squares float64
	for _, c := range vector {
		squares += float64(c.value) * float64(c.value)
	}
	length := float32(math.Sqrt(squares))
	for i := range vector {
		vector[i].value /= length
	}
	return vector
}
