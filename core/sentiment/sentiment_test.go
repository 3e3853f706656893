package sentiment_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/market"
	"tidings/core/sentiment"
	"tidings/core/store"
)

var days = []market.Date{1, 2, 3, 4, 5}

// scores has one text about both A and B, and one score after the days.
func scores() []store.RunScore {
	return []store.RunScore{
		{Date: 2, Ticker: "A", Document: 1, Score: 0.9}, {Date: 2, Ticker: "B", Document: 1, Score: 0.9}, {Date: 2, Ticker: "A", Document: 2, Score: -0.3},
		{Date: 4, Ticker: "B", Document: 3, Score: 0.2}, {Date: 6, Ticker: "B", Document: 4, Score: 1},
	}
}

func TestAnIndexIsEachDaysMeanOverTextsAndMissingWithoutOne(t *testing.T) {
	for want, spec := range map[string]sentiment.Spec{
		"the market [0.30 NaN 0.20] [2 0 1]": {},
		"A [0.30] [2]":                       {Ticker: "A"},
		"B [0.90 NaN 0.20] [1 0 1]":          {Ticker: "B"},
	} {
		index, err := sentiment.NewIndex(scores(), days, spec)
		require.NoError(t, err)
		assert.Equal(t, want, fmt.Sprintf("%s %.2f %d", index.Subject, index.Values, index.Texts))
	}
}

func TestAnIndexRefusesWhatItCannotAverage(t *testing.T) {
	_, err := sentiment.NewIndex(scores(), days, sentiment.Spec{Run: "r", Ticker: "C"})
	assert.ErrorContains(t, err, "r scored no text about C")
	_, err = sentiment.NewIndex(scores(), days[:1], sentiment.Spec{})
	assert.ErrorContains(t, err, "5 scores on days that are locked")
}

func TestTheMarketCompoundsTheMeanReturnOfTheStocksThatTraded(t *testing.T) {
	prices := &market.Prices{Dates: days[:3], Tickers: []string{"A", "B"}}
	prices.Fields[market.Close] = market.Panel{Dates: prices.Dates, Tickers: prices.Tickers, Values: []float64{10, 100, 11, 130, 5.5, math.NaN()}}
	for subject, want := range map[string]string{sentiment.Market: "[100.0 120.0 60.0]", "B": "[100.0 130.0 NaN]"} {
		price, err := sentiment.OwnPrice(prices, subject)
		require.NoError(t, err)
		assert.Equal(t, want, fmt.Sprintf("%.1f", price.Values))
	}
}

func TestAnIndexThatCannotBeTestedIsStillGivenWithTheCause(t *testing.T) {
	index, err := sentiment.NewIndex(scores(), days, sentiment.Spec{})
	require.NoError(t, err)
	r := sentiment.NewReport(index, sentiment.Price{Name: "price", Series: market.Series{Dates: days, Values: []float64{1, 2, 3, 4, 5}}}, sentiment.Spec{})
	assert.Nil(t, r.Causality)
	assert.Contains(t, r.Untested, `"sentiment" has gaps`)
	assert.Equal(t, sentiment.Day{Date: 3, Price: new(3.0)}, r.Days[1])
}
