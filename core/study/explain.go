package study

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"tidings/plugins/sdk"
)

// longestExplained is the most characters of a text to explain.
const longestExplained = 100_000

// Explanation says why a run's model scores a text as it does.
type Explanation struct {
	Run      string   `json:"run"`
	Fold     int      `json:"fold" doc:"0 for a plugin that does not train"`
	Method   string   `json:"method" doc:"With contributions, the base and the terms' weights add up to the score"`
	Score    *float64 `json:"score" doc:"null if the model has no opinion"`
	Base     float64  `json:"base"`
	Signed   bool     `json:"signed" doc:"A weight raises or lowers the score; otherwise it only says what the model heeded"`
	Terms    []Term   `json:"terms" doc:"The heaviest first"`
	Pieces   []Piece  `json:"pieces" doc:"The whole text, in order"`
	Note     string   `json:"note"`
	Warnings []string `json:"warnings"`
}

// Explain accounts for the score that one fold of a finished run gives a text; fold 0 is the latest.
func (r Runner) Explain(ctx context.Context, record Record, number int, text string) (Explanation, error) {
	fold, err := record.FoldNumbered(number)
	if err := cmp.Or(r.checkExplainable(text), err); err != nil {
		return Explanation{}, err
	}
	spec, err := record.specOf(fold.Number)
	if err != nil {
		return Explanation{}, err
	}
	m, err := r.prepare(ctx, spec.Model)
	if err != nil {
		return Explanation{}, err
	}
	document, note := m.pasted(text), ""
	if readsReports(m.plan, spec) {
		document, note = pastedReport(text, m.plan.Fields)
		text = document.Text()
	}
	accounts, err := m.explain(ctx, record, fold, sampleOf(document))
	if err != nil {
		return Explanation{}, err
	}
	mean := meanAccount(accounts)
	e := Explanation{
		Run: record.Name, Fold: fold.Number, Method: mean.Method, Base: mean.Base, Note: mean.Note + note, Warnings: m.changesSince(record),
		Signed: isSigned(mean), Terms: termsOf(mean.Spans), Pieces: piecesOf([]rune(text), mean.Spans, isSigned(mean)),
	}
	if !mean.Score.Abstain {
		e.Score = &mean.Score.Value
	}
	return e, nil
}

// specOf returns the spec that made a fold's scores, with its parameters as they were resolved.
func (r Record) specOf(fold int) (Spec, error) {
	spec, params := r.Spec, r.Params
	if r.Sweep != nil {
		variants, err := r.Spec.variants()
		if err != nil {
			return spec, err
		}
		spec, params = variants[r.Sweep.Choices[fold-1].Setting].spec, r.Sweep.Chosen(fold).Params
	}
	spec.Model = Model{Plugin: r.Plugin}
	if r.Device == sdk.DeviceCPU { // a GPU would round otherwise
		spec.Device = sdk.DeviceCPU
	}
	err := json.Unmarshal(params, &spec.Params)
	return spec, err
}

// changesSince warns if the plugin is no longer the one that made a run.
func (m *model) changesSince(record Record) []string {
	if m.Binary == record.Binary && !slices.ContainsFunc(m.Outside, func(o Outside) bool { return !slices.Contains(record.Outside, o) }) {
		return []string{}
	}
	return []string{fmt.Sprintf("%s or its files have changed since %s was made, so this score may differ from the run's; repeat the run.", record.Plugin, record.Name)}
}

func (r Runner) checkExplainable(text string) error {
	switch plugin := r.Plugin.Description(); {
	case !plugin.Explains:
		return fmt.Errorf("%s cannot explain its scores; tidings export scores gives each text's", plugin.Name)
	case strings.TrimSpace(text) == "":
		return errors.New("the text to explain is empty")
	case !utf8.ValidString(text):
		return errors.New("the text to explain is not UTF-8")
	case utf8.RuneCountInString(text) > longestExplained:
		return fmt.Errorf("the text to explain may have at most %d characters", longestExplained)
	}
	return nil
}

// pasted makes a document of a user's text.
func (m *model) pasted(content string) sdk.Document {
	if slices.Contains(m.plan.Fields, sdk.Body) {
		return sdk.Document{Body: content}
	}
	return sdk.Document{Title: content}
}

func sampleOf(document sdk.Document) sample {
	return sample{items: []item{{text: &text{view: document}}}}
}
