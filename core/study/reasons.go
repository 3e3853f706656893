package study

import (
	"cmp"
	"context"
	"math"
	"slices"

	"tidings/core/corpus"
	"tidings/core/factor"
	"tidings/core/market"
	"tidings/core/store"
)

// Reason is a text behind a stock's value.
type Reason struct {
	Run          string  `json:"run"`
	Document     int64   `json:"document"`
	Time         string  `json:"time" doc:"When it became available, in the market's zone"`
	Title        string  `json:"title" doc:"Or the start of a text without one"`
	Score        float64 `json:"score" doc:"Of a sample of several texts, this is the latest"`
	Contribution float64 `json:"contribution" doc:"Its part of the run's value before treatment"`
}

// Evidence is the scores that stand behind a run's latest values.
type Evidence struct {
	name      string
	spec      Spec
	scores    []store.RunScore
	workspace *store.Workspace
}

// Evidence loads the scores that bear on the days from a date on: the run's or, of a sweep, those of the setting now in use.
func (r Record) Evidence(ctx context.Context, workspace *store.Workspace, from market.Date) (Evidence, error) {
	source := &r
	var err error
	if r.Sweep != nil {
		if source, err = Stored(ctx, workspace, r.Sweep.Chosen(len(r.Sweep.Choices)).Run); err != nil {
			return Evidence{}, err
		}
	}
	_, scores, err := workspace.RunScoresFrom(ctx, source.Name, min(firstSeen(from), from-market.Date(source.Spec.Window)))
	return Evidence{r.Name, source.Spec, scores, workspace}, err
}

// firstSeen is how far back to look for an earlier score of a text that is scored on a date.
func firstSeen(date market.Date) market.Date { return date.MonthStart().AddMonths(-1) }

// Arrivals counts, for each of some rising dates, the texts that were first scored on it.
func (e Evidence) Arrivals(dates []market.Date) []float64 {
	counts, seen := make([]float64, len(dates)), map[int64]bool{}
	for _, score := range e.scores {
		if score.Date < firstSeen(dates[0]) || seen[score.Document] {
			continue
		}
		seen[score.Document] = true
		if day := market.Find(dates, score.Date); day >= 0 {
			counts[day]++
		}
	}
	return counts
}

// Reasons returns the texts that make up some stocks' values on a date, the largest contribution first.
func (e Evidence) Reasons(ctx context.Context, m market.Market, date market.Date, tickers []string) (map[string][]Reason, error) {
	wanted := map[string][]store.RunScore{}
	for _, ticker := range tickers {
		wanted[ticker] = nil
	}
	var ids []int64
	for _, score := range e.scores {
		if scores, isWanted := wanted[score.Ticker]; isWanted && score.Date <= date && int(date-score.Date) < max(e.spec.Window, 1) {
			wanted[score.Ticker], ids = append(scores, score), append(ids, score.Document)
		}
	}
	documents, err := e.workspace.Documents(ctx, ids)
	if err != nil {
		return nil, err
	}
	reasons := map[string][]Reason{}
	for ticker, scores := range wanted {
		for i, part := range e.contributions(date, scores, documents) {
			if d := documents[scores[i].Document]; math.Abs(part) > 0 {
				reasons[ticker] = append(reasons[ticker], Reason{e.name, d.ID, localTime(d.Text, m), cmp.Or(d.Title, opening(d.Body)), scores[i].Score, part})
			}
		}
		slices.Reverse(reasons[ticker])
		slices.SortStableFunc(reasons[ticker], func(a, b Reason) int { return cmp.Compare(math.Abs(b.Contribution), math.Abs(a.Contribution)) })
	}
	return reasons, nil
}

// contributions aggregates one stock's scores once for each, with the others set to zero. Every aggregation is linear in the scores.
func (e Evidence) contributions(date market.Date, scores []store.RunScore, documents map[int64]*corpus.Document) []float64 {
	events, parts := make([]factor.Event, len(scores)), make([]float64, len(scores))
	for i, score := range scores {
		events[i] = sample{items: []item{{text: &text{Mention: corpus.Mention{Document: documents[score.Document]}}}}, day: score.Date}.event(0)
	}
	cell := market.Panel{Dates: []market.Date{date}, Tickers: []string{""}, Values: []float64{1}}
	for i, score := range scores {
		events[i].Score = score.Score
		parts[i], events[i].Score = (&run{spec: e.spec}).aggregate(events, cell).Values[0], 0
	}
	return parts
}

func opening(body string) string {
	const longest = 60
	if runes := []rune(body); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return body
}
