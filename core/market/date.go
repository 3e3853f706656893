// Package market holds the vocabulary of a stock market: dates, trading days,
// tickers, prices and what could be traded when.
package market

import (
	"fmt"
	"time"
)

// Date is a calendar day, counted from 1970-01-01. Subtracting dates gives days.
type Date int32

const secondsPerDay = 24 * 60 * 60

// NewDate returns the given day. Values out of range carry over, as in time.Date.
func NewDate(year int, month time.Month, day int) Date {
	return Date(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

// DateOf returns the day that t falls on in its own location.
func DateOf(t time.Time) Date { return NewDate(t.Date()) }

// ParseDate reads YYYY-MM-DD.
func ParseDate(text string) (Date, error) {
	t, err := time.Parse(time.DateOnly, text)
	if err != nil {
		return 0, fmt.Errorf("%q is not a date; write it as YYYY-MM-DD", text)
	}
	return DateOf(t), nil
}

// Time returns midnight UTC at the start of d.
func (d Date) Time() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

// String writes YYYY-MM-DD.
func (d Date) String() string { return d.Time().Format(time.DateOnly) }

// MonthStart returns the first day of d's month.
func (d Date) MonthStart() Date { return d - Date(d.Time().Day()-1) }

// AddMonths moves d by whole months, stopping at the end of a shorter month.
func (d Date) AddMonths(months int) Date {
	year, month, day := d.Time().Date()
	month += time.Month(months)
	return min(NewDate(year, month, day), NewDate(year, month+1, 0))
}

// MarshalText writes YYYY-MM-DD.
func (d Date) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads YYYY-MM-DD.
func (d *Date) UnmarshalText(text []byte) (err error) {
	*d, err = ParseDate(string(text))
	return err
}
