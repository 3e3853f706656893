package evaluate

import (
	"math"

	"tidings/core/event"
	"tidings/core/market"
	"tidings/core/tally"
)

// Timeline is a factor's untreated values in its universe and period, beside each day's returns.
type Timeline struct {
	Scope
	LeftOut tally.Counts
	event.Input
}

// NewTimeline prepares an event study. The market is the index, or without one the universe in equal weights.
func NewTimeline(c Candidate, data Data, o Options, index market.Series) (Timeline, error) {
	l, err := newLab([]Candidate{c}, data, Options{Universe: o.Universe, NewDays: o.NewDays, From: o.From, To: o.To, Raw: true})
	if err != nil {
		return Timeline{}, err
	}
	closes, err := data.execute(market.SameClose)
	if err != nil {
		return Timeline{}, err
	}
	s, dates := l.samples()[0], l.prices.Dates
	in := event.Input{Scores: s.Panel, Returns: market.NewPanel(dates, l.prices.Tickers), Market: missing(len(dates)), Lag: c.Trade.Lag()}
	market.EachRow(1, len(dates), func(_ *struct{}, t int) {
		var total, count float64
		for stock := range l.prices.Tickers {
			if r := closes.Price.Get(t, stock)/closes.Price.Get(t-1, stock) - 1; closes.Tradable(t, stock) && !math.IsNaN(r) {
				if in.Returns.Row(t)[stock] = r; l.exclusion(t-1, stock) == kept {
					total, count = total+r, count+1
				}
			}
		}
		if index.Dates == nil {
			in.Market[t] = total / count
		} else if now, before := market.Find(index.Dates, dates[t]), market.Find(index.Dates, dates[t-1]); now >= 0 && before >= 0 {
			in.Market[t] = index.Values[now]/index.Values[before] - 1
		}
	})
	scope := l.scope()
	scope.Conventions = []string{l.universeConvention()}
	if c.Trade == market.NextOpen {
		scope.Warnings = append(scope.Warnings, c.Name+" trades at day 1's open. Returns here run from close to close, so day 1 counts as not tradable although its part after the open could be earned.")
	}
	return Timeline{scope, s.leftOut(), in}, nil
}
