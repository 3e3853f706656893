package main

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/blas32"

	"tidings/plugins/internal/reports"
	"tidings/plugins/internal/terms"
	"tidings/plugins/internal/text"
	"tidings/plugins/internal/wordvec"
	"tidings/plugins/sdk"
)

// synonyms divides words, which come most widespread first, into groups, and says how.
func synonyms(ctx context.Context, p params, words []string, corpus terms.Corpus, job sdk.FitJob) (groups [][]string, method string, err error) {
	if p.Cilin != "" {
		classes, source, err := readCilin(p.Cilin)
		return groupByCilin(words, classes), "The groups are the = classes of " + source.Name + ".", err
	}
	groups = slices.Collect(slices.Chunk(words, 1))
	if p.Similarity == 1 {
		return groups, "No words were grouped.", nil
	}
	// So many reports, spread evenly over the period, say enough about common words.
	const enough = 20_000
	var examples []sdk.Example
	for i := 0; i < len(job.Train); i += 1 + len(job.Train)/enough {
		examples = append(examples, job.Train[i])
	}
	alone := newSpeller(groups).of(corpus)
	vectors, err := wordvec.Train(ctx, words, alone.sequences(reports.Documents(examples)), wordvec.Options{
		Width: 48, Window: 2, Negatives: 5, MaxWords: 2_000_000, Seed: job.Seed, // a narrow window finds words that could replace each other
	}, job.Report)
	if err != nil {
		return nil, "", err
	}
	return groupByVectors(vectors, p.Similarity, newUsage(alone, len(words), examples)), "No Cilin was given, so the groups come from this fold's word vectors.", nil
}

// sequences returns the groups of each document's words.
func (s spelling) sequences(documents []int) [][]int32 {
	sequences := make([][]int32, len(documents))
	for i, document := range documents {
		for _, word := range slices.Concat(s.texts[2*document], s.texts[2*document+1]) {
			for _, group := range s.groups[word] {
				if group >= 0 {
					sequences[i] = append(sequences[i], group)
				}
			}
		}
	}
	return sequences
}

// groupByVectors puts each word with the nearest earlier word that leads a group, if that is near enough and usage allows it.
func groupByVectors(v wordvec.Vectors, similarity float64, u usage) (groups [][]string) {
	v.Standardise()
	row := func(word int) blas32.Vector { return blas32.Vector{N: v.Width, Inc: 1, Data: v.Row(word)} }
	for word := range v.Words {
		blas32.Scal(1/blas32.Nrm2(row(word)), row(word))
	}
	type neighbour struct {
		word   int
		cosine float64
	}
	near := make([][]neighbour, len(v.Words))
	text.Each(len(v.Words), func(word int) {
		for other := range word {
			if cosine := blas32.DDot(row(word), row(other)); cosine >= similarity {
				near[word] = append(near[word], neighbour{other, cosine})
			}
		}
		slices.SortStableFunc(near[word], func(a, b neighbour) int { return cmp.Compare(b.cosine, a.cosine) })
	})
	led := map[int]int{}
	for word, spelling := range v.Words {
		if at := slices.IndexFunc(near[word], func(n neighbour) bool { _, leads := led[n.word]; return leads && u.alike(word, n.word) }); at >= 0 {
			group := led[near[word][at].word]
			groups[group] = append(groups[group], spelling)
		} else {
			led[word], groups = len(groups), append(groups, []string{spelling})
		}
	}
	return groups
}

// usage holds the targets of the reports in which each word has each neighbour. Vectors put opposites
// together, such as 增加 and 减少, or 利润 and 成本, and only the targets tell them apart.
type usage struct {
	byWord   []map[setting]*outcomes
	variance float64
}

// setting is a word's neighbour on one side, or anywhere.
type setting struct {
	side      int8
	neighbour int32
}

type outcomes struct {
	reports, sum float64
	last         int
}

func newUsage(s spelling, words int, examples []sdk.Example) usage {
	u, mean := usage{byWord: make([]map[setting]*outcomes, words)}, 0.0
	for word := range u.byWord {
		u.byWord[word] = map[setting]*outcomes{}
	}
	for i, e := range examples {
		note := func(word int32, where setting) {
			o := u.byWord[word][where]
			if o == nil {
				o = &outcomes{last: -1}
				u.byWord[word][where] = o
			}
			if o.last != i {
				o.reports, o.sum, o.last = o.reports+1, o.sum+e.Target, i
			}
		}
		s.eachPair(e.Document(), func(p pair, _, _ int32) {
			note(p[0], setting{1, p[1]})
			note(p[1], setting{-1, p[0]})
			note(p[0], setting{})
			note(p[1], setting{})
		})
		mean, u.variance = mean+e.Target/float64(len(examples)), u.variance+e.Target*e.Target/float64(len(examples))
	}
	u.variance -= mean * mean
	return u
}

// alike reports whether two words share a neighbour, and the targets differ by no more than chance in every setting that they share.
func (u usage) alike(a, b int) bool {
	const fewest, widestZ = 3, 2.5
	neighbours := 0
	for where, x := range u.byWord[a] {
		y := u.byWord[b][where]
		if y == nil || min(x.reports, y.reports) < fewest {
			continue
		}
		if math.Abs(x.sum/x.reports-y.sum/y.reports) > widestZ*math.Sqrt(u.variance*(1/x.reports+1/y.reports)) {
			return false
		}
		if where.side != 0 {
			neighbours++
		}
	}
	return neighbours > 0
}
