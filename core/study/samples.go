package study

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"tidings/core/corpus"
	"tidings/core/factor"
	"tidings/core/market"
	"tidings/plugins/sdk"
)

// sample is what one score is about.
type sample struct {
	items []item
	key   corpus.Digest // of all that the plugin sees
	day   market.Date   // from which it counts
	row   int           // its first trading day
}

type item struct {
	*text
	daysAgo int
}

// latest returns the sample's most recent text.
func (s sample) latest() *text { return s.items[len(s.items)-1].text }

func (s sample) event(score float64) factor.Event {
	t := s.latest()
	delay := int(t.AvailableAt().Sub(t.Published).Hours() / 24)
	return factor.Event{Stock: t.stock, Row: s.row, Day: s.day, Score: score, Author: t.Report.Broker, Delay: delay}
}

// makeSamples shapes texts, given in order of arrival, into samples in order of time.
func makeSamples(texts []*text, shape sdk.Shape, days []market.Date) []sample {
	if shape.Days == 0 {
		samples := make([]sample, len(texts))
		for i, t := range texts {
			samples[i] = sample{items: []item{{text: t}}, key: t.digest, day: t.arrival.Counted, row: t.arrival.Row}
		}
		return samples
	}
	byStock := map[string][]*text{}
	for _, t := range texts {
		byStock[t.Ticker] = append(byStock[t.Ticker], t)
	}
	var samples []sample
	for _, ticker := range slices.Sorted(maps.Keys(byStock)) {
		samples = append(samples, windows(byStock[ticker], shape, days)...)
	}
	slices.SortStableFunc(samples, func(a, b sample) int { return cmp.Compare(a.row, b.row) })
	return samples
}

// windows makes one stock's sample for each trading day with recent text. A
// holiday longer than the window does not lose its text, which joins the oldest day.
func windows(texts []*text, shape sdk.Shape, days []market.Date) []sample {
	var samples []sample
	from, to := 0, 0
	for row := texts[0].arrival.Row; row < len(days) && from < len(texts); row++ {
		today := days[row]
		for to < len(texts) && texts[to].arrival.Row <= row {
			to++
		}
		for from < to && int(today-texts[from].arrival.Day) >= shape.Days && texts[from].arrival.Counted < today {
			from++
		}
		var items []item
		var parts []string
		sameDay := 0
		for _, t := range slices.Backward(texts[from:to]) {
			daysAgo := min(int(today-t.arrival.Day), shape.Days-1)
			if len(items) == 0 || items[len(items)-1].daysAgo != daysAgo {
				sameDay = 0
			}
			if sameDay++; shape.PerDay == 0 || sameDay <= shape.PerDay {
				items = append(items, item{t, daysAgo})
				parts = append(parts, string(t.digest[:]), strconv.Itoa(daysAgo))
			}
		}
		if len(items) > 0 {
			slices.Reverse(items)
			samples = append(samples, sample{items: items, key: corpus.DigestOf(parts...), day: today, row: row})
		}
	}
	return samples
}
