package store_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/market"
	"tidings/core/store"
)

// weekday counts from Monday 2021-01-04.
func weekday(t int) market.Date { return market.NewDate(2021, 1, 4) + market.Date(t/5*7+t%5) }

func cents(price float64) float64 { return math.Round(100*price) / 100 }

// plantedStock has the exchange's closes, and what a holder earned.
type plantedStock struct {
	ticker                 string
	close, preclose        []float64
	factor, splits, growth []float64 // the first two are cumulative
}

func plantStock(random *rand.Rand, ticker string, days int) plantedStock {
	s, last, factor, splits := plantedStock{ticker: ticker}, cents(400+400*random.Float64()), 1.0, 1.0
	for range days {
		shares, cash := 1.0, 0.0
		if event := random.IntN(30); event == 0 && splits < 3 {
			shares = []float64{1.05, 1.3, 2}[random.IntN(3)]
		} else if event < 3 {
			cash = cents(last * (0.01 + 0.03*random.Float64()))
		}
		preclose := cents((last - cash) / shares)
		price := cents(preclose * (1 + 0.06*(random.Float64()-0.5)))
		factor, splits = factor*last/preclose, splits*shares
		s.close, s.preclose, s.factor, s.splits = append(s.close, price), append(s.preclose, preclose), append(s.factor, factor), append(s.splits, splits)
		s.growth, last = append(s.growth, price/preclose), price
	}
	return s
}

// The ways in which vendors export a history.
const (
	rawWithPreclose = iota
	forwardWithPreclose
	factorWithPreclose
	forwardAdjusted
	backwardAdjusted
	rebasedFactor
	yahoo
	exportStyles
)

// export writes the days from <= t < to, adjusted to the base of a day.
func (s plantedStock) export(style, from, to, base int) (bars []market.Bar) {
	for t := from; t < to; t++ {
		b, scale := bar(weekday(t), s.ticker, s.close[t]), s.factor[t]/s.factor[base]
		switch style {
		case rawWithPreclose:
			b.Values[market.PreClose] = s.preclose[t]
		case forwardWithPreclose:
			b.Values[market.Close], b.Values[market.PreClose] = cents(s.close[t]*scale), cents(s.preclose[t]*scale)
		case factorWithPreclose:
			b.Values[market.PreClose], b.Values[market.AdjFactor] = s.preclose[t], math.Round(1e6*scale)/1e6
		case forwardAdjusted:
			b.Values[market.Close] = cents(s.close[t] * scale)
		case backwardAdjusted:
			b.Values[market.Close] = cents(s.close[t] * s.factor[t] / s.factor[from])
		case rebasedFactor:
			b.Values[market.AdjFactor] = math.Round(1e6*scale) / 1e6
		case yahoo:
			b.Values[market.Close], b.Values[market.AdjClose] = s.close[t]*s.splits[t]/s.splits[base], float64(float32(s.close[t]*scale))
		}
		bars = append(bars, b)
	}
	return bars
}

// putFiles imports several files at once.
func putFiles(t *testing.T, w *store.Workspace, options store.ImportOptions, files ...[]market.Bar) (store.ImportReport, error) {
	t.Helper()
	options.Kind = "prices"
	return w.Import(t.Context(), options, func(im *store.Import) error {
		writer, err := im.Prices()
		require.NoError(t, err)
		for f, bars := range files {
			for i, b := range bars {
				require.NoError(t, writer.Add(store.Origin{File: fmt.Sprint(f, ".csv"), Line: i + 2}, b))
			}
		}
		return writer.Finish()
	})
}

func mustPut(t *testing.T, w *store.Workspace, files ...[]market.Bar) store.ImportReport {
	t.Helper()
	report, err := putFiles(t, w, store.ImportOptions{}, files...)
	require.NoError(t, err)
	return report
}

// returns gives a stock's return into each day after the first.
func returns(t *testing.T, w *store.Workspace, ticker string) (daily []float64) {
	t.Helper()
	prices, err := w.Prices(t.Context(), market.ExecutionFields()...)
	require.NoError(t, err)
	execution, err := prices.Execute(market.SameClose)
	require.NoError(t, err)
	stock := market.Find(prices.Tickers, ticker)
	for day := range len(prices.Dates) - 1 {
		daily = append(daily, execution.Price.Get(day+1, stock)/execution.Price.Get(day, stock)-1)
	}
	return daily
}

func TestHoweverAHistoryIsCutIntoExportsItsReturnsAreTheHolders(t *testing.T) {
	const days, inOrder, shuffled, atOnce = 70, 0, 1, 2
	for seed := range uint64(24) {
		random := rand.New(rand.NewPCG(seed, 1))
		var stocks []plantedStock
		for i := range 8 {
			stocks = append(stocks, plantStock(random, fmt.Sprintf("60000%d.SH", i), days))
		}
		var files [][]market.Bar
		style, mixed := random.IntN(exportStyles), seed%2 == 0
		for start, end := 0, 0; start < days; start = end {
			if mixed {
				style = random.IntN(exportStyles)
			}
			overlap := 2 + random.IntN(3)
			if style <= factorWithPreclose && random.IntN(2) == 0 {
				overlap = 0
			}
			end = min(start+6+random.IntN(15), days)
			base, file := end-1+random.IntN(days-end+1), []market.Bar{}
			for _, s := range stocks {
				file = append(file, s.export(style, max(start-overlap, 0), end, base)...)
			}
			files = append(files, file)
		}
		w, order := open(t), seed%3
		if order != inOrder {
			random.Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
		}
		if order == atOnce {
			assert.Zero(t, mustPut(t, w, files...).Rejected, "seed %d", seed)
			files = nil
		}
		var earlier []float64
		for _, file := range files {
			_, err := putFiles(t, w, store.ImportOptions{}, file)
			require.NoError(t, err, "seed %d", seed)
			if now := returns(t, w, stocks[0].ticker); order == inOrder && !mixed { // another vendor may add a column to stored days
				require.InDeltaSlice(t, append([]float64{}, earlier...), now[:len(earlier)], 1e-12, "seed %d: an earlier return changed", seed)
				earlier = now
			}
		}
		for _, s := range stocks {
			for day, r := range returns(t, w, s.ticker) {
				// No price is below 40, where four roundings to a cent make 0.0005. The smallest dividend is 0.01.
				require.InDelta(t, s.growth[day+1]-1, r, 0.0005, "seed %d, %s, day %d", seed, s.ticker, day+1)
			}
		}
	}
}

// days makes bars from a weekday on, of a close and any other field.
func days(ticker string, first int, closes []float64, others map[market.Field][]float64) (bars []market.Bar) {
	for i, price := range closes {
		bars = append(bars, bar(weekday(first+i), ticker, price))
		for f, values := range others {
			bars[i].Values[f] = values[i]
		}
	}
	return bars
}

type columns = map[market.Field][]float64

func TestSeamsGiveTheReturnsWorkedOutByHand(t *testing.T) {
	const cn, us = "600000.SH", "AAPL"
	for name, c := range map[string]struct {
		first, second []market.Bar
		want          []float64
		note          string
	}{
		"an overlap bridges a split of 2 for 1": {
			days(cn, 0, []float64{20, 22}, nil), days(cn, 0, []float64{10, 11, 11.55}, nil), []float64{0.1, 0.05}, "base of 1 stocks has moved",
		},
		"one shared day does if its open agrees": {
			days(cn, 0, []float64{20, 22}, columns{market.Open: {20, 21}}), days(cn, 1, []float64{11, 11.55}, columns{market.Open: {10.5, 11}}), []float64{0.1, 0.05}, "has moved",
		},
		"a preclose outranks factors that both end at 1": {
			days(cn, 0, []float64{20, 22}, columns{market.AdjFactor: {1, 1}}), days(cn, 2, []float64{21}, columns{market.AdjFactor: {1}, market.PreClose: {20}}), []float64{0.1, 0.05}, "",
		},
		"but not across a missing day": {
			days(cn, 0, []float64{20, 22}, columns{market.AdjFactor: {3, 3}}), days(cn, 3, []float64{23.1}, columns{market.AdjFactor: {3}, market.PreClose: {21}}), []float64{0.1, 0.05}, "",
		},
		"a lasting factor carries a split": {
			days(cn, 0, []float64{20, 22}, columns{market.AdjFactor: {3, 3}}), days(cn, 2, []float64{11.55}, columns{market.AdjFactor: {6}}), []float64{0.1, 0.05}, "without an overlap",
		},
		"a factor that falls was rebased": {
			days(cn, 0, []float64{20, 22}, columns{market.AdjFactor: {1.04, 1.04}}), days(cn, 2, []float64{23.1}, columns{market.AdjFactor: {1}}), []float64{0.1, 0.05}, "without an overlap",
		},
		"so was one that triples under a steady close": {
			days(cn, 0, []float64{20, 22}, columns{market.AdjFactor: {1, 1}}), days(cn, 2, []float64{23.1}, columns{market.AdjFactor: {3}}), []float64{0.1, 0.05}, "without an overlap",
		},
		"a later dividend lowers Yahoo's adjusted close": {
			days(us, 0, []float64{20, 22}, columns{market.AdjClose: {20, 22}}), days(us, 2, []float64{23.1}, columns{market.AdjClose: {22.638}}), []float64{0.1, 0.05}, "without an overlap",
		},
		"an ordinary move between bare closes stands": {
			days(cn, 0, []float64{20, 22}, nil), days(cn, 2, []float64{23.1}, nil), []float64{0.1, 0.05}, "without an overlap",
		},
		"one far beyond the limit does not": {
			days(cn, 0, []float64{20, 22}, nil), days(cn, 2, []float64{17, 17.85}, nil), []float64{0.1, 0, 0.05}, "600000.SH 2021-01-06",
		},
		"and the market value stands in for it": {
			days(cn, 0, []float64{20, 22}, columns{market.TotalCap: {200, 220}}), days(cn, 2, []float64{11.55}, columns{market.TotalCap: {231}}), []float64{0.1, 0.05}, "taken for splits",
		},
		"nor does a quartering without a limit": {
			days(us, 0, []float64{20, 22}, nil), days(us, 2, []float64{5.6}, nil), []float64{0.1, 0}, "taken for splits",
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := open(t)
			mustPut(t, w, c.first)
			notes := fmt.Sprint(mustPut(t, w, c.second).Notes)
			assert.InDeltaSlice(t, c.want, returns(t, w, c.first[0].Ticker), 1e-9)
			assert.Contains(t, notes, c.note)
			assert.Equal(t, c.note == "", notes == "[]")
			assert.Zero(t, mustPut(t, w, c.second).Rows, "importing it again adds nothing")
		})
	}
}

func TestAnOverlapWithOtherReturnsIsRefusedUnlessItReplaces(t *testing.T) {
	w, stock := open(t), "600000.SH"
	mustPut(t, w, days(stock, 0, []float64{20, 22, 22, 22, 23.1}, nil))
	for _, closes := range [][]float64{{22, 22.03, 23.1}, {11, 11, 11.22}} {
		_, err := putFiles(t, w, store.ImportOptions{}, days(stock, 2, closes, nil))
		assert.ErrorContains(t, err, "Pass --replace")
	}
	_, err := putFiles(t, w, store.ImportOptions{Replace: true}, days(stock, 2, []float64{11, 11, 11.22}, nil))
	require.NoError(t, err)
	assert.InDeltaSlice(t, []float64{0.1, 0, 0, 0.02}, returns(t, w, stock), 1e-12)
}

func TestReplacingOneDayCorrectsItsReturn(t *testing.T) {
	const stock = "600000.SH"
	for name, c := range map[string]struct{ stored, final []market.Bar }{
		"a provisional close, by a cent":   {days(stock, 0, []float64{20, 20.99}, columns{market.Open: {20, 20}}), days(stock, 1, []float64{21}, columns{market.Open: {20}})},
		"a factor that lacked a dividend":  {days(stock, 0, []float64{20, 20}, columns{market.AdjFactor: {2, 2}}), days(stock, 1, []float64{20}, columns{market.AdjFactor: {2.1}})},
		"but not a factor on another base": {days(stock, 0, []float64{20, 21}, columns{market.AdjFactor: {2, 2}}), days(stock, 1, []float64{21}, columns{market.AdjFactor: {1}})},
	} {
		w := open(t)
		mustPut(t, w, c.stored)
		_, err := putFiles(t, w, store.ImportOptions{Replace: true}, c.final)
		require.NoError(t, err)
		assert.InDeltaSlice(t, []float64{0.05}, returns(t, w, stock), 1e-12, name)
	}
}

func TestWithinBareClosesAMoveFarBeyondTheLimitIsNoReturnUntilAColumnSaysSo(t *testing.T) {
	closes := []float64{10, 20, 20, 20, 20, 20, 22, 16.5, 33}
	w, suspended := open(t), columns{market.Volume: {1, 1, 1, 1, 1, 1, 0, 1, 1}}
	mustPut(t, w, slices.Concat(days("600000.SH", 0, closes, nil), days("300001.SZ", 0, closes, nil), days("600001.SH", 0, closes, suspended)))
	assert.InDeltaSlice(t, []float64{1, 0, 0, 0, 0, 0.1, 0, 0}, returns(t, w, "600000.SH"), 1e-12, "a debut has no limit")
	assert.InDeltaSlice(t, []float64{1, 0, 0, 0, 0, 0.1, -0.25, 0}, returns(t, w, "300001.SZ"), 1e-12, "ChiNext's is 20%")
	assert.InDelta(t, -0.25, returns(t, w, "600001.SH")[6], 1e-12, "nor has the day after a suspension")

	mustPut(t, w, days("600000.SH", 6, closes[6:], columns{market.PreClose: {20, 15, 16.5}}))
	assert.InDeltaSlice(t, []float64{1, 0, 0, 0, 0, 0.1, 0.1, 1}, returns(t, w, "600000.SH"), 1e-12)
}

func TestAJoinInsideAFileIsMendedFromMarketValues(t *testing.T) {
	for name, c := range map[string]struct {
		stocks      int
		caps        []float64
		other, want float64 // the close of every second one of those stocks, and the first's return
	}{
		"a fifth of the stocks at once":     {24, []float64{100, 101, 103.02}, 98.98, 0.02},
		"as many, but both ways":            {24, []float64{100, 101, 103.02}, 105, -0.02},
		"a few, as by new shares":           {4, []float64{100, 101, 103.02}, 98.98, -0.02},
		"market values that were not fresh": {24, []float64{100, 101, 101}, 98.98, -0.02},
	} {
		var bars []market.Bar
		for i := range 120 {
			closes, caps := []float64{100, 101, 103.02}, []float64{100, 101, 103.02}
			if i < c.stocks {
				closes[2], caps = []float64{98.98, c.other}[i%2], c.caps
			}
			bars = append(bars, days(fmt.Sprintf("600%03d.SH", i), 0, closes, columns{market.TotalCap: caps})...)
		}
		w := open(t)
		mustPut(t, w, bars)
		assert.InDeltaSlice(t, []float64{0.01, c.want}, returns(t, w, "600000.SH"), 1e-12, name)
	}
}
