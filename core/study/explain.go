package study

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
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
	params := record.Params
	if record.Sweep != nil {
		params = record.Sweep.Chosen(fold.Number).Params
	}
	var choice Model
	if err := json.Unmarshal(params, &choice.Params); err != nil {
		return Explanation{}, err
	}
	m, err := r.prepare(ctx, choice)
	if err != nil {
		return Explanation{}, err
	}
	var accounts []sdk.Explanation
	for _, key := range fold.Fits() {
		artifact := ""
		if key != "" {
			if _, err := record.storedFit(ctx, r.Workspace, key); err != nil {
				return Explanation{}, err
			}
			artifact = r.Workspace.ArtifactDir(key)
		}
		account, err := m.explain(ctx, artifact, text)
		if err != nil {
			return Explanation{}, err
		}
		accounts = append(accounts, account)
	}
	e := meanExplanation(accounts, text)
	e.Run, e.Fold, e.Warnings = record.Name, fold.Number, []string{}
	if m.Binary != record.Binary || slices.ContainsFunc(m.Outside, func(o Outside) bool { return !slices.Contains(record.Outside, o) }) {
		e.Warnings = append(e.Warnings, fmt.Sprintf("%s or its files have changed since %s was made, so this score may differ from the run's; repeat the run.", record.Plugin, record.Name))
	}
	return e, nil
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

// explain asks one fit about a sample of that text alone, and checks the answer.
func (m *model) explain(ctx context.Context, artifact, text string) (sdk.Explanation, error) {
	document := sdk.Document{Title: text}
	if slices.Contains(m.plan.Fields, sdk.Body) {
		document = sdk.Document{Body: text}
	}
	job, err := m.job(artifact, []sdk.Document{document})
	if err != nil {
		return sdk.Explanation{}, err
	}
	answers, err := m.Runner.Plugin.Explain(ctx, sdk.ExplainJob{ScoreJob: sdk.ScoreJob{Job: job, Samples: []sdk.Sample{{Items: []sdk.Item{{}}}}}})
	if err != nil {
		return sdk.Explanation{}, err
	}
	if len(answers) != 1 {
		return sdk.Explanation{}, fmt.Errorf("%s returned %d explanations of one text", m.Identity.Plugin, len(answers))
	}
	e, length := answers[0], utf8.RuneCountInString(text)
	sum, size := e.Base, math.Abs(e.Base)
	for _, span := range e.Spans {
		if span.Start < 0 || span.End < span.Start || span.End > length {
			return e, fmt.Errorf("%s put %q at characters %d to %d of a text of %d", m.Identity.Plugin, span.Term, span.Start, span.End, length)
		}
		sum, size = sum+span.Weight, size+math.Abs(span.Weight)
	}
	switch {
	case e.Score.Abstain:
	case !finite(sum + e.Score.Value):
		return e, fmt.Errorf("%s returned an explanation that is not finite", m.Identity.Plugin)
	case e.Method == sdk.Contributions && math.Abs(sum-e.Score.Value) > 1e-5*size+1e-12:
		return e, fmt.Errorf("the contributions that %s gives add up to %g, not to its score of %g", m.Identity.Plugin, sum, e.Score.Value)
	}
	return e, nil
}

// meanExplanation averages over the seeds that have an opinion, as a run averages their scores.
func meanExplanation(accounts []sdk.Explanation, text string) Explanation {
	e := Explanation{Method: accounts[0].Method, Note: accounts[0].Note}
	accounts = slices.DeleteFunc(accounts, func(a sdk.Explanation) bool { return a.Score.Abstain })
	share, score := 1/float64(len(accounts)), 0.0
	var spans []sdk.Span
	for _, account := range accounts {
		score += share * account.Score.Value
		e.Score, e.Base = &score, e.Base+share*account.Base
		for _, span := range account.Spans {
			span.Weight *= share
			spans = append(spans, span)
		}
	}
	e.Terms, e.Pieces = termsOf(spans), piecesOf([]rune(text), spans)
	return e
}
