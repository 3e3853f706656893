package main

import (
	"fmt"
	"slices"
	"unicode"

	"tidings/plugins/internal/text"
	"tidings/plugins/internal/wordpiece"
	"tidings/plugins/sdk"
)

// encoded is a list of texts as windows of token ids. Most texts have one window.
type encoded struct {
	sequences [][]int // every window, in the order of the texts
	starts    []int   // each text's first window, and then the number of windows
}

// windows reads a whole text. The model's own positions also limit a window's length.
func (c checkpoint) windows(content string, maxLength int) [][]wordpiece.Token {
	return c.tokenizer.Windows(content, min(maxLength, c.config.Positions))
}

// encode tokenises on all cores.
func (c checkpoint) encode(texts []string, maxLength int) encoded {
	byText := make([][][]int, len(texts))
	text.Each(len(texts), func(i int) { byText[i] = idsOf(c.windows(texts[i], maxLength)) })
	e := encoded{starts: []int{0}}
	for _, windows := range byText {
		e.sequences = append(e.sequences, windows...)
		e.starts = append(e.starts, len(e.sequences))
	}
	return e
}

func idsOf(windows [][]wordpiece.Token) [][]int {
	sequences := make([][]int, len(windows))
	for i, window := range windows {
		sequences[i] = make([]int, len(window))
		for j, token := range window {
			sequences[i][j] = token.ID
		}
	}
	return sequences
}

func (e encoded) texts() int { return len(e.starts) - 1 }

// only returns the ith text alone.
func (e encoded) only(i int) encoded {
	windows := e.sequences[e.starts[i]:e.starts[i+1]]
	return encoded{windows, []int{0, len(windows)}}
}

func (e encoded) lengths() []int {
	lengths := make([]int, len(e.sequences))
	for i, sequence := range e.sequences {
		lengths[i] = len(sequence)
	}
	return lengths
}

// tokens counts those between [CLS] and [SEP].
func (e encoded) tokens() int {
	tokens := 0
	for _, sequence := range e.sequences {
		tokens += len(sequence) - 2
	}
	return tokens
}

// shares returns each window's share of its text's tokens.
func (e encoded) shares() []float32 {
	shares := make([]float32, 0, len(e.sequences))
	for i := range e.texts() {
		one := e.only(i)
		tokens := float32(max(1, one.tokens()))
		for _, window := range one.sequences {
			shares = append(shares, float32(max(1, len(window)-2))/tokens)
		}
	}
	return shares
}

// pool turns a row for each window into one for each text: their mean, weighted by their shares.
func (e encoded) pool(rows [][]float32) [][]float32 {
	pooled, shares := make([][]float32, e.texts()), e.shares()
	for i := range pooled {
		pooled[i] = make([]float32, len(rows[0]))
		for window := e.starts[i]; window < e.starts[i+1]; window++ {
			for j, value := range rows[window] {
				pooled[i][j] += shares[window] * value
			}
		}
	}
	return pooled
}

// unknownShare is the share of [UNK] among the tokens, or 1 if there are none.
func (e encoded) unknownShare(unknown int) float64 {
	unknowns, tokens := 0, e.tokens()
	if tokens == 0 {
		return 1
	}
	for _, sequence := range e.sequences {
		unknowns += count(sequence, unknown)
	}
	return float64(unknowns) / float64(tokens)
}

// coverage tells how long the texts are, and how much of them the model cannot spell.
func coverage(training, validation encoded, unknown int) sdk.Finding {
	describe := func(e encoded) []float64 {
		long, longest := 0, 0
		for i := range e.texts() {
			one := e.only(i)
			if longest = max(longest, one.tokens()); len(one.sequences) > 1 {
				long++
			}
		}
		return []float64{float64(e.texts()), float64(long), float64(len(e.sequences)), float64(longest), e.unknownShare(unknown)}
	}
	finding := sdk.Finding{Title: "Long texts and unknown tokens", Labels: []string{"training", "validation"}}
	ofTraining, ofValidation := describe(training), describe(validation)
	for i, name := range []string{"texts", "in several windows", "windows", "longest, in tokens", "share of unknown tokens"} {
		finding.Columns = append(finding.Columns, sdk.Column{Name: name, Values: []float64{ofTraining[i], ofValidation[i]}})
	}
	return finding
}

// requireLanguage refuses texts of which most are plainly not in the language.
// A text with any Chinese character counts as Chinese, and else with any Latin letter as English.
func requireLanguage(language string, texts []string) error {
	counts := map[string]int{}
	for _, content := range texts {
		runes := []rune(content)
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
	return job.Documents[sample.Document()].Text()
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
