package store_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/market"
	"tidings/core/store"
)

func bar(date market.Date, ticker string, price float64) market.Bar {
	b := market.NewBar(date, ticker)
	b.Values[market.Close] = price
	return b
}

func putPrices(t *testing.T, w *store.Workspace, bars ...market.Bar) (store.ImportReport, error) {
	t.Helper()
	return put(t, w, store.ImportOptions{Kind: "prices"}, (*store.Import).Prices, bars...)
}

func field(t *testing.T, w *store.Workspace, f market.Field) market.Panel {
	t.Helper()
	prices, err := w.Prices(t.Context(), f)
	require.NoError(t, err)
	return prices.Fields[f]
}

func TestPricesComeBackWholeWhateverTheOrderAndOverlapOfImports(t *testing.T) {
	for seed := range uint64(5) {
		random := rand.New(rand.NewPCG(seed, 0))
		tickers := []string{"D", "B", "A", "C"}
		var bars []market.Bar
		for day := range market.Date(90) {
			for _, ticker := range tickers[:1+random.IntN(4)] {
				bars = append(bars, bar(day, ticker, 1+random.Float64()))
			}
		}
		random.Shuffle(len(bars), func(i, j int) { bars[i], bars[j] = bars[j], bars[i] })
		w := open(t)
		assert.Equal(t, [3]int{60, 0, 0}, counts(putPrices(t, w, bars[:60]...)))
		assert.Equal(t, [3]int{len(bars) - 60, 20, 0}, counts(putPrices(t, w, bars[40:]...)))

		closes := field(t, w, market.Close)
		assert.Equal(t, slices.Sorted(slices.Values(tickers)), closes.Tickers)
		assert.Equal(t, len(bars), closes.Count())
		for _, b := range bars {
			require.Equal(t, b.Values[market.Close], closes.Get(int(b.Date), market.Find(closes.Tickers, b.Ticker)))
		}
	}
}

func TestImportingTwiceAddsNothing(t *testing.T) {
	w := open(t)
	assert.Equal(t, [3]int{2, 1, 0}, counts(putPrices(t, w, bar(1, "A", 10), bar(2, "A", 11), bar(1, "A", 10))))
	assert.Equal(t, [3]int{0, 2, 0}, counts(putPrices(t, w, bar(1, "A", 10), bar(2, "A", 11))))
	imports, err := w.Imports(t.Context())
	require.NoError(t, err)
	assert.Len(t, imports, 1)
}

func TestALaterImportMayAddAField(t *testing.T) {
	w := open(t)
	withCap := bar(2, "A", 11)
	withCap.Values[market.FloatCap] = 5e9
	assert.Equal(t, [3]int{2, 0, 0}, counts(putPrices(t, w, bar(1, "A", 10), bar(2, "A", 11))))
	assert.Equal(t, [3]int{1, 1, 0}, counts(putPrices(t, w, bar(1, "A", 10), withCap)))
	assert.InDeltaSlice(t, []float64{math.NaN(), 5e9}, field(t, w, market.FloatCap).Values, 0)
}

func TestRowsThatContradictEachOtherAreAllRejected(t *testing.T) {
	w := open(t)
	report, err := putPrices(t, w, bar(1, "A", 10), bar(2, "A", 11), bar(1, "A", 12))
	require.Equal(t, [3]int{1, 0, 2}, counts(report, err))
	assert.Equal(t, []int{2, 4}, []int{report.Rejections[0].Line, report.Rejections[1].Line})
	assert.Contains(t, report.Rejections[0].Cause, "disagree (10 and 12)")
	assert.Equal(t, market.Panel{Dates: []market.Date{2}, Tickers: []string{"A"}, Values: []float64{11}}, field(t, w, market.Close))
}

func TestAPriceThatDiffersFromTheStoredOneRefusesTheWholeImport(t *testing.T) {
	w := open(t)
	_, err := putPrices(t, w, bar(40, "A", 10))
	require.NoError(t, err)
	moved := []market.Bar{bar(1, "A", 4), bar(40, "A", 5)}
	_, err = putPrices(t, w, moved...)
	assert.ErrorContains(t, err, "file.csv, line 3: close of A on 1970-02-10 is 5, but the workspace has 10")
	assert.Equal(t, []float64{10}, field(t, w, market.Close).Values)

	_, err = put(t, w, store.ImportOptions{Replace: true}, (*store.Import).Prices, moved...)
	require.NoError(t, err)
	assert.Equal(t, []float64{4, 5}, field(t, w, market.Close).Values)
}

func TestAnImportThatFailsLateLeavesNothing(t *testing.T) {
	w := open(t)
	_, err := w.Import(t.Context(), store.ImportOptions{Market: market.US}, func(im *store.Import) error {
		writer, err := im.Prices()
		require.NoError(t, errors.Join(err, writer.Add(store.Origin{}, bar(1, "A", 10)), writer.Finish()))
		return errors.New("the second file is cut short")
	})
	require.Error(t, err)
	_, err = w.Prices(t.Context())
	assert.ErrorIs(t, err, store.ErrNoPrices)
	settings, err := w.Settings(t.Context())
	require.NoError(t, err)
	assert.Empty(t, settings.Market)
}

func TestAnIndexIsNotAStock(t *testing.T) {
	w := open(t)
	_, err := putPrices(t, w, bar(1, "000001.SH", 10))
	require.NoError(t, err)
	_, err = put(t, w, store.ImportOptions{}, (*store.Import).Index, bar(1, "000001.SH", 3000))
	require.NoError(t, err)
	levels, err := w.IndexLevels(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []float64{3000}, levels.Fields[market.Close].Values)
	assert.Equal(t, []float64{10}, field(t, w, market.Close).Values)
}

func TestACloseIsNotReplacedWithoutTheAdjustedCloseBesideIt(t *testing.T) {
	w := open(t)
	wrong, right := bar(1, "A", 100), bar(1, "A", 10)
	wrong.Values[market.AdjClose] = 100
	assert.Equal(t, [3]int{1, 0, 0}, counts(putPrices(t, w, wrong)))
	_, err := put(t, w, store.ImportOptions{Replace: true}, (*store.Import).Prices, right)
	assert.ErrorContains(t, err, "Give adj_close too")
	right.Values[market.AdjClose] = 10
	assert.Equal(t, [3]int{1, 0, 0}, counts(put(t, w, store.ImportOptions{Replace: true}, (*store.Import).Prices, right)))
}
