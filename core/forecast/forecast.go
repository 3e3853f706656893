// Package forecast reads an analyst report's own profit forecasts, and masks
// them so that a model trained on the revision cannot read its label.
//
// A text is cut into sentences, a sentence that may matter into tokens, and a
// state machine turns the tokens into facts: a new figure, an old one, a stated
// change. Whatever is ambiguous is masked but not read.
package forecast

import "math"

// Reading is what a report's own words say about its forecasts.
type Reading struct {
	Revision *float64        // percent, 100*(new-old)/|old|, for the nearest fiscal year that has one; nil if none
	Year     int             // the fiscal year of Revision, 0 if the text does not say
	Profits  map[int]float64 // the new forecasts of net profit attributable to the parent, in yuan, by fiscal year; nil if none
}

// Read returns what an abstract says about the analyst's forecasts of profit.
// publishedYear, 0 if unknown, resolves 今明两年 and rules out years long past.
func Read(abstract string, publishedYear int) Reading {
	p := newParser()
	defer p.release()
	p.scan(abstract, func(int, int) {})
	if p.overflowed {
		return Reading{}
	}
	dated := p.facts.dated(publishedYear)
	reading := Reading{Profits: dated.profits()}
	if percent, year, ok := dated.revision(); ok {
		reading.Revision, reading.Year = &percent, year
	}
	return reading
}

// Percent returns 100*(now-old)/|old|. It is false if old is 0, or if either
// number or the result is not finite.
func Percent(now, old float64) (float64, bool) {
	percent := (now - old) / math.Abs(old) * 100
	if math.IsNaN(percent) || math.IsInf(percent, 0) {
		return 0, false
	}
	return percent, true
}
