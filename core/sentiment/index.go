package sentiment

import (
	"cmp"
	"fmt"
	"slices"

	"tidings/core/market"
	"tidings/core/store"
	"tidings/core/tally"
)

// Market is the subject of an index over several securities.
const Market = "the market"

// Index is the mean score of each trading day, from the first with a score to the last.
type Index struct {
	// Subject is a ticker, or Market.
	Subject string
	// Series is NaN on a day without a score.
	market.Series
	Texts   []int
	LeftOut tally.Counts
}

// NewIndex averages a run's scores on the trading days on which they first
// count. A text about several stocks counts once. The spec's ticker must be canonical.
func NewIndex(scores []store.RunScore, days []market.Date, spec Spec) (Index, error) {
	var index Index
	kept, err := index.choose(scores, days, spec)
	if err != nil {
		return index, err
	}
	type text struct {
		date     market.Date
		document int64
	}
	mentions := map[text]float64{}
	for _, s := range kept {
		mentions[text{s.Date, s.Document}]++
	}
	index.Dates = days[market.Find(days, kept[0].Date) : market.Find(days, kept[len(kept)-1].Date)+1]
	index.Values, index.Texts = make([]float64, len(index.Dates)), make([]int, len(index.Dates))
	for key := range mentions {
		index.Texts[market.Find(index.Dates, key.date)]++
	}
	for _, s := range kept {
		index.Values[market.Find(index.Dates, s.Date)] += s.Score / mentions[text{s.Date, s.Document}]
	}
	for t, count := range index.Texts {
		index.Values[t] /= float64(count)
	}
	return index, nil
}

// choose settles the subject, and returns its scores in the period, oldest first.
func (index *Index) choose(scores []store.RunScore, days []market.Date, spec Spec) (kept []store.RunScore, err error) {
	if len(scores) == 0 {
		return nil, fmt.Errorf("%s has no scores; choose another run", spec.Run)
	}
	example := scores[0].Ticker
	if index.Subject = cmp.Or(spec.Ticker, example); spec.Ticker == "" && slices.ContainsFunc(scores, func(s store.RunScore) bool { return s.Ticker != example }) {
		index.Subject = Market
	}
	for _, s := range scores {
		switch {
		case index.Subject != Market && s.Ticker != index.Subject:
		case market.Find(days, s.Date) < 0:
			index.LeftOut.Add("scores on days that are locked or no longer trading days", 1)
		case !spec.Covers(s.Date):
			index.LeftOut.Add("scores outside --from and --to", 1)
		default:
			kept = append(kept, s)
		}
	}
	switch {
	case kept == nil && index.LeftOut == nil:
		return nil, fmt.Errorf("%s scored no text about %s; choose a ticker that it did score, such as %s", spec.Run, spec.Ticker, example)
	case kept == nil:
		return nil, fmt.Errorf("no score of %s is left for the index: there are only %s; change the period", spec.Run, index.LeftOut)
	}
	slices.SortStableFunc(kept, func(a, b store.RunScore) int { return cmp.Compare(a.Date, b.Date) })
	return kept, nil
}
