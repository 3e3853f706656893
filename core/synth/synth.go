// Package synth generates an A-share-like market and Chinese news with a planted
// truth, for the demo, tests and benchmarks.
//
// A text first counts on the trading day T whose close is the first after it.
// Its tone moves its stock in two ways:
//
//   - a jump between T's open and close, at any Signal. Nobody could have traded
//     it, so a test that earns it has looked ahead;
//   - a drift, in proportion to Signal, that starts on T+1 and fades over about
//     three weeks.
//
// Nothing else predicts a return.
package synth

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"time"

	"tidings/core/corpus"
	"tidings/core/market"
)

// Source is the source of every generated text. It means "synthetic data".
const Source = "合成数据"

// The largest Config. Tickers and distinct headlines run out beyond it.
const (
	MaxStocks     = 7998
	MaxDays       = 10000
	MaxNewsPerDay = 20
)

// Config describes a world. Signal changes only its prices, and LabelNoise only its labels.
type Config struct {
	Seed       uint64
	Stocks     int
	Days       int         // trading days
	Start      market.Date // the first calendar day
	NewsPerDay float64     // mean items per stock and calendar day
	Signal     float64     // 0 is pure noise; 1 is the demo's strength
	LabelNoise float64     // the share of wrong vendor labels
	Reports    bool        // the texts are analysts' reports, which have revisions instead of labels
}

// Demo returns the demo's world: 120 stocks, 2021 to 2023, some 15,000 headlines.
// The 30-day decayed sum of its true tones has a Rank IC of about 0.1.
func Demo() Config {
	return Config{
		Seed: 1, Stocks: 120, Days: 744, Start: market.NewDate(2021, time.January, 1),
		NewsPerDay: 0.12, Signal: 1, LabelNoise: 0.2,
	}
}

func (c Config) validate() error {
	for _, setting := range []struct {
		name             string
		value, low, high float64
	}{
		{"Stocks", float64(c.Stocks), 1, MaxStocks},
		{"Days", float64(c.Days), 1, MaxDays},
		{"NewsPerDay", c.NewsPerDay, 0, MaxNewsPerDay},
		{"Signal", c.Signal, -100, 100},
		{"LabelNoise", c.LabelNoise, 0, 1},
	} {
		if math.IsNaN(setting.value) || setting.value < setting.low || setting.value > setting.high {
			return fmt.Errorf("synthetic market: %s is %g; give a value from %g to %g",
				setting.name, setting.value, setting.low, setting.high)
		}
	}
	return nil
}

// World is a generated market. Bars, Index and Texts are in time order, and those
// of a world with fewer Days are a prefix of them.
type World struct {
	// Bars hold raw prices, volumes in shares and caps in yuan. A suspended day is absent.
	Bars []market.Bar
	// Index is the market factor's level, under IndexTicker, on every trading day.
	Index      []market.Bar
	Securities []market.Security
	// Members is a universe of about 60% of the stocks, reviewed twice a year.
	Members []market.Membership
	// Texts have one ticker each, and the vendor's label "-1", "0" or "1".
	Texts []corpus.Text
	// Tones holds each text's planted truth: -1, 0 or +1.
	Tones []int
}

// Generate builds the world that c describes. The same Config gives the same world.
func Generate(c Config) (World, error) {
	world, bars, err := Stream(c)
	if err != nil {
		return World{}, err
	}
	world.Bars = slices.AppendSeq(make([]market.Bar, 0, c.Stocks*c.Days), bars)
	return *world, nil
}

// Stream is Generate for a world whose bars are too many to keep. They can be read once, and the rest of the world is complete after the last.
func Stream(c Config) (*World, iter.Seq[market.Bar], error) {
	world := &World{}
	return world, func(yield func(market.Bar) bool) { world.simulate(c, yield) }, c.validate()
}

func (w *World) simulate(c Config, yield func(market.Bar) bool) {
	economy := newEconomy(c.Seed)
	universe := newUniverse(c.Seed)
	companies := make([]*company, c.Stocks)
	for i := range companies {
		companies[i] = newCompany(c, i)
	}
	for date := c.Start; len(w.Index) < c.Days; date++ {
		w.addNews(companies, date)
		if !isTradingDay(date) {
			continue
		}
		w.Index = append(w.Index, economy.advance(date))
		for _, company := range companies {
			if date < company.Listed {
				continue
			}
			if bar, traded := company.trade(date, economy); traded && !yield(bar) {
				return
			}
		}
		universe.review(companies, date)
	}
	for _, company := range companies {
		if company.Listed <= w.Index[c.Days-1].Date {
			w.Securities = append(w.Securities, company.Security)
		}
	}
	w.Members = universe.spells
	if c.Reports {
		w.Texts = w.reports(c.Seed)
	}
}

// addNews appends one calendar day's texts in time order.
func (w *World) addNews(companies []*company, date market.Date) {
	var stories []story
	for _, company := range companies {
		if date >= company.Listed {
			stories = append(stories, company.publish(date)...)
		}
	}
	slices.SortStableFunc(stories, func(a, b story) int { return a.Published.Compare(b.Published) })
	for _, story := range stories {
		w.Texts = append(w.Texts, story.Text)
		w.Tones = append(w.Tones, story.tone)
	}
}
