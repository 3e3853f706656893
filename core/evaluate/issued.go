package evaluate

import (
	"math"

	"tidings/core/market"
)

// EndsPeriod reports whether a date is one of rebalancing, given the next trading day.
func EndsPeriod(date, next market.Date, rebalance string) bool {
	return schedule([]market.Date{date, next}, rebalance)[0] > 0
}

// HorizonIC is the Rank IC with the returns of one horizon.
type HorizonIC struct {
	Horizon int `json:"horizon"`
	Summary
	Daily []float64 `json:"-"` // for each date asked for; NaN where it has none
}

// Cumulative returns the sum so far on each date that has a Rank IC, and NaN on the others.
func (h HorizonIC) Cumulative() []float64 {
	sums, total := missing(len(h.Daily)), 0.0
	for i, ic := range h.Daily {
		if !math.IsNaN(ic) {
			total += ic
			sums[i] = total
		}
	}
	return sums
}

// RankICsOn screens and treats a factor, and gives its Rank IC on just some dates.
func RankICsOn(c Candidate, data Data, o Options, dates []market.Date, horizons []int) (ics []HorizonIC, err error) {
	o.Rebalance, o.From = Daily, dates[0].String()
	l, err := newLab([]Candidate{c}, data, o)
	if err != nil {
		return nil, err
	}
	samples := l.samples()
	for _, horizon := range horizons {
		period := after(0, horizon)
		all, daily := l.rankICs("testing the factors", samples, period)[0][0], missing(len(dates))
		var rows []int
		for i, date := range dates {
			if t := market.Find(l.prices.Dates, date); t >= 0 && !math.IsNaN(all[t]) {
				daily[i], rows = all[t], append(rows, t)
			}
		}
		ics = append(ics, HorizonIC{horizon, summarise(daily, overlapOf(rows, period)), daily})
	}
	return ics, nil
}
