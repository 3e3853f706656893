package market

import (
	"fmt"
	"sync"
	"time"
	_ "time/tzdata" // the closes must not depend on the machine's zone files
)

// Market names the exchange clock and ticker conventions of a workspace.
type Market string

// The supported markets.
const (
	China Market = "cn"
	US    Market = "us"
)

// Parse reads a market's name.
func Parse(name string) (Market, error) {
	if m := Market(name); m == China || m == US {
		return m, nil
	}
	return "", fmt.Errorf("unknown market %q; use cn or us", name)
}

var shanghai, newYork = embeddedZone("Asia/Shanghai"), embeddedZone("America/New_York")

func embeddedZone(name string) func() *time.Location {
	return sync.OnceValue(func() *time.Location {
		zone, err := time.LoadLocation(name)
		if err != nil {
			panic(err) // time/tzdata is linked in
		}
		return zone
	})
}

// Zone returns the market's local time zone.
func (m Market) Zone() *time.Location {
	if m == US {
		return newYork()
	}
	return shanghai()
}

// At returns the instant at which the local clock shows hour:00 on d.
func (m Market) At(d Date, hour int) time.Time {
	year, month, day := d.Time().Date()
	return time.Date(year, month, day, hour, 0, 0, 0, m.Zone())
}

// EndOf returns the last second of d, which is what a bare date stands for:
// such a text may have appeared after that day's close.
func (m Market) EndOf(d Date) time.Time { return m.At(d+1, 0).Add(-time.Second) }

// Close returns the instant at which trading ends on d.
func (m Market) Close(d Date) time.Time {
	switch {
	case m != US:
		return m.At(d, 15)
	case isUSHalfDay(d):
		return m.At(d, 13)
	default:
		return m.At(d, 16)
	}
}

// isUSHalfDay reports 3 July, the Friday after Thanksgiving and 24 December.
func isUSHalfDay(d Date) bool {
	t := d.Time()
	_, month, day := t.Date()
	return month == time.July && day == 3 ||
		month == time.November && t.Weekday() == time.Friday && day >= 23 && day <= 29 ||
		month == time.December && day == 24
}
