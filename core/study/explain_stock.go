package study

import (
	"context"
	"fmt"
	"math"
	"slices"

	"tidings/core/corpus"
	"tidings/core/revision"
	"tidings/core/store"
	"tidings/core/tally"
	"tidings/plugins/sdk"
)

// StockExplanation says why a run scored a stock as it did on one date.
type StockExplanation struct {
	Run      string            `json:"run"`
	Ticker   string            `json:"ticker"`
	Date     string            `json:"date"`
	Method   string            `json:"method" doc:"The first sample's; empty if the plugin cannot explain"`
	Signed   bool              `json:"signed" doc:"A weight raises or lowers the score; otherwise it only says what the model heeded"`
	Samples  []ExplainedSample `json:"samples" doc:"One of several days or, if the plugin reads texts singly, one for each of the day's texts"`
	Note     string            `json:"note" doc:"Empty unless the samples share one"`
	Warnings []string          `json:"warnings"`
}

// ExplainedSample is one of a run's scores, and what the model read to give it.
type ExplainedSample struct {
	Fold   int            `json:"fold" doc:"0 for a plugin that does not train"`
	Stored float64        `json:"stored" doc:"The score in the run"`
	Score  *float64       `json:"score" doc:"The score that the model gave in explaining; null if it gave none"`
	Base   float64        `json:"base"`
	Method string         `json:"method"`
	Note   string         `json:"note"`
	Days   []ExplainedDay `json:"days" doc:"The latest first"`
}

// roundingOf is how far rounding may move a score. The rules of time allow 1e-5 in float32.
func roundingOf(precision string) float64 {
	if precision == "bfloat16" {
		return 0.05
	}
	return 1e-5
}

// ExplainStock accounts for the scores that a finished run gave a stock on a date, with the model that gave them.
// No date means the stock's latest.
func (r Runner) ExplainStock(ctx context.Context, record Record, ticker, date string, approach Approach) (StockExplanation, error) {
	stored, err := r.scoresOn(ctx, record.Name, ticker, date)
	if err != nil {
		return StockExplanation{}, err
	}
	state, err := r.revisit(ctx, record, stored[0])
	if err != nil {
		return StockExplanation{}, err
	}
	return state.explainScores(ctx, record, stored, approach)
}

// explainScores accounts for scores of one stock and date, on a run that was revisited for them.
func (r *run) explainScores(ctx context.Context, record Record, stored []store.RunScore, approach Approach) (StockExplanation, error) {
	e := StockExplanation{Run: record.Name, Ticker: stored[0].Ticker, Date: stored[0].Date.String(), Warnings: r.changesSince(record.Name, record.Identity)}
	for _, score := range stored {
		fold, err := record.FoldNumbered(score.Fold)
		if err != nil {
			return e, err
		}
		s, err := r.sampleBehind(ctx, score, fold)
		if err != nil {
			return e, err
		}
		account := sdk.Explanation{Score: sdk.Score{Abstain: true}, Note: record.Plugin + " cannot explain its scores, so the texts have no weights."}
		if r.Runner.Plugin.Description().Explains || approach.Method != "" {
			if err := r.requireFits(ctx, Fitted{Name: record.Name, Fits: fold.Fits()}); err != nil {
				return e, err
			}
			if account, err = r.explain(ctx, fold.Fits(), s, approach); err != nil {
				return e, err
			}
			if account.Score.Abstain || math.Abs(account.Score.Value-score.Score) > roundingOf(record.Precision)*max(1, math.Abs(score.Score)) {
				e.Warnings = append(e.Warnings, fmt.Sprintf("The model no longer gives the stored score of %.6g, so the weights may not be that score's.", score.Score))
			}
		}
		explained := ExplainedSample{Fold: fold.Number, Stored: score.Score, Base: account.Base, Method: account.Method, Note: account.Note, Days: daysOf(s, account, r.prices.Market)}
		if !account.Score.Abstain {
			explained.Score = &account.Score.Value
		}
		e.Signed, e.Samples = e.Signed || isSigned(account), append(e.Samples, explained)
	}
	e.Method, e.Note = e.Samples[0].Method, e.Samples[0].Note
	if slices.ContainsFunc(e.Samples, func(s ExplainedSample) bool { return s.Note != e.Note }) {
		e.Note = ""
	}
	return e, nil
}

// revisit makes one stock's samples again, as the run made them for the fold of a score.
func (r Runner) revisit(ctx context.Context, record Record, score store.RunScore) (*run, error) {
	spec, err := record.specOf(score.Fold)
	if err != nil {
		return nil, err
	}
	spec.Name, spec.TrainTexts = "", ""
	prices, err := r.Workspace.Prices(ctx) // only their days and stocks
	if err != nil {
		return nil, err
	}
	page, err := r.Workspace.Texts(ctx, store.TextQuery{Corpus: spec.Texts, Ticker: score.Ticker})
	if err != nil {
		return nil, err
	}
	slices.Reverse(page.Mentions)
	state, err := r.begin(ctx, spec, inputs{pricing: &pricing{prices: prices}})
	if err != nil {
		return nil, err
	}
	state.spec.Name = record.Name
	see := func(d *corpus.Document) sight { return sightOf(state.shown(d), state.plan) }
	texts, err := state.admitMentions(spec.Texts, page.Mentions, see, revision.ProseOf, new(tally.Counts))
	if err != nil {
		return nil, err
	}
	for _, t := range texts {
		t.Document = state.shown(t.Document)
		t.show(t.Document, state.plan.Fields)
	}
	state.samples, err = state.tradableSamples(spec.Texts, texts, new(tally.Counts))
	return state, err
}

// sampleBehind finds the sample of a stored score. A fit keeps its scores by the
// digest of each sample, which shows whether a later import has changed this one.
func (r *run) sampleBehind(ctx context.Context, score store.RunScore, fold Fold) (sample, error) {
	changed := fmt.Errorf("the texts or trading days behind %s on %s have changed since %q was made; repeat the run", score.Ticker, score.Date, r.spec.Name)
	at := slices.IndexFunc(r.samples, func(s sample) bool { return r.prices.Dates[s.row] == score.Date && s.latest().ID == score.Document })
	if at < 0 {
		return sample{}, changed
	}
	if fold.Fit == "" {
		return r.samples[at], nil
	}
	known, err := r.Workspace.Scores(ctx, fold.Fit)
	if _, scored := known[r.samples[at].key]; err == nil && !scored {
		err = changed
	}
	return r.samples[at], err
}
