package sdk

import (
	"context"
	"encoding/json"
	"fmt"
)

// Explainer is a Plugin that can account for its scores.
type Explainer interface {
	Plugin
	// Explain returns one Explanation for each sample, in order.
	Explain(ctx context.Context, job ExplainJob) ([]Explanation, error)
}

// ExplainJob asks why a few samples score as they do.
type ExplainJob struct {
	ScoreJob
	// Method names one of the plugin's ways to explain; "" is its usual one. Refuse an unknown name.
	Method string
	// Options are the method's settings as a JSON object, or empty.
	Options json.RawMessage
}

// Contributions is the Method of an exact account: Base and the weights of the
// Spans add up to the score.
const Contributions = "contributions"

// Explanation accounts for one sample's score. A plugin fills in what its method yields.
type Explanation struct {
	Method string // the one used
	Score  Score  // as Plugin.Score gives it
	Base   float64
	Spans  []Span
	// Tokens are the pieces that the model read, in order.
	Tokens []string
	// Documents has a weight for each item of the sample, and Days one for each age in days, from 0.
	Documents, Days []float64
	Arrays          []Array
	// Note is a sentence or two on how to read the weights.
	Note string
}

// Span is a weight on a stretch of a document. Spans may overlap. A term that
// occurs twice has two spans, which share its weight.
type Span struct {
	Item int // index into the sample's Items
	// Start and End count code points of Document.Text; End is the first one past the span.
	Start, End int
	// Term is what the model calls the stretch, such as the word in lower case.
	Term   string
	Weight float64
}

// Array is a named block of numbers, such as a head's attention, with the last axis varying fastest.
type Array struct {
	Name   string
	Axes   []Axis
	Values []float64
}

// Axis is one dimension of an Array, with a label for each position.
type Axis struct {
	Name   string
	Labels []string
}

// CodePoints converts byte offsets into a text, up to and including its length, to the offsets of a Span.
func CodePoints(text string) []int {
	offsets, count := make([]int, len(text)+1), 0
	for at := range text {
		offsets[at] = count
		count++
	}
	offsets[len(text)] = count
	return offsets
}

// OnlyContributions refuses any other method, for a plugin that has that one alone.
func (j ExplainJob) OnlyContributions() error {
	if j.Method != "" && j.Method != Contributions {
		return fmt.Errorf("there is no method %q; use %s", j.Method, Contributions)
	}
	return nil
}
