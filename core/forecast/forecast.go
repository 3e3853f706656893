// Package forecast reads an analyst report's own profit forecasts, and masks them.
package forecast

import "math"

// Reading is what a report's own words say about its forecasts.
type Reading struct {
	Revision *float64        // percent, 100*(new-old)/|old|, for the nearest fiscal year that has one; nil if none
	Year     int             // the fiscal year of Revision, 0 if the text does not say
	Profits  map[int]float64 // the new forecasts of net profit attributable to the parent, in yuan, by fiscal year; nil if none
}

// Read returns what an abstract says about its forecasts. It finds nothing yet.
func Read(_ string, _ int) Reading { return Reading{} }

// Mask returns the abstract without its forecast sentences.
func Mask(abstract string) string { return abstract }

// MaskTitle returns the title without the clauses that state a revision.
func MaskTitle(title string) string { return title }

// Spans returns the byte ranges that Mask deletes, in order.
func Spans(_ string) [][2]int { return nil }

// TitleSpans returns the byte ranges that MaskTitle deletes, in order.
func TitleSpans(_ string) [][2]int { return nil }

// Percent returns 100*(new-old)/|old|, and false if old is 0 or either is not finite.
func Percent(now, old float64) (float64, bool) {
	p := 100 * (now - old) / math.Abs(old)
	if math.IsNaN(p) || math.IsInf(p, 0) {
		return 0, false
	}
	return p, true
}
