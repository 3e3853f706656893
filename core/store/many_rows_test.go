package store_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/store"
)

func TestAFieldThatStartsLateAndAContradictionShiftNoOtherRow(t *testing.T) {
	const stocks, days = 100, 20
	w, rows := open(t), []market.Bar{bar(3, "S007", 1)}
	for cell := range stocks * days {
		b := bar(market.Date(cell/stocks), fmt.Sprintf("S%03d", cell%stocks), float64(cell+1))
		if cell >= 1300 {
			b.Values[market.Volume] = float64(cell)
		}
		rows = append(rows, b)
	}
	require.Equal(t, [3]int{stocks*days - 1, 0, 2}, counts(put(t, w, store.ImportOptions{Kind: "prices"}, (*store.Import).SettledPrices, rows...)))
	closes, volumes := field(t, w, market.Close), field(t, w, market.Volume)
	for cell := range stocks * days {
		require.Equal(t, cell == 307, math.IsNaN(closes.Values[cell]))
		require.Equal(t, cell != 307, closes.Values[cell] == float64(cell+1))
		require.Equal(t, cell >= 1300, volumes.Values[cell] == float64(cell))
	}
}

func TestManyStocksAreJoinedAsEachWouldBeAlone(t *testing.T) {
	const stocks, days = 35, 70
	random, together := rand.New(rand.NewPCG(7, 7)), open(t)
	exports := make([][3][]market.Bar, stocks)
	var all [3][]market.Bar
	for i := range exports {
		s, style := plantStock(random, fmt.Sprintf("6000%02d.SH", i), days), random.IntN(exportStyles)
		exports[i] = [3][]market.Bar{s.export(style, 0, 30, 29), s.export(style, 45, days, days-1), s.export(style, 25, 50, 49)}
		for f := range all {
			all[f] = append(all[f], exports[i][f]...)
		}
	}
	mustPut(t, together, all[0])
	mustPut(t, together, all[1:]...)
	for i := 0; i < stocks; i += 3 {
		alone, ticker := open(t), exports[i][0][0].Ticker
		mustPut(t, alone, exports[i][0])
		mustPut(t, alone, exports[i][1:]...)
		assert.Equal(t, returns(t, alone, ticker), returns(t, together, ticker), ticker)
	}
}

func TestTextsComeBackWhicheverColumnsTheirNeighboursShare(t *testing.T) {
	w, random := open(t), rand.New(rand.NewPCG(8, 8))
	texts := make([]corpus.Text, 5000)
	for i := range texts {
		text := corpus.Text{Published: time.Unix(int64(i), 0).UTC(), Title: "title", Source: "wire"}
		switch random.IntN(1500) { // so that about every other statement has an odd row
		case 0:
			text.Title, text.DateOnly = "other", true
		case 1:
			text.Body, text.Received = "body", text.Published
		case 2:
			text.Source, text.Report.Broker = "", "broker"
		case 3:
			text.Report = corpus.Report{FiscalYear: 2021, Forecast: new(1.5)}
		case 4:
			text.Report.Revision = new(0.0)
		}
		texts[i] = text
	}
	require.Equal(t, [3]int{len(texts), 0, 0}, counts(putTexts(t, w, store.LabelOptions{}, texts...)))
	got := mentions(t, w)
	require.Len(t, got, len(texts))
	for i, m := range got {
		require.Equal(t, texts[i], m.Text)
	}
}
