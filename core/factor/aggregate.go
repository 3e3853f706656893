// Package factor turns scores into a factor panel and treats it for testing.
package factor

import (
	"math"

	"tidings/core/market"
)

// Event is one score of one stock.
type Event struct {
	Stock int
	Row   int         // the first trading day on which it counts
	Day   market.Date // the day from which it ages
	Score float64
	// Author tells LatestMean whose earlier score this one replaces; an empty one replaces none.
	Author string
	// Delay tells LatestMean how many days the text took to arrive.
	Delay    int
	replaced bool
	until    int // the row from which it is replaced
}

// DecayedSum returns, on the axes of closes, F(T) = sum of (days-d)/days * score
// over the scores that are d < days calendar days old. A stock without such a
// score, or without a price so far, is missing.
func DecayedSum(events []Event, closes market.Panel, days int) market.Panel {
	// Whole-number weights, divided once, keep equal sums of labels exactly equal.
	sums := accumulate(events, closes, days, func(e Event, age int) float64 { return float64(days-age) * e.Score })
	for i := range sums.Values {
		sums.Values[i] /= float64(days)
	}
	return sums
}

// Mean is like DecayedSum, but gives the plain mean of the scores.
func Mean(events []Event, closes market.Panel, days int) market.Panel {
	return weightedMean(events, closes, days, func(int) float64 { return 1 })
}

// LatestMean is the mean of each author's latest score, under the weights of DecayedSum. Events are in order of
// arrival, but age from their writing, and one that was written before its author's latest counts for nothing.
func LatestMean(events []Event, closes market.Panel, days int) market.Panel {
	type view struct {
		stock  int
		author string
	}
	var counted []Event
	latest := map[view]int{}
	for _, e := range events {
		e.Day -= market.Date(e.Delay)
		if i, found := latest[view{e.Stock, e.Author}]; found && e.Author != "" {
			if e.Day < counted[i].Day {
				continue
			}
			counted[i].replaced, counted[i].until = true, e.Row
		}
		latest[view{e.Stock, e.Author}], counted = len(counted), append(counted, e)
	}
	return weightedMean(counted, closes, days, func(age int) float64 { return float64(days - age) })
}

func weightedMean(events []Event, closes market.Panel, days int, weight func(age int) float64) market.Panel {
	sums := accumulate(events, closes, days, func(e Event, age int) float64 { return weight(age) * e.Score })
	weights := accumulate(events, closes, days, func(_ Event, age int) float64 { return weight(age) })
	for i := range sums.Values {
		sums.Values[i] /= weights.Values[i]
	}
	return sums
}

func accumulate(events []Event, closes market.Panel, days int, term func(e Event, age int) float64) market.Panel {
	// Whether a stock will ever have prices is not known before its first.
	firstPrice := make([]int, len(closes.Tickers))
	for stock := range firstPrice {
		for firstPrice[stock] < len(closes.Dates) && math.IsNaN(closes.Get(firstPrice[stock], stock)) {
			firstPrice[stock]++
		}
	}
	sums := market.NewPanel(closes.Dates, closes.Tickers)
	for _, e := range events {
		for t := max(e.Row, firstPrice[e.Stock]); t < len(sums.Dates) && (!e.replaced || t < e.until) && int(sums.Dates[t]-e.Day) < days; t++ {
			cell := &sums.Row(t)[e.Stock]
			if math.IsNaN(*cell) {
				*cell = 0
			}
			*cell += term(e, int(sums.Dates[t]-e.Day))
		}
	}
	return sums
}
