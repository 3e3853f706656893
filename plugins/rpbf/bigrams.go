package main

import (
	"fmt"
	"slices"
	"strings"

	"tidings/plugins/internal/sparse"
	"tidings/plugins/internal/tone"
	"tidings/plugins/sdk"
)

// pair is the numbers of two groups, in reading order.
type pair [2]int32

// bigrams are the columns of a model.
type bigrams struct {
	// Groups are synonyms, each with its most widespread word first.
	Groups [][]string `json:"groups"`
	Pairs  []pair     `json:"pairs"`
}

// Names calls each group by its first word. It returns none if a group is empty or missing.
func (b bigrams) Names() (names []string) {
	if slices.ContainsFunc(b.Groups, func(words []string) bool { return len(words) == 0 }) {
		return nil
	}
	for _, p := range b.Pairs {
		if min(p[0], p[1]) < 0 || int(max(p[0], p[1])) >= len(b.Groups) {
			return nil
		}
		names = append(names, b.Groups[p[0]][0]+" "+b.Groups[p[1]][0])
	}
	return names
}

// commonPairs returns the pairs found in the most training reports.
func commonPairs(s spelling, training []int, groups int, p params) (pairs []pair) {
	type tally struct{ reports, last int32 }
	tallies := make([]tally, groups*groups)
	var common []int // the pairs that have reached MinDocuments
	for i, document := range training {
		s.eachPair(document, func(found pair, _, _ int32) {
			cell := int(found[0])*groups + int(found[1])
			if t := &tallies[cell]; t.last != int32(i+1) {
				if t.reports, t.last = t.reports+1, int32(i+1); int(t.reports) == p.MinDocuments {
					common = append(common, cell)
				}
			}
		})
	}
	for _, k := range tone.Top(len(common), p.Bigrams, func(k int) float64 { return float64(tallies[common[k]].reports) }) {
		pairs = append(pairs, pair{int32(common[k] / groups), int32(common[k] % groups)})
	}
	return pairs
}

func (b bigrams) rows(s spelling) [][]int32 {
	columns := make([][]int32, len(b.Groups)) // by both groups: one more than the column, or 0
	for column, p := range b.Pairs {
		if columns[p[0]] == nil {
			columns[p[0]] = make([]int32, len(b.Groups))
		}
		columns[p[0]][p[1]] = int32(column + 1)
	}
	return sparse.Build(len(s.texts)/2, func(row []int32, document int) []int32 {
		s.eachPair(document, func(p pair, _, _ int32) {
			if followers := columns[p[0]]; followers != nil && followers[p[1]] > 0 {
				row = append(row, followers[p[1]]-1)
			}
		})
		return row
	})
}

// groupFinding lists the first groups that have several words, and says how they were made.
func groupFinding(groups [][]string, method string) sdk.Finding {
	const mostGroups, mostWords = 50, 8
	f, several := sdk.Finding{Title: "Synonym groups", Columns: []sdk.Column{{Name: "words"}}}, 0
	for _, words := range groups {
		if len(words) == 1 {
			continue
		}
		if several++; several <= mostGroups {
			f.Labels = append(f.Labels, strings.Join(words[:min(len(words), mostWords)], " "))
			f.Columns[0].Values = append(f.Columns[0].Values, float64(len(words)))
		}
	}
	f.Note = fmt.Sprintf("%s %d of %d groups have several words. A bigram is named by the first word of each of its groups.", method, several, len(groups))
	return f
}
