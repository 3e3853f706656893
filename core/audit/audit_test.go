package audit_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/audit"
	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/study"
)

var wednesday = market.NewDate(2024, time.January, 10)

func days(first market.Date, count int) (dates []market.Date) {
	for i := range count {
		dates = append(dates, first+market.Date(i))
	}
	return dates
}

func TestOnlyWhatWasUnknownAtTheDeadlineIsScrambled(t *testing.T) {
	deadline := time.Date(2024, time.January, 10, 6, 30, 0, 0, time.UTC) // 14:30 in Shanghai
	early := deadline.AddDate(0, 0, -10)
	for name, c := range map[string]struct {
		published, received   time.Time
		labelDays             int
		keepsText, keepsLabel bool
	}{
		"a second before":         {deadline.Add(-time.Second), time.Time{}, 0, true, true},
		"at the very second":      {deadline, time.Time{}, 0, false, false},
		"received late":           {early, deadline, 0, false, false},
		"labelled in time":        {early, time.Time{}, 9, true, true},
		"labelled at the cut-off": {early, time.Time{}, 10, true, false},
		"undated":                 {time.Time{}, time.Time{}, 30, true, true},
	} {
		const count = 200
		var mentions []corpus.Mention
		known := corpus.Known{Stated: true, Days: c.labelDays}
		for i := range count {
			id := fmt.Sprintf("%03d", i)
			text := corpus.Text{Published: c.published, Received: c.received, Title: id + id}
			mentions = append(mentions, corpus.Mention{Document: &corpus.Document{Text: text}, Ticker: id, Label: &corpus.Label{Text: id, Known: known}})
		}
		texts, labels := 0, 0
		for _, text := range audit.NewScrambler(market.China, wednesday, 30*time.Minute).Texts(mentions)[known] {
			if text.Title == text.Tickers[0]+text.Tickers[0] {
				texts++
			}
			if text.Label == text.Tickers[0] {
				labels++
			}
		}
		assert.InDelta(t, map[bool]int{true: count}[c.keepsText], texts, map[bool]float64{false: 5}[c.keepsText], name)
		assert.InDelta(t, map[bool]int{true: count}[c.keepsLabel], labels, map[bool]float64{false: 5}[c.keepsLabel], name)
	}
}

func TestEveryLaterPriceChangesAndEveryTradingDayStays(t *testing.T) {
	prices := &market.Prices{Dates: days(wednesday-5, 200), Tickers: []string{"A"}}
	prices.Fields[market.Close] = market.Panel{Dates: prices.Dates, Tickers: prices.Tickers, Values: slices.Repeat([]float64{10}, 200)}
	prices.Fields[market.Open] = prices.Fields[market.Close]
	bars := slices.Collect(audit.NewScrambler(market.China, wednesday, 0).Bars(prices))
	require.Len(t, bars, 200)
	for _, bar := range bars {
		assert.Equal(t, bar.Date <= wednesday, bar.Values[market.Close] == 10, bar.Date)
		assert.Equal(t, bar.Date <= wednesday, bar.Values[market.Open] == bar.Values[market.Close], bar.Date)
	}
}

func TestAValueMovesIfItChangesAppearsOrVanishes(t *testing.T) {
	nan := math.NaN()
	was := market.Panel{Dates: days(wednesday, 2), Tickers: []string{"A", "B", "C", "D"}, Values: []float64{1, 1, 1, nan, 1, 1, nan, nan}}
	now := market.Panel{Dates: days(wednesday, 2), Tickers: []string{"A", "B", "E"}, Values: []float64{1 + 1e-6, 1.5, 2, 1, 3, nan}}
	assert.Equal(t, audit.Comparison{Cutoff: wednesday, Values: 4, Moved: 3, Largest: 0.5, Later: 2, LaterMoved: 1, Moves: []audit.Move{
		{Date: wednesday, Ticker: "B", Was: new(1.0), Now: new(1.5)}, {Date: wednesday, Ticker: "C", Was: new(1.0)}, {Date: wednesday, Ticker: "E", Now: new(2.0)},
	}}, audit.Compare(was, now, wednesday))
}

func TestTheFirstCutoffIsTheFirstDayOfAFold(t *testing.T) {
	values := market.ZeroPanel(days(wednesday, 31), []string{"A"})
	clear(values.Values)
	folds := []study.Fold{{TestFrom: "2024-01-01"}, {TestFrom: "2024-01-15"}, {TestFrom: "2024-01-29"}}
	cutoffs, err := audit.Cutoffs("run", values, folds, nil)
	require.NoError(t, err)
	assert.Equal(t, "[2024-01-15 2024-01-30]", fmt.Sprint(cutoffs))
	_, err = audit.Cutoffs("run", values, folds, []market.Date{wednesday + 30})
	assert.ErrorContains(t, err, "give a date from 2024-01-10 to 2024-02-08")
}
