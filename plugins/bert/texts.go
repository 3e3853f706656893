package main

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"unicode"

	"tidings/plugins/sdk"
)

// encoded is a list of texts as token ids.
type encoded struct {
	sequences [][]int
	truncated []bool
}

// encode tokenises on all cores. The model's own positions also limit the length.
func (c checkpoint) encode(texts []string, maxLength int) encoded {
	e := encoded{sequences: make([][]int, len(texts)), truncated: make([]bool, len(texts))}
	var group sync.WaitGroup
	workers := runtime.GOMAXPROCS(0)
	for worker := range workers {
		group.Go(func() {
			for i := worker * len(texts) / workers; i < (worker+1)*len(texts)/workers; i++ {
				tokens, truncated := c.tokenizer.Encode(texts[i], min(maxLength, c.config.Positions))
				e.sequences[i], e.truncated[i] = make([]int, len(tokens)), truncated
				for j, token := range tokens {
					e.sequences[i][j] = token.ID
				}
			}
		})
	}
	group.Wait()
	return e
}

func (e encoded) lengths() []int {
	lengths := make([]int, len(e.sequences))
	for i, sequence := range e.sequences {
		lengths[i] = len(sequence)
	}
	return lengths
}

// unknownShare is the share of [UNK] among the tokens between [CLS] and [SEP].
func (e encoded) unknownShare(unknown int) float64 {
	unknowns, tokens := 0, 0
	for _, sequence := range e.sequences {
		unknowns, tokens = unknowns+count(sequence, unknown), tokens+len(sequence)-2
	}
	return float64(unknowns) / float64(max(1, tokens))
}

// coverage tells how much of the texts the model did not read.
func coverage(training, validation encoded, unknown int) sdk.Finding {
	column := func(name string, of func(encoded) float64) sdk.Column {
		return sdk.Column{Name: name, Values: []float64{of(training), of(validation)}}
	}
	return sdk.Finding{
		Title: "Truncated texts and unknown tokens", Labels: []string{"training", "validation"},
		Columns: []sdk.Column{
			column("texts", func(e encoded) float64 { return float64(len(e.sequences)) }),
			column("truncated", func(e encoded) float64 { return float64(count(e.truncated, true)) }),
			column("longest, in tokens", func(e encoded) float64 { return float64(slices.Max(e.lengths())) }),
			column("share of unknown tokens", func(e encoded) float64 { return e.unknownShare(unknown) }),
		},
	}
}

// requireLanguage refuses texts of which most are plainly not in the language.
// A text with any Chinese character counts as Chinese, and else with any Latin letter as English.
func requireLanguage(language string, texts []string) error {
	counts := map[string]int{}
	for _, text := range texts {
		runes := []rune(text)
		if slices.ContainsFunc(runes, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
			counts[chinese]++
		} else if slices.ContainsFunc(runes, func(r rune) bool { return unicode.Is(unicode.Latin, r) }) {
			counts[english]++
		}
	}
	switch {
	case language == chinese && 2*counts[english] > len(texts):
		return fmt.Errorf("%d of %d training texts have no Chinese, but the default model is Chinese; "+
			"use the preset english (--param language=en), or name a model with --param model=NAME", counts[english], len(texts))
	case language == english && 2*counts[chinese] > len(texts):
		return fmt.Errorf("%d of %d training texts are Chinese, but the model is English; "+
			"use --param language=zh, or name a model with --param model=NAME", counts[chinese], len(texts))
	}
	return nil
}

// textOf returns the text of a sample, which the plan makes one document.
func textOf(job sdk.Job, sample sdk.Sample) string {
	return job.Documents[sample.Items[0].Document].Text()
}

func count[T comparable](values []T, wanted T) int {
	n := 0
	for _, value := range values {
		if value == wanted {
			n++
		}
	}
	return n
}
