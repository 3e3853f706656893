package study

import (
	"context"
	"errors"
	"math"
	"slices"

	"tidings/core/factor"
	"tidings/core/market"
	"tidings/plugins/sdk"
)

// trialOf returns the walk's step inside a fold's own past: it trains on the first
// four fifths of the fold's training window and is tested on the rest.
func trialOf(p period) period {
	days := market.Date(float64(p.cutoff-p.trainFrom) * validationShare)
	return period{trainFrom: p.trainFrom, cutoff: p.cutoff - days, end: p.cutoff}
}

// try returns what the run's setting earned in a trial, on the returns that were known before the
// trial's end, or NaN if it took no position. It fits afresh, since a fold's own model has seen those days.
func (r *run) try(ctx context.Context, trial period, forward market.Panel) (float64, error) {
	samples := r.course.timeless.without(between(r.samples, trial.cutoff, trial.end))
	if len(samples) == 0 {
		return math.NaN(), nil
	}
	keys := []string{r.key(trainingSet{})}
	if r.plan.Target.Kind != sdk.NoTarget {
		var fold Fold
		if err := r.train(ctx, trial, &fold); errors.Is(err, sdk.ErrUnfit) {
			return math.NaN(), nil
		} else if err != nil {
			return 0, err
		}
		keys = fold.Fits()
	}
	scores, _, err := r.meanScores(ctx, keys, samples)
	if err != nil {
		return 0, err
	}
	first, _ := slices.BinarySearch(forward.Dates, trial.cutoff)
	end, _ := slices.BinarySearch(forward.Dates, trial.end)
	var events []factor.Event
	for i, s := range samples {
		if !math.IsNaN(scores[i]) {
			s.row -= first
			events = append(events, s.event(scores[i]))
		}
	}
	values := r.aggregate(events, r.prices.Fields[market.Close].Align(forward.Dates[first:end], forward.Tickers))
	earned, traded := 0.0, false
	for t := first; t+r.execution.Lag+1 < end; t++ {
		if gain := longShort(values.Row(t-first), forward.Row(t)); !math.IsNaN(gain) {
			earned, traded = earned+gain, true
		}
	}
	if !traded {
		return math.NaN(), nil
	}
	return earned, nil
}

// fullBreadth is the number of stocks that fills the portfolio, as FarmPredict's 50 a side do. With
// fewer, the rest is cash; otherwise a narrow setting would often win by the luck of two stocks.
const fullBreadth = 100

// longShort is the return of up to one unit bought and as much sold, spread over the stocks by their
// rank's distance from the middle. It is NaN unless two stocks with a return differ in value.
func longShort(values, returns []float64) float64 {
	var held, gains []float64
	for stock, v := range values {
		if !math.IsNaN(v) && !math.IsNaN(returns[stock]) {
			held, gains = append(held, v), append(gains, returns[stock])
		}
	}
	var gain, bought float64
	for i, rank := range factor.Ranks(held) {
		weight := rank - float64(len(held)+1)/2
		gain, bought = gain+weight*gains[i], bought+max(weight, 0)
	}
	return gain / bought * min(float64(len(held))/fullBreadth, 1)
}
