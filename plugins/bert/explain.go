package main

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"tidings/plugins/internal/wordpiece"
	"tidings/plugins/sdk"
)

const (
	gradientNorm   = "gradient-norm"
	gradientXInput = "gradient-x-input"
	attention      = "attention"

	// longestIntegrated is the most tokens for which the usual method is integrated gradients, which takes dozens of passes.
	longestIntegrated = 256
	// modelsKept suits the seeds of a run, or two runs side by side.
	modelsKept = 4
)

type integralOptions struct {
	Steps     int     `json:"steps" minimum:"0" maximum:"2000" jsonschema:"Gauss-Legendre points, as in Captum. 0 adds points where they are needed, until the tolerance is met."`
	Tolerance float64 `json:"tolerance" minimum:"0.0001" maximum:"1" jsonschema:"How far the weights' sum may be from the score less the base, as a share of that difference."`
}

type attentionOptions struct {
	Layer  int `json:"layer" minimum:"0" jsonschema:"From 1. 0 means the last."`
	Head   int `json:"head" minimum:"0" jsonschema:"From 1. 0 means the mean of the layer's heads."`
	Window int `json:"window" minimum:"1" jsonschema:"The window of a long text that the heat maps show."`
}

// options are those of every method.
type options struct {
	integralOptions
	attentionOptions
}

func defaultOptions() options {
	return options{integralOptions{Tolerance: 0.01}, attentionOptions{Window: 1}}
}

func methods() []sdk.Method {
	defaults, none := defaultOptions(), sdk.SchemaOf(struct{}{})
	return []sdk.Method{
		{Name: sdk.IntegratedGradients, Summary: "Divides the score among the tokens, from that of a blank text", Schema: sdk.SchemaOf(defaults.integralOptions)},
		{Name: gradientXInput, Summary: "Each token's embedding times the score's gradient: quick, but its sign is unreliable", Schema: none},
		{Name: gradientNorm, Summary: "How sensitive the score is to each token, without a direction", Schema: none},
		{Name: attention, Summary: "Where a layer or one of its heads looks", Schema: sdk.SchemaOf(defaults.attentionOptions)},
	}
}

// Explain implements sdk.Explainer. It computes in float32 on every device.
func (b plugin) Explain(ctx context.Context, job sdk.ExplainJob) ([]sdk.Explanation, error) {
	o := defaultOptions()
	if len(job.Options) > 0 {
		if err := json.Unmarshal(job.Options, &o); err != nil {
			return nil, fmt.Errorf("reading the method's options: %w", err)
		}
	}
	explanations := make([]sdk.Explanation, len(job.Samples))
	err := b.withClassifier(ctx, job.Job, modelsKept, func(c classifier) (err error) {
		for i := 0; i < len(job.Samples) && err == nil; i++ {
			explanations[i], err = c.explain(ctx, textOf(job.Job, job.Samples[i]), job.Method, o)
		}
		return err
	})
	return explanations, err
}

// account is what a method makes of a text.
type account struct {
	logits  []float32
	weights []float64 // of every token of every window, [CLS] and [SEP] too
	base    float64
	arrays  []sdk.Array
	note    string
}

func (c classifier) explain(ctx context.Context, content, method string, o options) (e sdk.Explanation, err error) {
	windows := c.windows(content, c.maxLength)
	text := encoded{idsOf(windows), []int{0, len(windows)}}
	var a account
	var aside string
	if method == "" {
		if method = sdk.IntegratedGradients; text.tokens() > longestIntegrated {
			method, aside = gradientNorm, " The text is long, so this quick method stands in for "+sdk.IntegratedGradients+"."
		}
	}
	switch method {
	case sdk.IntegratedGradients:
		a, err = c.integratedGradients(ctx, text, o.integralOptions)
	case gradientXInput, gradientNorm:
		a, err = c.localGradients(ctx, text, method)
	case attention:
		a, err = c.attention(ctx, text, o.attentionOptions)
	default:
		var names []string
		for _, m := range methods() {
			names = append(names, m.Name)
		}
		err = fmt.Errorf("there is no method %q; use %s, %s or %s", method, strings.Join(names, ", "), sdk.LIME, sdk.LIMECharacters)
	}
	if err != nil {
		return e, err
	}
	e = sdk.Explanation{Method: method, Base: a.base, Arrays: a.arrays, Note: a.note + aside, Signed: method != attention && method != gradientNorm}
	if len(windows) > 1 {
		e.Note += fmt.Sprintf(" The text was read in %d windows.", len(windows))
	}
	e.Tokens, e.Spans = c.place([]rune(content), windows, a.weights)
	e.Score, err = c.score(text, a.logits)
	return e, err
}

// place puts the weights on the text's own characters. [CLS] and [SEP] have none.
func (c classifier) place(content []rune, windows [][]wordpiece.Token, weights []float64) (tokens []string, spans []sdk.Span) {
	for _, window := range windows {
		for i, token := range window {
			if tokens = append(tokens, c.tokenizer.Piece(token.ID)); i == 0 || i == len(window)-1 {
				continue
			}
			term := c.tokenizer.Piece(token.ID)
			if token.ID == c.tokenizer.Unknown() {
				term = string(content[token.Start:token.End]) + " (unknown)"
			}
			spans = append(spans, sdk.Span{Start: token.Start, End: token.End, Term: term, Weight: weights[len(tokens)-1]})
		}
	}
	return tokens, spans
}
