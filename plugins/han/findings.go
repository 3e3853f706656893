package main

import (
	"fmt"
	"strconv"

	"tidings/plugins/internal/embedding"
	"tidings/plugins/internal/sparse"
	"tidings/plugins/internal/terms"
	"tidings/plugins/internal/tone"
	"tidings/plugins/sdk"
)

const wordsPerTable, fewestOccurrences = 30, 5

// attentionFindings sums up the attention paid to the validation samples, at the levels that have any.
func attentionFindings(m model, w windows, r reading) (findings []sdk.Finding) {
	if m.TimeAttention {
		findings = append(findings, lagFinding(m.Days, w, r))
	}
	if m.WordAttention {
		findings = append(findings, wordFindings(m.Words, w, r)...)
	}
	return findings
}

func lagFinding(days int, w windows, r reading) sdk.Finding {
	attention, equal, labels := make([]float64, days), make([]float64, days), make([]string, days)
	for sample := range w.samples {
		for age, weight := range r.byAge(w, sample) {
			attention[age] += weight / float64(len(w.samples))
			equal[age] += 1 / float64(len(r.dayWeights[sample])*len(w.samples))
		}
	}
	for age := range labels {
		labels[age] = strconv.Itoa(age)
	}
	return sdk.Finding{
		Title: "Attention by lag", Chart: sdk.ChartLines, Labels: labels,
		Columns: []sdk.Column{{Name: "attention", Values: attention}, {Name: "equal weights", Values: equal}},
		Note:    "The mean weight of the day so many calendar days back, over the validation samples, beside what equal weights on the days with news would give.",
	}
}

func wordFindings(words []string, w windows, r reading) (findings []sdk.Finding) {
	attention, counts := make([]float64, len(words)), make([]float64, len(words))
	for document, weights := range r.wordWeights {
		for i, weight := range weights {
			word := w.news[document][i]
			counts[word]++
			attention[word] += (float64(weight)*float64(len(weights)) - attention[word]) / counts[word]
		}
	}
	note := fmt.Sprintf("A word's mean weight in the validation texts, as a multiple of an equal share, for words met at least %d times.", fewestOccurrences)
	table := func(title, chart string, merit func(attention float64) float64) {
		rows := tone.Top(len(words), wordsPerTable, func(word int) float64 {
			if counts[word] < fewestOccurrences {
				return 0
			}
			return merit(attention[word])
		})
		if len(rows) > 0 {
			findings = append(findings, tone.Table(title, chart, note, words, rows,
				sdk.Column{Name: "attention", Values: attention}, sdk.Column{Name: "occurrences", Values: counts}))
		}
	}
	table("Most attended words", sdk.ChartBars, func(attention float64) float64 { return attention - 1 })
	table("Least attended words", "", func(attention float64) float64 { return 1 - attention })
	return findings
}

// coverageFinding counts what the fit left out.
func coverageFinding(m model, corpus terms.Corpus, news [][]int32, job sdk.FitJob, training, validation labelled) sdk.Finding {
	column := func(name string, examples []sdk.Example, kept labelled) sdk.Column {
		documents, unread := embedding.DocumentsOf(examples, len(news)), 0
		for _, document := range documents {
			if len(news[document]) == 0 {
				unread++
			}
		}
		all := embedding.CountWords(sparse.Pick(corpus.Texts, documents))
		return sdk.Column{Name: name, Values: []float64{
			float64(len(examples)), float64(len(examples) - len(kept.samples)), float64(len(documents)), float64(unread),
			float64(all), float64(all - embedding.CountWords(sparse.Pick(news, documents))),
		}}
	}
	return sdk.Finding{
		Title:   "What was read",
		Labels:  []string{"samples", "samples without a known word", "texts", "texts without a known word", "words", "words unknown or past max_words"},
		Columns: []sdk.Column{column("training", job.Train, training), column("validation", job.Validation, validation)},
		Note:    fmt.Sprintf("The vocabulary has %d words.", len(m.Words)),
	}
}
