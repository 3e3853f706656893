package evaluate_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tidings/core/backtest"
	"tidings/core/evaluate"
	"tidings/core/market"
)

func dataOf(t require.TestingT, prices *market.Prices, profiles []market.Security) evaluate.Data {
	rules, err := market.ReadRules("")
	require.NoError(t, err)
	return evaluate.Data{Prices: prices, Profiles: profiles, Universe: market.NewUniverse(prices, profiles), Rules: rules}
}

func TestEachDateAloneAgreesWithTheWholeComparison(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, random := randomMarket(rapid.Uint64().Draw(t, "seed"), 24, 45)
		patchy := func(value func() float64) market.Panel {
			return f.panel(func(int, int) float64 { return []float64{math.NaN(), value()}[min(random.IntN(8), 1)] })
		}
		f.prices.Fields[market.Volume], f.prices.Fields[market.TotalCap] = f.panel(func(int, int) float64 { return float64(random.IntN(15)) }), patchy(random.ExpFloat64)
		candidates := []evaluate.Candidate{
			{Name: "smooth", Values: patchy(random.NormFloat64), Trade: market.NextClose},
			{Name: "tied", Values: patchy(func() float64 { return float64(random.IntN(3)) }), Trade: rapid.SampledFrom([]market.Trade{market.NextClose, market.SameClose}).Draw(t, "trade")},
		}
		data, o := dataOf(t, f.prices, nil), evaluate.Options{
			Horizon: rapid.IntRange(1, 5).Draw(t, "horizon"), MinStocks: 5, Full: true, Raw: rapid.Bool().Draw(t, "raw"),
			Rebalance: rapid.SampledFrom([]string{evaluate.Daily, evaluate.Weekly}).Draw(t, "rebalance"),
		}
		whole, err := evaluate.Compare(candidates, data, o)
		require.NoError(t, err)
		lens, err := evaluate.NewLens(candidates, data, o)
		require.NoError(t, err)
		for i, result := range whole.Factors {
			var spreads, dates float64
			for at, date := range result.RankICs.Dates {
				day, err := lens.Day(i, date.String())
				require.NoError(t, err)
				if want := result.RankICs.Values[at]; math.IsNaN(want) {
					require.Nil(t, day.RankIC)
				} else {
					require.Equal(t, want, *day.RankIC)
				}
				if day.Spread == nil {
					continue
				}
				sum := 0.0
				for _, member := range append(day.Top, day.Bottom...) {
					sum += *member.Contribution
				}
				require.InDelta(t, *day.Spread, sum, 1e-12)
				spreads, dates = spreads+sum, dates+1
			}
			require.InDelta(t, *result.Spread.Mean, spreads/dates, 1e-12)

			desk := lens.Desk(i)
			layers, err := backtest.Layers(desk.Exchange, desk.Signal, desk.Options.Trading)
			require.NoError(t, err)
			require.Equal(t, result.Traded, layers)
		}
	})
}

func TestAPlantedDisagreementIsListedOnceWithTheFactorThatWasRight(t *testing.T) {
	// Both factors rank by ticker, but for ten days the second puts the last stock first. It then falls by half.
	f, _ := randomMarket(1, 11, 40)
	closes := f.prices.Fields[market.Close]
	for day := 12; day < 40; day++ {
		closes.Row(day)[10] /= 2
	}
	second := f.panel(func(day, stock int) float64 {
		if stock == 10 && day >= 10 && day < 20 {
			return -1
		}
		return float64(stock)
	})
	candidates := []evaluate.Candidate{
		{Name: "first", Values: f.panel(func(_, stock int) float64 { return float64(stock) }), Trade: market.NextClose}, {Name: "second", Values: second, Trade: market.NextClose},
	}
	lens, err := evaluate.NewLens(candidates, dataOf(t, f.prices, nil), f.options)
	require.NoError(t, err)
	found := lens.Disagreements()
	assert.Equal(t, evaluate.Disagreement{Date: f.prices.Dates[10], Ticker: "S0010", Ranks: [2]float64{1, 0}, Return: f.gain(10, 11, 12), ReturnRank: 0, Nearer: "second"}, found[0])
	assert.Len(t, found, 11, "the others each moved by one place")

	ranker, err := evaluate.NewRanker(candidates, dataOf(t, f.prices, nil), evaluate.Options{Rebalance: evaluate.Weekly})
	require.NoError(t, err)
	standing := ranker.Standings(3, 16, 9, 15)[1] // a Tuesday, and the days from one Friday to the next
	assert.Equal(t, evaluate.Standing{Factor: "second", Value: new(3.0), Dated: &f.prices.Dates[14], Rank: new(0.4), Ranks: []*float64{new(0.3), nil, nil, nil, nil, new(0.4)}}, standing)
}
