package study

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"tidings/core/corpus"
	"tidings/core/econ"
	"tidings/plugins/sdk"
)

// longestExplained is the most characters of a text to explain.
const longestExplained = 100_000

// Approach says how to explain.
type Approach struct {
	Method string         `json:"method,omitempty" doc:"By default the plugin's usual one"`
	Params map[string]any `json:"params,omitempty" doc:"Overrides of the method's options"`
}

// Question asks about one text.
type Question struct {
	Approach
	Text string `json:"text"`
	Was  string `json:"was,omitempty" doc:"The text before an edit, to see how far the score moved"`
}

// Explanation says why a model scores a text as it does.
type Explanation struct {
	Run      string   `json:"run"`
	Fold     int      `json:"fold" doc:"0 for a plugin that does not train"`
	Method   string   `json:"method" doc:"With contributions, the base and the terms' weights add up to the score; with integrated-gradients, nearly"`
	Score    *float64 `json:"score" doc:"null if the model has no opinion"`
	Edit     *Edit    `json:"edit,omitempty"`
	Base     float64  `json:"base"`
	Signed   bool     `json:"signed" doc:"A weight raises or lowers the score; otherwise it only says what the model heeded"`
	Terms    []Term   `json:"terms" doc:"The heaviest first"`
	Pieces   []Piece  `json:"pieces" doc:"The whole text, in order"`
	Matrices []Matrix `json:"matrices" doc:"Of several seeds, the first's"`
	Note     string   `json:"note"`
	Warnings []string `json:"warnings"`
}

// Edit compares a text with what it was.
type Edit struct {
	Was    string   `json:"was"`
	Score  *float64 `json:"score" doc:"Of the text as it was; null if the model has no opinion"`
	Change *float64 `json:"change" doc:"null unless both have a score"`
}

// Explain accounts for the score that a stored model gives a text.
func (r Runner) Explain(ctx context.Context, f Fitted, q Question) (Explanation, error) {
	if err := checkExplainable(q.Text); err != nil {
		return Explanation{}, err
	}
	m, err := r.reopen(ctx, f)
	if err != nil {
		return Explanation{}, err
	}
	if q.Method == "" && !r.Plugin.Description().Explains {
		q.Method = sdk.LIME
	}
	s, note := m.pasted(q.Text, f.spec)
	mean, err := m.explain(ctx, f.Fits, s, q.Approach)
	if err != nil {
		return Explanation{}, err
	}
	e := Explanation{
		Run: f.Name, Fold: f.Fold, Method: mean.Method, Base: mean.Base, Note: mean.Note + note, Warnings: m.changesSince(f.Name, f.Identity),
		Signed: isSigned(mean), Terms: termsOf(mean.Spans), Pieces: piecesOf([]rune(s.latest().view.Text()), mean.Spans, isSigned(mean)), Matrices: matricesOf(mean.Arrays),
	}
	if !mean.Score.Abstain {
		e.Score = &mean.Score.Value
	}
	if q.Was != "" && q.Was != q.Text {
		e.Edit, err = m.edit(ctx, f, q.Was, s)
	}
	return e, err
}

// edit scores both texts in one job, so that they are rounded alike.
func (m *model) edit(ctx context.Context, f Fitted, was string, now sample) (*Edit, error) {
	if err := checkExplainable(was); err != nil {
		return nil, fmt.Errorf("--was: %w", err)
	}
	before, _ := m.pasted(was, f.spec)
	var sums, opinions [2]float64
	for _, key := range f.Fits {
		scores, err := m.ask(ctx, key, []sample{before, now}, m.report)
		if err != nil {
			return nil, err
		}
		for i, score := range scores {
			if !score.Abstain {
				sums[i], opinions[i] = sums[i]+score.Value, opinions[i]+1
			}
		}
	}
	return &Edit{was, econ.Number(sums[0] / opinions[0]), econ.Number(sums[1]/opinions[1] - sums[0]/opinions[0])}, nil
}

func checkExplainable(text string) error {
	switch {
	case strings.TrimSpace(text) == "":
		return errors.New("the text to explain is empty")
	case !utf8.ValidString(text):
		return errors.New("the text to explain is not UTF-8")
	case utf8.RuneCountInString(text) > longestExplained:
		return fmt.Errorf("the text to explain may have at most %d characters", longestExplained)
	}
	return nil
}

// pasted makes a sample of a user's text. The note says if some of it was left out.
func (m *model) pasted(content string, spec Spec) (_ sample, note string) {
	document := sdk.Document{Title: content}
	if readsReports(m.plan, spec) {
		document, note = pastedReport(content, m.plan.Fields)
	} else if slices.Contains(m.plan.Fields, sdk.Body) {
		document = sdk.Document{Body: content}
	}
	return sample{items: []item{{text: &text{view: &document, digest: corpus.DigestOf(document.Title, document.Body)}}}}, note
}
