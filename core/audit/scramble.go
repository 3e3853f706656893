// Package audit copies a workspace's data with all that follows a cut-off scrambled, and compares the factors made from it.
package audit

import (
	"iter"
	"math"
	"math/rand/v2"
	"time"

	"tidings/core/corpus"
	"tidings/core/market"
)

// The shares of the future's rows that are dropped, so that even the presence of one tells nothing.
const (
	droppedBars  = 0.03
	droppedTexts = 0.2
)

// Scrambler replaces what was not known at the cut-off by other data of the same kind.
type Scrambler struct {
	// Cutoff is the last trading day whose prices stay. With market.Never, everything does.
	Cutoff market.Date
	// Deadline is the first instant whose texts and labels do not stay.
	Deadline time.Time
	random   *rand.Rand
}

// NewScrambler keeps what a factor dated cutoff may use, when its text is cut off by lead before the close.
func NewScrambler(m market.Market, cutoff market.Date, lead time.Duration) Scrambler {
	s := Scrambler{Cutoff: cutoff, random: rand.New(rand.NewPCG(uint64(cutoff), 1))}
	if cutoff != market.Never {
		s.Deadline = m.Close(cutoff).Add(-lead)
	}
	return s
}

func (s Scrambler) isFuture(instant time.Time) bool {
	return s.Cutoff != market.Never && !instant.Before(s.Deadline)
}

func (s Scrambler) noise(deviation float64) float64 {
	return math.Exp(deviation * s.random.NormFloat64())
}

// Bars multiplies each stock's later prices by a random walk of its own. No date loses all its rows, so the trading days stay.
func (s Scrambler) Bars(prices *market.Prices) iter.Seq[market.Bar] {
	return func(yield func(market.Bar) bool) {
		walks := make([]float64, len(prices.Tickers)) // in logs
		for t, date := range prices.Dates {
			given := false
			for stock, ticker := range prices.Tickers {
				bar := market.Bar{Date: date, Ticker: ticker}
				for f := range bar.Values {
					bar.Values[f] = prices.Fields[f].Get(t, stock)
				}
				if market.CountPresent(bar.Values[:]) == 0 || date > s.Cutoff && given && s.random.Float64() < droppedBars {
					continue
				}
				if date > s.Cutoff {
					s.shake(&bar, &walks[stock])
				}
				if given = true; !yield(bar) {
					return
				}
			}
		}
	}
}

func (s Scrambler) shake(bar *market.Bar, walk *float64) {
	const dailyDeviation = 0.03
	v, before := &bar.Values, math.Exp(*walk)
	*walk += dailyDeviation * s.random.NormFloat64()
	for _, f := range []market.Field{market.PreClose, market.Link, market.LimitUp, market.LimitDown} {
		v[f] *= before
	}
	for _, f := range []market.Field{market.Open, market.High, market.Low, market.Close, market.AdjClose, market.Amount, market.FloatCap, market.TotalCap} {
		v[f] *= math.Exp(*walk)
	}
	v[market.Open] *= s.noise(dailyDeviation) // or the return within the day would stay
	activity := s.noise(0.5)
	v[market.Volume], v[market.Amount] = v[market.Volume]*activity, v[market.Amount]*activity
	if s.random.Float64() < droppedBars {
		v[market.IsST] = 1 - v[market.IsST]
	}
}

// Values replaces each later value of a factor by one from anywhere in it.
func (s Scrambler) Values(values market.Panel) iter.Seq[market.FactorValue] {
	return func(yield func(market.FactorValue) bool) {
		var all []float64
		for _, v := range values.Values {
			if !math.IsNaN(v) {
				all = append(all, v)
			}
		}
		for t, date := range values.Dates {
			for stock, v := range values.Row(t) {
				if math.IsNaN(v) {
					continue
				}
				if date > s.Cutoff {
					v = all[s.random.IntN(len(all))]
				}
				if !yield(market.FactorValue{Date: date, Ticker: values.Tickers[stock], Value: v}) {
					return
				}
			}
		}
	}
}

// Texts returns a text for each mention, grouped by when its label became known. A later text keeps its time, and takes the rest
// from others; an earlier one takes another's label if its own was not yet known. Shuffling would not do: it leaves the
// future's mean and vocabulary as they were.
func (s Scrambler) Texts(mentions []corpus.Mention) map[corpus.Known][]corpus.Text {
	var labels []string
	for _, m := range mentions {
		if m.Label != nil {
			labels = append(labels, m.Label.Text)
		}
	}
	groups := map[corpus.Known][]corpus.Text{}
	for _, m := range mentions {
		text, known := m.Text, corpus.Known{Days: corpus.DefaultDelay}
		if s.isFuture(m.AvailableAt()) {
			if s.random.Float64() < droppedTexts {
				continue
			}
			other := func() corpus.Mention { return mentions[s.random.IntN(len(mentions))] }
			text, m.Ticker = s.spliced(text, other().Text, other().Text), other().Ticker
		}
		if m.Ticker != "" {
			text.Tickers = []string{m.Ticker}
		}
		if m.Label != nil {
			if text.Label, known = m.Label.Text, m.Label.Known; s.isFuture(m.Label.KnownAt(m.Text)) {
				text.Label = labels[s.random.IntN(len(labels))]
			}
		}
		groups[known] = append(groups[known], text)
	}
	return groups
}

// spliced gives a text the first half of a and the second of b.
func (s Scrambler) spliced(text, a, b corpus.Text) corpus.Text {
	halves := func(a, b string) string {
		first, second := []rune(a), []rune(b)
		return string(first[:(len(first)+1)/2]) + string(second[len(second)/2:])
	}
	shaken := func(v *float64) *float64 {
		if v == nil {
			return nil
		}
		return new(*v * s.noise(0.1))
	}
	text.Title, text.Body, text.Source = halves(a.Title, b.Title), halves(a.Body, b.Body), a.Source
	text.Report.Broker, text.Report.Forecast, text.Report.Revision = a.Report.Broker, shaken(text.Report.Forecast), shaken(b.Report.Revision)
	return text
}
