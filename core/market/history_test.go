package market_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"tidings/core/market"
)

func TestAStocksClosesAreAdjustedToItsQuoteOnTheDate(t *testing.T) {
	// The second stock splits in two on the third day, and then has no price.
	nan := math.NaN()
	p := &market.Prices{Dates: []market.Date{1, 2, 3, 4}, Tickers: []string{"A", "B"}}
	p.Fields[market.Close] = market.Panel{Dates: p.Dates, Tickers: p.Tickers, Values: []float64{1, 20, 1, 22, 1, 12, 1, nan}}
	p.Fields[market.AdjFactor] = market.Panel{Dates: p.Dates, Tickers: p.Tickers, Values: []float64{1, 1, 1, 1, 1, 2, 1, nan}}
	assert.InDeltaSlice(t, []float64{20, 22, 24, nan}, p.AdjustedCloses(1, 1), 1e-12)
	assert.InDeltaSlice(t, []float64{10, 11, 12, nan}, p.AdjustedCloses(1, 3), 1e-12)
}
