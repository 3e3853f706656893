package market

import "math"

// Field is one daily quantity of a security.
type Field int

// The fields of a Bar. IsST is 1 or 0.
const (
	Open Field = iota
	High
	Low
	Close
	PreClose
	AdjClose
	AdjFactor
	Volume
	Amount
	FloatCap
	TotalCap
	IsST
	LimitUp
	LimitDown
	// Link is the stock's last close in the terms of this day's, where an import had to work that out. 0 withdraws one.
	Link
	FieldCount
)

// String returns the field's column name in imports and exports.
func (f Field) String() string {
	return [FieldCount]string{
		"open", "high", "low", "close", "preclose", "adj_close", "adj_factor",
		"volume", "amount", "float_cap", "total_cap", "is_st", "limit_up", "limit_down", "linked_preclose",
	}[f]
}

// Bar is one day of a stock or an index. A field that was not supplied is NaN.
type Bar struct {
	Date   Date
	Ticker string
	Values [FieldCount]float64
}

// NewBar returns a bar with every field missing.
func NewBar(date Date, ticker string) Bar {
	bar := Bar{Date: date, Ticker: ticker}
	for f := range bar.Values {
		bar.Values[f] = math.NaN()
	}
	return bar
}

// The open ends of a period.
const (
	Always Date = math.MinInt32 // an unknown start
	Never  Date = math.MaxInt32 // an end that has not come
)

// Security describes a stock from AsOf onwards. A snapshot has AsOf == Always.
// Listed is Always and Delisted is Never where they are not known.
type Security struct {
	Ticker, Name, Industry string
	AsOf, Listed, Delisted Date
}

// Membership places a stock in a universe on the days From <= day < Until.
type Membership struct {
	Ticker      string
	From, Until Date
}

// CalendarDay says whether the market trades on a date.
type CalendarDay struct {
	Date Date
	Open bool
}

// FactorValue is one cell of a factor: what was known of Ticker at Date's close.
type FactorValue struct {
	Date   Date
	Ticker string
	Value  float64
}
