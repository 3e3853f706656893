// Package corpus describes dated financial text and its labels.
package corpus

import (
	"strconv"
	"strings"
	"time"
)

// Text is one item of news, research or commentary as its source gives it.
type Text struct {
	// Published is zero for a text that serves only to train a classifier.
	// A bare date is stored as market.EndOf that date, with DateOnly set.
	Published time.Time
	DateOnly  bool
	// Received is when the text reached the user, or zero if unknown.
	Received time.Time
	// Tickers are canonical; there may be none.
	Tickers             []string
	Title, Body, Source string
	// Label is the label as written, or empty.
	Label  string
	Report Report
}

// Report holds the optional columns of an analyst report.
type Report struct {
	Broker     string
	FiscalYear int // 0 if absent
	Forecast   *float64
	Revision   *float64 // in percent
}

// String spells out the report's columns, one way for each set of values.
func (r Report) String() string {
	return strings.Join([]string{r.Broker, strconv.Itoa(r.FiscalYear), Spell(r.Forecast), Spell(r.Revision)}, "\n")
}

// Spell writes an optional number in full, and an absent one as "".
func Spell(v *float64) string {
	if v == nil {
		return ""
	}
	return strconv.FormatFloat(*v, 'g', -1, 64)
}

// AvailableAt returns the later of publication and receipt.
func (t Text) AvailableAt() time.Time {
	if t.Received.After(t.Published) {
		return t.Received
	}
	return t.Published
}
