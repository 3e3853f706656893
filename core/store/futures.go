package store

import (
	"fmt"

	"tidings/core/market"
)

// unmixedWriter keeps the prices of futures and of stocks in separate workspaces. Together,
// a commodity would join every cross-section of stocks, and the equal-weight market.
type unmixedWriter struct {
	Writer[market.Bar]
	first string // a ticker with prices
}

// Prices returns the writer of the prices of stocks, or of futures.
func (im *Import) Prices() (Writer[market.Bar], error) {
	stored, err := openDataset(im.ctx, im.tx, im.securities, pricesDataset, market.Always, market.Never)
	w := &unmixedWriter{Writer: &priceWriter{im.newBarWriter(pricesDataset)}}
	if len(stored.tickers) > 0 {
		w.first = stored.tickers[0]
	}
	return w, err
}

func (w *unmixedWriter) Add(at Origin, bar market.Bar) error {
	if w.first == "" {
		w.first = bar.Ticker
	}
	if market.IsFutures(bar.Ticker) != market.IsFutures(w.first) {
		return fmt.Errorf("%s, line %d: the prices of %s cannot join those of %s, since futures would count as stocks in every test; "+
			"give futures their own workspace with -w, or import the file as series", at.File, at.Line, bar.Ticker, w.first)
	}
	return w.Writer.Add(at, bar)
}
