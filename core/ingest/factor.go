package ingest

import (
	"context"
	"fmt"
	"math"
	"time"

	"tidings/core/market"
)

// Factor reads a factor's values by date and ticker. If the file has just one
// other column, that is the value, whatever its header.
func Factor(ctx context.Context, path string, o Options, s Sink[market.FactorValue]) (Summary, error) {
	return read(ctx, "factor", path, o, s, func(f *file) (func() market.FactorValue, error) {
		if err := f.requireDate(); err != nil {
			return nil, err
		}
		ticker, err := f.tickersOrOne(o.Market.Ticker)
		if err != nil {
			return nil, err
		}
		if rest := f.unused(); f.columns["value"] == nil && len(rest) == 1 {
			f.columns["value"] = rest[0]
			f.note("values were read from %s, the only other column", rest[0].header)
		}
		if err := f.require("value"); err != nil {
			return nil, err
		}
		date := f.days(f.requireByClose)
		value, valueColumn := f.numbers("value", f.notationOf("value")), f.columns["value"]
		return func() market.FactorValue {
			cell := market.FactorValue{Date: date(), Ticker: ticker(), Value: value()}
			if math.IsNaN(cell.Value) {
				f.reject(valueColumn, errBlank)
			}
			return cell
		}, nil
	})
}

func (f *file) requireByClose(at time.Time) error {
	if at.After(f.options.Market.Close(market.DateOf(at))) {
		return fmt.Errorf("%s is after the close; date a value by the first close at which it was known", at.Format(time.DateTime))
	}
	return nil
}
