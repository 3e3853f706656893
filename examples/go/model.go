package main

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"tidings/plugins/sdk"
)

// model gives each word its weight.
type model map[string]float64

// words returns each pair of neighbouring Chinese characters, and each other run of letters in lower case.
func words(text string) (found []sdk.Span) {
	runes := []rune(text)
	isHan := func(i int) bool { return i < len(runes) && unicode.Is(unicode.Han, runes[i]) }
	isLetter := func(i int) bool { return i < len(runes) && unicode.IsLetter(runes[i]) && !isHan(i) }
	for start := 0; start < len(runes); start++ {
		end := start
		for isLetter(end) {
			end++
		}
		switch {
		case end > start:
			found = append(found, sdk.Span{Start: start, End: end, Term: strings.ToLower(string(runes[start:end]))})
			start = end - 1
		case isHan(start) && isHan(start+1):
			found = append(found, sdk.Span{Start: start, End: start + 2, Term: string(runes[start : start+2])})
		}
	}
	return found
}

// learn weighs a word by the mean target of the training texts that hold it, shrunk towards 0.
func learn(ctx context.Context, job sdk.FitJob, p params) (model, error) {
	sums, counts := map[string]float64{}, map[string]int{}
	for i, example := range job.Train {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if i%10_000 == 0 {
			job.Report(sdk.Progress{Stage: "counting words", Done: i, Total: len(job.Train)})
		}
		seen := map[string]bool{}
		for _, word := range words(job.Documents[example.Document()].Text()) {
			if !seen[word.Term] {
				seen[word.Term] = true
				sums[word.Term] += example.Target
				counts[word.Term]++
			}
		}
	}
	m := model{}
	for word, count := range counts {
		if count >= p.MinTexts {
			m[word] = sums[word] / (float64(count) + p.Shrink)
		}
	}
	return m, nil
}

// account scores a text by the mean weight of its known words. Without any, it has no opinion.
func (m model) account(text string) sdk.Explanation {
	known := slices.DeleteFunc(words(text), func(word sdk.Span) bool {
		_, isKnown := m[word.Term]
		return !isKnown
	})
	account := sdk.Explanation{Method: sdk.Contributions, Spans: known, Score: sdk.Score{Abstain: len(known) == 0}}
	for i, word := range known {
		known[i].Weight = m[word.Term] / float64(len(known))
		account.Score.Value += known[i].Weight
	}
	return account
}

// heaviest is a table for tidings findings.
func (m model) heaviest(count int) sdk.Finding {
	terms := slices.Sorted(maps.Keys(m))
	slices.SortStableFunc(terms, func(a, b string) int { return cmp.Compare(math.Abs(m[b]), math.Abs(m[a])) })
	terms = terms[:min(count, len(terms))]
	weights := make([]float64, len(terms))
	for i, term := range terms {
		weights[i] = m[term]
	}
	return sdk.Finding{Title: "Heaviest words", Chart: sdk.ChartBars, Labels: terms, Columns: []sdk.Column{{Name: "weight", Values: weights}}}
}

const modelFile = "weights.json"

func (m model) save(artifact string) error {
	data, err := json.Marshal(m)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(artifact, modelFile), data, 0o600)
}

func load(artifact string) (m model, err error) {
	data, err := os.ReadFile(filepath.Join(artifact, modelFile))
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(data, &m)
	return m, err
}
