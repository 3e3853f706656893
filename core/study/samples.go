package study

import (
	"cmp"
	"iter"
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

// each yields the samples in place.
func each(samples []sample) iter.Seq[*sample] {
	return func(yield func(*sample) bool) {
		for i := range samples {
			if !yield(&samples[i]) {
				return
			}
		}
	}
}

// makeSamples shapes texts, given in order of arrival, into samples in order of time.
func makeSamples(texts []*text, shape sdk.Shape, days []market.Date) []sample {
	if shape.Days == 0 {
		samples, items := make([]sample, len(texts)), make([]item, len(texts))
		for i, t := range texts {
			items[i].text = t
			samples[i] = sample{items: items[i : i+1], key: t.digest, day: t.arrival.Counted, row: t.arrival.Row}
		}
		return samples
	}
	recent := windows(texts, shape.Days, days)
	count, most := 0, 0
	for _, window := range recent {
		count, most = count+1, most+min(len(window), cmp.Or(shape.PerDay*shape.Days, len(window)))
	}
	samples, items := make([]sample, 0, count), make([]item, 0, most)
	for row, window := range recent {
		first := len(items)
		items = appendItems(items, window, shape, days[row])
		samples = append(samples, sample{items: items[first:], day: days[row], row: row})
	}
	market.EachRow(0, len(samples), func(parts *corpus.Parts, i int) {
		*parts = (*parts)[:0]
		for _, item := range slices.Backward(samples[i].items) {
			*parts = parts.And(string(item.digest[:])).And(strconv.Itoa(item.daysAgo))
		}
		samples[i].key = parts.Digest()
	})
	return samples
}

// windows yields each stock's texts of the last span days, for each trading day on which it has some, by day
// and then by ticker. A holiday longer than the window does not lose its text, which joins the oldest day.
func windows(texts []*text, span int, days []market.Date) iter.Seq2[int, []*text] {
	byTicker := map[string][]*text{}
	for _, t := range texts {
		byTicker[t.Ticker] = append(byTicker[t.Ticker], t)
	}
	return func(yield func(int, []*text) bool) {
		type stock struct {
			texts []*text // from the window's first on
			size  int     // of the window
			next  int     // the row of the text after the window
		}
		var stocks []stock
		for _, ticker := range slices.Sorted(maps.Keys(byTicker)) {
			stocks = append(stocks, stock{texts: byTicker[ticker]})
		}
		for row, today := range days {
			for i := range stocks {
				s := &stocks[i]
				for s.next <= row && s.size < len(s.texts) {
					if s.next = s.texts[s.size].arrival.Row; s.next <= row {
						s.size++
					}
				}
				for s.size > 0 && int(today-s.texts[0].arrival.Day) >= span && s.texts[0].arrival.Counted < today {
					s.texts, s.size = s.texts[1:], s.size-1
				}
				if s.size > 0 && !yield(row, s.texts[:s.size]) {
					return
				}
			}
		}
	}
}

// appendItems adds a window's texts, oldest first. A day with too many keeps its latest.
func appendItems(items []item, window []*text, shape sdk.Shape, today market.Date) []item {
	first, sameDay := len(items), 0
	for _, t := range slices.Backward(window) {
		daysAgo := min(int(today-t.arrival.Day), shape.Days-1)
		if len(items) == first || items[len(items)-1].daysAgo != daysAgo {
			sameDay = 0
		}
		if sameDay++; shape.PerDay == 0 || sameDay <= shape.PerDay {
			items = append(items, item{t, daysAgo})
		}
	}
	slices.Reverse(items[first:])
	return items
}
