package evaluate_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tidings/core/backtest"
	"tidings/core/evaluate"
	"tidings/core/market"
)

// oneDate has a factor on its first day, and the returns that follow its execution.
func oneDate(values, returns []float64) *fixture {
	f, _ := randomMarket(1, len(values), 3)
	f.prices.Fields[market.Close] = f.panel(func(t, stock int) float64 { return []float64{1, 1, 1 + returns[stock]}[t] })
	f.values = market.Panel{Dates: f.prices.Dates[:1], Tickers: f.prices.Tickers, Values: values}
	f.options.Raw = true
	return f
}

func TestRankICIsSpearmanAndICIsPearson(t *testing.T) {
	r := oneDate([]float64{1, 2, 3, 4, 5}, []float64{0, 0.01, 0.02, 0.03, 0.14}).test(t)
	assert.InDelta(t, 1, *r.RankIC.Mean, 1e-12)
	assert.InDelta(t, 30/math.Sqrt(10*130), *r.IC.Mean, 1e-12)
}

func TestTiedStocksShareLayersAndTheDateIsKept(t *testing.T) {
	r := oneDate([]float64{-1, 0, 0, 0, 0, 0, 0, 0, 0, 1}, []float64{-0.1, 0, 0, 0, 0, 0, 0, 0, 0.16, 0.2}).test(t)
	var means []float64
	for _, layer := range r.Layers {
		means = append(means, *layer.MeanReturn)
	}
	assert.InDeltaSlice(t, []float64{-0.05 + 0.01, 0.02, 0.02, 0.02, 0.1 + 0.01}, means, 1e-12)
}

func TestAnExtremeReturnIsNotFiltered(t *testing.T) {
	r := oneDate([]float64{1, 2, 3, 4, 5}, []float64{0, 0, 0, 0, 99}).test(t)
	assert.InDelta(t, 99, *r.Spread.Mean, 1e-12)
}

func TestADelistedStockEndsAtItsLastPriceAndIsCounted(t *testing.T) {
	r := oneDate([]float64{1, 2, 3, 4, 5}, []float64{-0.1, 0.1, 0.2, 0.3, math.NaN()}).test(t)
	assert.Zero(t, *r.Layers[4].MeanReturn)
	assert.Equal(t, 1, r.LeftOut.Of("returns that end in a suspension or delisting (kept, at the last price)"))
}

func TestEachHorizonHasItsOwnSample(t *testing.T) {
	f, _ := randomMarket(1, 20, 30)
	alone := f.test(t).RankIC
	f.options.Full, f.options.Horizon = true, 5
	horizons := f.test(t).ByHorizon
	assert.Equal(t, alone, horizons[0].Summary)
	assert.Equal(t, []int{28, 24, 19, 9, 0}, []int{horizons[0].Days, horizons[1].Days, horizons[2].Days, horizons[3].Days, horizons[4].Days})
}

func TestTAllowsForOverlapAndTheAnnualIRIsApart(t *testing.T) {
	f, _ := randomMarket(1, 40, 600)
	f.values, f.options.Horizon = f.panel(func(_, stock int) float64 { return f.values.Get(0, stock) }), 20
	r := f.test(t)
	naive := *r.RankIC.IR * math.Sqrt(float64(r.RankIC.Days))
	assert.InDelta(t, math.Sqrt(20), naive / *r.RankIC.T, 1.2, "a factor that never changes has one new IC in twenty")
	assert.InDelta(t, *r.RankIC.Mean / *r.RankIC.Deviation * math.Sqrt(252.0/20), *r.AnnualIR, 1e-12)
}

func TestANewListingIsLeftOutButAFirstPriceIsNoListing(t *testing.T) {
	f, _ := randomMarket(1, 10, 30)
	f.prices.Fields[market.Close].Values[1] = math.NaN()
	f.profiles = []market.Security{{Ticker: "S0000", AsOf: market.Always, Listed: f.prices.Dates[0] - 83, Delisted: market.Never}}
	assert.Equal(t, 5, f.test(t).LeftOut.Of("values of newly listed stocks"))
}

func TestValuesDatedOnSundaysTradeOnMondayLikeThoseOfFridays(t *testing.T) {
	for _, rebalance := range []string{evaluate.Daily, evaluate.Weekly} {
		f, _ := randomMarket(1, 10, 32)
		var fridays, sundays []market.Date
		for day := 4; day < 30; day += 5 {
			fridays, sundays = append(fridays, f.prices.Dates[day]), append(sundays, f.prices.Dates[day]+2)
		}
		f.values = f.panel(func(t, stock int) float64 { return f.gain(stock, t+1, t+2) }).Align(fridays, f.prices.Tickers)
		f.options.Rebalance, f.options.Raw = rebalance, true
		want := f.test(t)
		f.values.Dates = sundays
		assert.Equal(t, want.RankICs, f.test(t).RankICs)
		assert.Equal(t, []float64{6, 1}, []float64{float64(want.RankIC.Days), *want.RankIC.Mean})
	}
}

func TestATradingDaysOwnValueStandsBeforeTheWeekends(t *testing.T) {
	nan := math.NaN()
	f, _ := randomMarket(1, 3, 10)
	friday := f.prices.Dates[4]
	values := market.Panel{Dates: []market.Date{friday, friday + 1, friday + 2}, Tickers: f.prices.Tickers, Values: []float64{1, nan, nan, 2, 2, 2, 3, 3, nan}}
	desk, err := evaluate.Prepare(evaluate.Candidate{Values: values, Trade: market.NextClose}, f.data(), evaluate.Options{Raw: true})
	require.NoError(t, err)
	assert.Equal(t, []float64{1, 3, 2}, desk.Signal.Row(4))
}

func TestStocksScoredOnDifferentDaysMeetAtTheRebalancing(t *testing.T) {
	f, _ := randomMarket(1, 10, 45)
	f.values = f.panel(func(t, stock int) float64 {
		if t != stock {
			return math.NaN()
		}
		return f.gain(stock, 20, 40)
	})
	f.options = evaluate.Options{Rebalance: evaluate.Monthly, MinStocks: 10, Raw: true}
	assert.Equal(t, []float64{1}, f.test(t).RankICs.Values)
}

func TestASlowFactorIsHeldBetweenItsDatesWhateverItDoesLater(t *testing.T) {
	f, _ := randomMarket(1, 10, 120)
	slow := f.panel(func(t, stock int) float64 {
		if t%20 != 4 {
			return math.NaN()
		}
		return f.values.Get(t, stock)
	})
	quickened := clone(slow)
	copy(quickened.Values[70*10:], f.values.Values[70*10:])
	for _, rebalance := range []string{evaluate.Daily, evaluate.Weekly} {
		early := func(values market.Panel) []float64 {
			o := evaluate.Options{Rebalance: rebalance, Trading: backtest.Options{Strategy: backtest.StrategyLongShort, K: 2}}
			desk, err := evaluate.Prepare(evaluate.Candidate{Values: values, Trade: market.NextClose}, f.data(), o)
			require.NoError(t, err)
			_, curve, err := backtest.Headline(desk.Exchange, desk.Signal, desk.Options.Trading)
			require.NoError(t, err)
			return curve.Value[:60]
		}
		assert.Equal(t, early(slow), early(quickened), rebalance)
		assert.Len(t, slices.Compact(early(slow)), 60, "it is never all in cash")
	}
}

func TestNeutralisingAFactorThatIsMostlyTiesIsWarnedOf(t *testing.T) {
	f, random := randomMarket(1, 10, 30)
	f.prices.Fields[market.TotalCap] = f.panel(func(_, stock int) float64 { return float64(1 + stock) })
	assert.Empty(t, f.test(t).Warnings)
	f.values = f.panel(func(int, int) float64 { return float64(random.IntN(5) / 4) })
	assert.Contains(t, f.test(t).Warnings[0], "the same value on most dates")
}

func TestMonthlyRebalancingTakesTheLatestValuesAndHoldsUntilTheNext(t *testing.T) {
	f, _ := randomMarket(1, 10, 45) // January ends on row 19 and February on row 39
	f.values = f.panel(func(t, stock int) float64 {
		return map[int]float64{3: -1, 12: 1}[t] * f.gain(stock, 20, 40)
	}).Align([]market.Date{f.prices.Dates[3], f.prices.Dates[12]}, f.prices.Tickers)
	f.options = evaluate.Options{Rebalance: evaluate.Monthly, MinStocks: 5, Raw: true}
	r := f.test(t)
	assert.Equal(t, market.Series{Dates: f.prices.Dates[19:20], Values: []float64{1}}, r.RankICs)
	assert.Equal(t, 10, r.LeftOut.Of("values between rebalancing dates"))
}

func TestATradeAtTheCloseIsNotOrthogonalisedAgainstWhatThatCloseReveals(t *testing.T) {
	f, _ := randomMarket(1, 10, 12)
	other := f.panel(func(t, stock int) float64 { return f.gain(stock, t-1, t) })
	treated := func(trade market.Trade) []float64 {
		f.against = []evaluate.Candidate{{Name: "other", Values: other, Trade: market.NextClose}}
		desk, err := evaluate.Prepare(evaluate.Candidate{Name: "f", Values: f.values, Trade: trade}, f.data(), f.options)
		require.NoError(t, err)
		return desk.Signal.Row(8)
	}
	same, next := treated(market.SameClose), treated(market.NextClose)
	other.Row(8)[0] += 0.01
	assert.Equal(t, same, treated(market.SameClose))
	assert.NotEqual(t, next, treated(market.NextClose))
}

// ragged has suspensions, gaps, ties, ST stocks and a few infinite values.
func ragged(t *rapid.T) *fixture {
	f, random := randomMarket(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(1, 25).Draw(t, "stocks"), rapid.IntRange(2, 40).Draw(t, "days"))
	levels := rapid.SampledFrom([]int{1, 3, 1000}).Draw(t, "levels")
	f.values = f.panel(func(int, int) float64 { return float64(random.IntN(levels)) })
	f.prices.Fields[market.IsST] = f.panel(func(int, int) float64 { return float64(random.IntN(20) / 19) })
	for cell := 1; cell < len(f.values.Values); cell++ {
		switch random.IntN(30) {
		case 0, 1, 2:
			f.values.Values[cell] = math.NaN()
		case 3, 4:
			f.prices.Fields[market.Close].Values[cell] = math.NaN()
		case 5:
			f.values.Values[cell] = math.Inf(1)
		}
	}
	f.options.Horizon, f.options.Full = rapid.IntRange(1, 6).Draw(t, "horizon"), true
	return f
}

func TestEveryValueIsTestedOrCountedOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := ragged(t)
		r, accounted := f.test(t), 0
		for _, count := range r.LeftOut {
			if strings.Contains(count.Reason, "values") {
				accounted += count.Count
			}
		}
		for i, date := range r.RankICs.Dates {
			day := market.Find(f.prices.Dates, date)
			for stock, v := range f.values.Row(day) {
				if !math.IsNaN(r.RankICs.Values[i]) && v < math.Inf(1) && f.prices.Fields[market.IsST].Get(day, stock) == 0 && f.prices.Traded(day+1, stock) {
					accounted++
				}
			}
		}
		require.Equal(t, f.values.Count(), accounted, r.LeftOut)
	})
}

func TestNeitherARisingTransformNorTheOrderOfStocksChangesARankStatistic(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := ragged(t)
		f.options.Raw = true
		ranks := func() []float64 {
			r := f.test(t)
			figures := []*float64{r.RankIC.Mean, r.RankIC.T, r.Autocorrelation, r.Spread.Mean, r.ByHorizon[0].Mean}
			for k, layer := range r.Layers {
				figures = append(figures, layer.MeanReturn, layer.Turnover, &r.Traded.Layers[k].Performance.TotalReturn)
			}
			values := make([]float64, len(figures))
			for i, figure := range figures {
				if values[i] = math.NaN(); figure != nil {
					values[i] = *figure
				}
			}
			return values
		}
		before := ranks()
		for cell, v := range f.values.Values {
			f.values.Values[cell] = math.Exp(v/100) - 7
		}
		for _, panel := range []market.Panel{f.values, f.prices.Fields[market.Close], f.prices.Fields[market.IsST]} {
			for day := range panel.Dates {
				slices.Reverse(panel.Row(day))
			}
		}
		require.InDeltaSlice(t, before, ranks(), 1e-9)
	})
}

func TestDegenerateFactorsGiveNoFigureAndSayWhy(t *testing.T) {
	for why, value := range map[string]func(t, stock int) float64{
		"the same for all":           func(int, int) float64 { return 0.1 },
		"the same for all of them":   func(t, _ int) float64 { return float64(t) / 7 },
		"a typical day has 1 stocks": func(_, stock int) float64 { return math.Sqrt(-float64(stock)) },
		"it has no value":            func(_, stock int) float64 { return math.Inf(stock%2 - 1) },
	} {
		for _, raw := range []bool{true, false} {
			f, _ := randomMarket(1, 10, 30)
			f.values, f.options.Raw, f.options.Full = f.panel(value), raw, true
			r := f.test(t)
			assert.Equal(t, evaluate.Summary{}, r.RankIC, why)
			assert.Equal(t, evaluate.Regression{}, r.Regression, why)
			assert.Empty(t, r.Layers, why)
			assert.Empty(t, r.Traded.Layers, why)
			assert.Contains(t, r.Warnings[0], why)
		}
	}
}

func TestOneDateHasAMeanButNoT(t *testing.T) {
	r := oneDate([]float64{1, 2, 3, 5, 4}, []float64{0, 0.01, 0.02, 0.03, 0.04}).test(t)
	assert.Equal(t, evaluate.Summary{Days: 1, Mean: new(0.9), PositiveShare: new(1.0)}, r.RankIC)
	assert.Contains(t, r.Warnings[0], "very uncertain")
}
