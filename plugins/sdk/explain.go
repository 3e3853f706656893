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
	// Options are the method's settings as a JSON object: validated and complete if the Description lists the method, and else empty.
	Options json.RawMessage
}

// Method is one way to explain.
type Method struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	// Schema is a JSON Schema of its options, with defaults; see SchemaOf.
	Schema json.RawMessage `json:"schema"`
}

// Contributions is the Method of an exact account: Base and the weights of the
// Spans add up to the score.
const Contributions = "contributions"

// IntegratedGradients is the Method of an account that adds up as Contributions does, but for the error of an integral.
const IntegratedGradients = "integrated-gradients"

// AddsUp reports whether a method's base and weights add up to the score, exactly or nearly.
func AddsUp(method string) bool { return method == Contributions || method == IntegratedGradients }

// Explanation accounts for one sample's score. A plugin fills in what its method yields.
type Explanation struct {
	Method string // the one used
	Score  Score  // as Plugin.Score gives it
	Base   float64
	Spans  []Span
	// Signed says that a weight raises or lowers the score. Contributions always do.
	Signed bool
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
// The host draws one of two axes as a heat map.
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

// Explain is how Serve answers the host: by LIME, which needs only scores, or else by the plugin's own method.
func Explain(ctx context.Context, p Plugin, job ExplainJob) ([]Explanation, error) {
	if job.Method == LIME || job.Method == LIMECharacters {
		return explainByLIME(ctx, p, job)
	}
	if explainer, ok := p.(Explainer); ok {
		return explainer.Explain(ctx, job)
	}
	return nil, fmt.Errorf("there is no method %q; use %s or %s", job.Method, LIME, LIMECharacters)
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
		return fmt.Errorf("there is no method %q; use %s, %s or %s", j.Method, Contributions, LIME, LIMECharacters)
	}
	return nil
}
