package event_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"tidings/core/event"
	"tidings/core/market"
)

func emptyInput(days, stocks int) event.Input {
	dates, tickers := make([]market.Date, days), make([]string, stocks)
	for t := range dates {
		dates[t] = market.Date(t)
	}
	for i := range tickers {
		tickers[i] = fmt.Sprintf("S%04d", i)
	}
	return event.Input{Scores: market.NewPanel(dates, tickers), Returns: market.NewPanel(dates, tickers), Market: make([]float64, days), Lag: 1}
}

// setReturns takes returns from each stock's last close, and their mean as the market's.
func setReturns(in event.Input, closes market.Panel) {
	last := slices.Repeat([]float64{math.NaN()}, len(closes.Tickers))
	for t := range closes.Dates {
		var sum, count float64
		for stock, price := range closes.Row(t) {
			if r := price/last[stock] - 1; !math.IsNaN(r) {
				in.Returns.Row(t)[stock], sum, count = r, sum+r, count+1
			}
			if !math.IsNaN(price) {
				last[stock] = price
			}
		}
		in.Market[t] = sum / count
	}
}

// noise is a market whose scores predict nothing. Scores persist, and both they and
// the returns move by industry, so events cluster and overlap.
func noise(seed uint64, days, stocks int, coverage float64) event.Input {
	random, in := rand.New(rand.NewPCG(seed, 0)), emptyInput(days, stocks)
	var moods, shocks [4]float64
	own := make([]float64, stocks)
	for t := range days {
		in.Market[t] = 0.01 * random.NormFloat64()
		for i := range moods {
			moods[i], shocks[i] = 0.9*moods[i]+random.NormFloat64(), 0.01*random.NormFloat64()
		}
		for i := range stocks {
			in.Returns.Row(t)[i] = (0.5+float64(i)/float64(stocks))*in.Market[t] + shocks[i%4] + 0.015*random.NormFloat64()
			if own[i] = 0.9*own[i] + random.NormFloat64(); random.Float64() < coverage {
				in.Scores.Row(t)[i] = moods[i%4] + own[i]
			}
		}
	}
	return in
}

// run also proves that the report holds no NaN, which JSON refuses.
func run(t *testing.T, in event.Input, o event.Options) event.Report {
	t.Helper()
	r, err := event.Run(in, o)
	require.NoError(t, err)
	_, err = json.Marshal(r)
	require.NoError(t, err)
	return r
}

func BenchmarkDensePanel(b *testing.B) {
	in := noise(1, 1250, 4000, 1)
	for b.Loop() {
		_, err := event.Run(in, event.Options{})
		require.NoError(b, err)
	}
}
