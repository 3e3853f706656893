package ingest

import (
	"context"
	"errors"
	"fmt"
	"math"

	"tidings/core/market"
)

// Prices reads daily bars of stocks. Amounts and caps come out in the base
// currency unit, and a day flagged as suspended has volume 0.
func Prices(ctx context.Context, path string, o Options, s Sink[market.Bar]) (Summary, error) {
	return read(ctx, "prices", path, o, s, (*file).bars)
}

// Index reads daily levels of indices.
func Index(ctx context.Context, path string, o Options, s Sink[market.Bar]) (Summary, error) {
	return read(ctx, "index", path, o, s, (*file).bars)
}

func (f *file) bars() (func() market.Bar, error) {
	if err := f.requireDate(); err != nil {
		return nil, err
	}
	if err := f.require("close"); err != nil {
		return nil, err
	}
	if err := f.checkKind(); err != nil {
		return nil, err
	}
	ticker, err := f.tickersOrOne(f.parseTicker())
	if err != nil {
		return nil, err
	}
	if err := f.checkLimitsArePrices(); err != nil {
		return nil, err
	}
	date, fields := f.days(nil), f.barFields()
	trading := f.flags("trading", []string{"交易", "正常", "正常交易", "复牌"}, []string{"停牌", "停牌一天", "连续停牌"})
	suspended := f.flags("suspended", []string{"停牌"}, []string{"交易", "正常"})
	if f.names.Patterns.Subtracted.MatchString(f.table.Titles()) {
		f.note("TongDaXin adjusts by subtracting dividends unless told to use ratios, and that distorts every return; if in doubt, export again with ratios")
	}
	blank, checkTwin, checkSign := market.NewBar(0, ""), f.twinCheck(f.soleWritten()), f.subtractionCheck()
	return func() market.Bar {
		bar := blank
		bar.Date, bar.Ticker = date(), ticker()
		for _, field := range fields {
			value := field.read()
			if !(value > 0) {
				var err error
				value, err = notPositive(field.Field, value)
				f.reject(field.column, err)
			}
			bar.Values[field.Field] = value
		}
		checkTwin(bar.Values[market.Close])
		if adjusted := bar.Values[market.AdjClose]; adjusted < 0 {
			checkSign(bar.Ticker, adjusted)
		} else {
			checkSign(bar.Ticker, bar.Values[market.Close])
		}
		if trading() == 0 || suspended() == 1 {
			bar.Values[market.Volume] = 0
		}
		return bar
	}, nil
}

// subtractionRun is how many negative closes in a row are taken for a method
// of adjustment, which spoils the positive closes too, and not for slips.
const subtractionRun = 5

var errSubtracted = errors.New("a run of negative closes shows that dividends were subtracted, " +
	"which makes every return wrong; export the prices unadjusted or adjusted by ratio")

// subtractionCheck returns a check for a run of negative closes, in the file or in one stock's rows.
func (f *file) subtractionCheck() func(ticker string, closing float64) {
	run, runs := 0, map[string]int{}
	return func(ticker string, closing float64) {
		if !(closing < 0) {
			if run = 0; len(runs) > 0 {
				delete(runs, ticker)
			}
			return
		}
		run++
		if runs[ticker]++; max(run, runs[ticker]) == subtractionRun {
			f.reject(f.columns["close"], ambiguity{errSubtracted})
		}
	}
}

// checkLimitsArePrices refuses limit columns that only say whether the limit was hit.
func (f *file) checkLimitsArePrices() error {
	for _, field := range []market.Field{market.LimitUp, market.LimitDown} {
		c, ones, others := f.columns[field.String()], 0, 0
		for cell := range f.preview(c) {
			if text := wholeNumber(cell); text == "1" {
				ones++
			} else if text != "0" {
				others++
			}
		}
		if ones > 0 && others == 0 {
			return fmt.Errorf("%s holds 0 and 1, but must be the day's limit price; pass --column %s= to leave it unread", c.header, field)
		}
	}
	return nil
}

// barField is a field of a bar that the file supplies.
type barField struct {
	market.Field
	column *column
	read   func() float64
}

// barFields puts the close first, so that it is blamed for a row of bad prices.
func (f *file) barFields() []barField {
	var names []string
	for field := range market.FieldCount {
		names = append(names, field.String())
	}
	written := f.notationOf(names...)
	fields := []barField{{market.Close, f.columns["close"], f.numbers("close", written)}}
	for field := range market.FieldCount {
		switch c := f.columns[field.String()]; {
		case c == nil || field == market.Close:
		case field == market.IsST:
			fields = append(fields, barField{field, c, f.flags(field.String(), []string{"st", "*st"}, nil)})
		default:
			fields = append(fields, barField{field, c, f.numbers(field.String(), written)})
		}
	}
	return fields
}

// notPositive decides what a missing, zero or negative value means in a field.
func notPositive(field market.Field, value float64) (float64, error) {
	makesReturns := field == market.Close || field == market.AdjClose || field == market.AdjFactor
	switch {
	case math.IsNaN(value) && field == market.Close:
		return value, errBlank
	case value < 0, value == 0 && makesReturns:
		return value, fmt.Errorf("%s is %v, and must be positive", field, value)
	case field == market.Volume || field == market.Amount || field == market.IsST:
		return value, nil
	}
	return math.NaN(), nil // vendors write 0 for a price or cap that they lack
}
