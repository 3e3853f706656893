package study

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tidings/core/market"
	"tidings/core/store"
)

// suggestions is how many stocks a refusal names, and how many dates on each side.
const suggestions = 3

// scoresOn returns a run's scores of a stock on a date, or says where it has some. No date means the stock's latest.
func (r Runner) scoresOn(ctx context.Context, name, ticker, date string) ([]store.RunScore, error) {
	if strings.TrimSpace(ticker) == "" {
		return nil, errors.New("name the stock to explain with --ticker")
	}
	settings, err := r.Workspace.Settings(ctx)
	if err != nil {
		return nil, err
	}
	if canonical, err := settings.Market.Ticker(ticker); err == nil { // a bad spelling is not among the scores
		ticker = canonical
	}
	index, err := r.Workspace.ScoreIndex(ctx, name)
	if err != nil {
		return nil, err
	}
	scores := index.Of(ticker)
	var dates []market.Date
	for _, score := range scores {
		dates = append(dates, score.Date)
	}
	if dates = slices.Compact(slices.Sorted(slices.Values(dates))); len(dates) == 0 {
		scored := index.Tickers()
		return nil, fmt.Errorf("%q has no score for %q on any date; it has some for stocks such as %s", name, ticker, strings.Join(scored[:min(suggestions, len(scored))], ", "))
	}
	day := dates[len(dates)-1]
	if date != "" {
		if day, err = market.ParseDate(date); err != nil {
			return nil, err
		}
	}
	if at, found := slices.BinarySearch(dates, day); !found {
		var nearby []string
		for _, d := range dates[max(at-suggestions, 0):min(at+suggestions, len(dates))] {
			nearby = append(nearby, d.String())
		}
		return nil, fmt.Errorf("%q has no score for %s on %s; the nearest dates with one are %s", name, ticker, day, strings.Join(nearby, ", "))
	}
	return slices.DeleteFunc(scores, func(s store.RunScore) bool { return s.Date != day }), nil
}
