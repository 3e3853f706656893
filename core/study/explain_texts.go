package study

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"tidings/core/corpus"
	"tidings/core/forecast"
	"tidings/core/market"
	"tidings/core/store"
	"tidings/core/tally"
	"tidings/plugins/sdk"
)

// Headline names a text in a list.
type Headline struct {
	Document int64  `json:"document"`
	Time     string `json:"time" doc:"When it became available, in the market's zone; empty if it is undated"`
	Title    string `json:"title" doc:"Or the start of a text without one"`
}

// HeadlineOf names a document.
func HeadlineOf(d *corpus.Document, m market.Market) Headline {
	h := Headline{Document: d.ID, Title: cmp.Or(d.Title, opening(d.Body))}
	if !d.AvailableAt().IsZero() {
		h.Time = localTime(d.Text, m)
	}
	return h
}

// Behind returns those of one stock's scores that a run's value on a date draws on.
func (r Record) Behind(scores []store.RunScore, date market.Date) []store.RunScore {
	return slices.DeleteFunc(slices.Clone(scores), func(s store.RunScore) bool { return s.Date > date || int(date-s.Date) >= max(r.Spec.Window, 1) })
}

// Parts says what each of the scores Behind a value adds to it.
func (r Record) Parts(date market.Date, behind []store.RunScore, documents map[int64]*corpus.Document) []float64 {
	return Evidence{spec: r.Spec}.contributions(date, behind, documents)
}

// PlanOf asks the plugin again how it reads a run's texts.
func (r Runner) PlanOf(ctx context.Context, record Record) (sdk.Plan, error) {
	fitted, err := record.Fitted(0)
	if err != nil {
		return sdk.Plan{}, err
	}
	m, err := r.reopen(ctx, fitted)
	if err != nil {
		return sdk.Plan{}, err
	}
	return m.plan, nil
}

// ScoresByText gives each text the scores of the samples that held it, oldest first. A score names only its sample's
// latest text, so samples of several days are made again, from the stock's mentions in the run's corpus, oldest first.
func (r Record) ScoresByText(scores []store.RunScore, plan sdk.Plan, mentions []corpus.Mention, prices *market.Prices) map[int64][]store.RunScore {
	held := map[market.Date]sample{}
	if plan.Shape.Days > 0 {
		clock := market.Clock{Market: prices.Market, Days: prices.Dates, Lead: time.Duration(r.Spec.LeadMinutes) * time.Minute}
		texts, _ := admit(r.Spec.Texts, thinned(mentions, r.Spec.TextShare), plan, func(d *corpus.Document) sight { return sightOf(d, plan) }, clock, new(tally.Counts)) // a few texts may lack what the corpus has
		for _, s := range makeSamples(texts, plan.Shape, prices.Dates) {
			held[s.day] = s
		}
	}
	byText := map[int64][]store.RunScore{}
	for _, score := range scores {
		s, found := held[score.Date]
		if !found || s.latest().ID != score.Document {
			byText[score.Document] = append(byText[score.Document], score)
			continue
		}
		for _, item := range s.items {
			byText[item.ID] = append(byText[item.ID], score)
		}
	}
	return byText
}

// Reading is how the model behind a stored score read one text.
type Reading struct {
	Run    string  `json:"run"`
	Fold   int     `json:"fold" doc:"0 for a plugin that does not train"`
	Date   string  `json:"date" doc:"On which the score counts"`
	Stored float64 `json:"stored"`
	Method string  `json:"method" doc:"Empty if the plugin cannot explain"`
	Signed bool    `json:"signed" doc:"A weight raises or lowers the score; otherwise it only says what the model heeded"`
	Among  int     `json:"among" doc:"The texts that share the score"`
	ExplainedText
	DayWeight *float64 `json:"day_weight" doc:"Of the text's day in the sample"`
	TitleOnly bool     `json:"title_only" doc:"The text has a body, which the model does not read"`
	Withheld  []string `json:"withheld" doc:"The sentences that were masked, since they state a forecast"`
	Note      string   `json:"note"`
	Warnings  []string `json:"warnings"`
}

// ExplainText accounts for one text of the sample behind a stored score, with the model that gave that score.
func (r Runner) ExplainText(ctx context.Context, record Record, score store.RunScore, d *corpus.Document, approach Approach) (Reading, error) {
	state, err := r.revisit(ctx, record, score)
	if err != nil {
		return Reading{}, err
	}
	e, err := state.explainScores(ctx, record, []store.RunScore{score}, approach)
	if err != nil {
		return Reading{}, err
	}
	reading := Reading{Run: e.Run, Fold: e.Samples[0].Fold, Date: e.Date, Stored: score.Score, Method: e.Method, Signed: e.Signed, Note: e.Note, Warnings: e.Warnings}
	for _, day := range e.Samples[0].Days {
		for _, text := range day.Texts {
			if reading.Among++; text.Document == d.ID {
				reading.ExplainedText, reading.DayWeight = text, day.Weight
			}
		}
	}
	if reading.Document != d.ID {
		return reading, fmt.Errorf("the score that %q gave %s on %s does not rest on this text", record.Name, score.Ticker, score.Date)
	}
	readsTitle, readsBody := slices.Contains(state.plan.Fields, sdk.Title), slices.Contains(state.plan.Fields, sdk.Body)
	reading.TitleOnly, reading.Withheld = readsTitle && !readsBody && d.Body != "", []string{}
	if !readsReports(state.plan, state.spec) {
		return reading, nil
	}
	if readsTitle && reading.Title != d.Title {
		reading.Withheld = append(reading.Withheld, d.Title)
	}
	for _, span := range forecast.Spans(d.Body) {
		if readsBody {
			reading.Withheld = append(reading.Withheld, strings.TrimSpace(d.Body[span[0]:span[1]]))
		}
	}
	return reading, nil
}
