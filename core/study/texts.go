package study

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/tally"
	"tidings/plugins/sdk"
)

// undated is the day of a text without a time. It sorts before every real day.
const undated = market.Always

// text is a mention as one plugin sees it.
type text struct {
	corpus.Mention
	view    *sdk.Document // the fields that the plan asked for; nil while its words are not loaded
	digest  corpus.Digest // of view
	arrival market.Arrival
	stock   int // its column in the prices, once found tradable
}

// admit applies the plan's filters to a corpus, drops the repeats and places
// the rest on the clock. The texts come out in order of arrival, without their views.
func admit(name string, mentions []corpus.Mention, plan sdk.Plan, see func(*corpus.Document) sight, clock market.Clock, leftOut *tally.Counts) ([]*text, error) {
	readsLabel := slices.Contains(plan.Fields, sdk.Label)
	var recent recentTexts
	admitted, texts := make([]text, 0, len(mentions)), make([]*text, 0, len(mentions))
	for _, m := range mentions {
		available, seen := m.AvailableAt(), see(m.Document)
		switch {
		case seen.filtered:
			leftOut.Add(reasonFiltered, 1)
			continue
		case recent.has(m, available.Unix()):
			leftOut.Add("texts that repeat one of the last 30 days", 1)
			continue
		case readsLabel && m.Label == nil:
			leftOut.Add("texts without a label", 1)
			continue
		}
		t := seen.text(m, plan.Fields)
		if !available.IsZero() {
			if readsLabel {
				if !m.Label.Known.Stated {
					return nil, errLabelTiming(name)
				}
				available = m.Label.KnownAt(m.Text)
			}
			t.arrival = clock.Arrive(available)
		}
		admitted = append(admitted, t)
		texts = append(texts, &admitted[len(admitted)-1])
	}
	if readsLabel && !slices.ContainsFunc(mentions, func(m corpus.Mention) bool { return m.Label != nil }) {
		return nil, errNoLabels(name)
	}
	if byDay := func(a, b *text) int { return cmp.Compare(a.arrival.Day, b.arrival.Day) }; !slices.IsSortedFunc(texts, byDay) {
		slices.SortStableFunc(texts, byDay)
	}
	return texts, nil
}

// recentTexts remembers when texts were first seen, for one to two repeat windows.
type recentTexts struct {
	newer, older map[subject]int64
	since        int64 // when newer was begun
}

type subject struct {
	content corpus.Digest
	ticker  string
}

// has reports whether a mention repeats one of the last window, and otherwise remembers it. Times must not fall.
func (r *recentTexts) has(m corpus.Mention, now int64) bool {
	if r.newer == nil || now-r.since > corpus.RepeatWindow {
		r.newer, r.older, r.since = make(map[subject]int64, len(r.newer)), r.newer, now
	}
	key := subject{m.Content, m.Ticker}
	if _, seen := r.newer[key]; seen {
		return true
	}
	if first, seen := r.older[key]; seen && now-first <= corpus.RepeatWindow {
		return true
	}
	r.newer[key] = now
	return false
}

// thinned keeps a share of a corpus, or all of it for 0. A text's lot is its own content, so
// other texts do not affect it and a smaller share is part of every larger one.
func thinned(mentions []corpus.Mention, share float64) []corpus.Mention {
	if share == 0 {
		return mentions
	}
	return slices.DeleteFunc(slices.Clone(mentions), func(m corpus.Mention) bool {
		return float64(binary.BigEndian.Uint32(m.Content[:]))/(1<<32) >= share
	})
}

// describeLabels says how the texts' labels are read and when they count as known.
func describeLabels(texts []*text) string {
	polarities, timings := map[string]float64{}, map[string]bool{}
	var last corpus.Label
	for _, t := range texts {
		if t.Label != nil && *t.Label != last {
			last = *t.Label
			polarities[last.Text], timings[last.Known.String()] = last.Polarity, true
		}
	}
	return corpus.Readings(polarities) + "; " + strings.Join(slices.Sorted(maps.Keys(timings)), ", or ")
}

func errLabelTiming(name string) error {
	return fmt.Errorf("the labels of %q may have been made from later returns, so trading on them could look ahead. "+
		"If you know when they were available, import the file again with --label-known at-publication or --label-known after:DAYS", name)
}

func errNoLabels(name string) error {
	return fmt.Errorf("the texts of %q have no labels; import them with a label column (--column label=HEADER)", name)
}

// tradable keeps the texts that have a time, a priced stock and a trading day
// to count on. It explains why if there is none.
func tradable(name string, texts []*text, prices *market.Prices, reach int, leftOut *tally.Counts) ([]*text, error) {
	first, last := prices.Dates[0], prices.Dates[len(prices.Dates)-1]
	stocks := make(map[string]int, len(prices.Tickers))
	for stock, ticker := range prices.Tickers {
		stocks[ticker] = stock
	}
	kept := make([]*text, 0, len(texts))
	var dated, named, priced *text // the latest text to pass each check
	for _, t := range texts {
		if t.arrival.Day == undated {
			leftOut.Add("texts without a time", 1)
			continue
		}
		if dated = t; t.Ticker == "" {
			leftOut.Add("texts without a ticker", 1)
			continue
		}
		stock, hasPrices := stocks[t.Ticker]
		if named, t.stock = t, stock; !hasPrices {
			leftOut.Add("texts about stocks without prices", 1)
			continue
		}
		switch priced = t; {
		case t.arrival.Row == len(prices.Dates):
			leftOut.Add("texts after the last close", 1)
		case int(prices.Dates[t.arrival.Row]-t.arrival.Counted) >= reach:
			leftOut.Add("texts too long before the next price", 1)
		default:
			kept = append(kept, t)
		}
	}
	switch {
	case len(kept) > 0:
		return kept, nil
	case len(texts) == 0:
		return nil, fmt.Errorf("the plugin's filters leave no text of %q; relax its parameters", name)
	case dated == nil:
		return nil, fmt.Errorf("the texts of %q have no times, so they can only train (--train-texts); import them with a time column to score them", name)
	case named == nil:
		return nil, fmt.Errorf("the texts of %q have no tickers; import them with a ticker column (--column ticker=HEADER)", name)
	case priced == nil:
		return nil, fmt.Errorf("no text of %q is about a stock with prices: the texts name %s, for example, and the prices %s; import prices for the texts' stocks",
			name, named.Ticker, prices.Tickers[0])
	default:
		return nil, fmt.Errorf("no text of %q falls on a day with prices: the texts run to %s, and the prices from %s to %s; import prices for the texts' dates",
			name, priced.arrival.Day, first, last)
	}
}
