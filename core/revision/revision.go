// Package revision turns the rows of a corpus into analyst reports, each with the change
// that it makes to its broker's profit forecast.
package revision

import (
	"fmt"
	"math"
	"slices"
	"time"

	"tidings/core/corpus"
	"tidings/core/forecast"
	"tidings/core/market"
	"tidings/core/tally"
)

// Origin says where a report's revision came from.
type Origin string

// The origins, in order of preference.
const (
	Supplied         Origin = "supplied"
	Derived          Origin = "derived from the broker's earlier forecast"
	Read             Origin = "read from the abstract"
	DerivedFromProse Origin = "derived from the broker's earlier abstract"
	None             Origin = "none"
)

// Report is one report about one stock. Its Report has the revision, if any, and that revision's fiscal year.
type Report struct {
	corpus.Mention
	Origin Origin
}

// Resolve takes mentions in their own order, and returns each report once, in that order. A revision depends only
// on its own report and on those available before it. proseOf is ProseOf, or recalls what that said.
func Resolve(mentions []corpus.Mention, proseOf func(*corpus.Document) Prose, leftOut *tally.Counts) ([]Report, error) {
	entries := distinct(mentions, leftOut)
	readings := make([]Prose, len(entries))
	market.EachRow(0, len(entries), func(_ *struct{}, i int) { readings[i] = proseOf(entries[i].Document) })
	// A feed has every report, but a collection of abstracts may lack some.
	columns, prose := newLedger(0), newLedger(180*24*time.Hour)
	reports := make([]Report, len(entries))
	for i, e := range entries {
		document, forecasts := *e.Document, e.forecasts()
		document.Report = corpus.Report{Broker: e.Report.Broker}
		reports[i] = Report{corpus.Mention{Document: &document, Ticker: e.Ticker, Label: e.Label}, None}
		for _, c := range []struct {
			Origin
			change
		}{
			{Supplied, e.supplied()},
			{Derived, columns.revise(e, forecasts)},
			{Read, change{readings[i].Year, readings[i].Revision}},
			{DerivedFromProse, prose.revise(e, readings[i].Profits)},
		} {
			if c.percent != nil {
				reports[i].Origin, document.Report.FiscalYear, document.Report.Revision = c.Origin, c.year, c.percent
				break
			}
		}
		changed := document.Report.Revision != nil && *document.Report.Revision != 0
		if changed && len(forecasts) == 0 {
			columns.withdraw(e)
		}
		if readings[i].Unread || changed && readings[i].Profits == nil {
			prose.withdraw(e)
		}
	}
	return reports, checkUnits(reports)
}

// change is a revision of one fiscal year, or none if percent is nil.
type change struct {
	year    int
	percent *float64
}

// Count says how many reports have each origin.
func Count(reports []Report) (counts tally.Counts) {
	sizes := map[Origin]int{}
	for _, r := range reports {
		sizes[r.Origin]++
	}
	for _, origin := range []Origin{Supplied, Derived, Read, DerivedFromProse} {
		counts.Add(string(origin), sizes[origin])
	}
	counts.Add("reports without one", sizes[None])
	return counts
}

// Masked returns a mention without the sentences that state its forecasts, in which a model could read its label.
func Masked(m corpus.Mention) corpus.Mention {
	document := *m.Document
	document.Title, document.Body = forecast.Mask(forecast.MaskTitle(m.Title)), forecast.Mask(m.Body)
	m.Document = &document
	return m
}

// checkUnits refuses supplied fractions beside percentages from elsewhere, since they would all rank as small changes.
func checkUnits(reports []Report) error {
	const fewest, widestGap = 20, 20
	var supplied, others []float64
	for _, r := range reports {
		switch revision := r.Report.Revision; {
		case revision == nil || *revision == 0:
		case r.Origin == Supplied:
			supplied = append(supplied, math.Abs(*revision))
		default:
			others = append(others, math.Abs(*revision))
		}
	}
	if min(len(supplied), len(others)) < fewest {
		return nil
	}
	slices.Sort(supplied)
	slices.Sort(others)
	if own, usual := supplied[len(supplied)/2], others[len(others)/2]; own*widestGap < usual && supplied[len(supplied)*9/10] < 1 {
		return fmt.Errorf("the supplied revisions look like fractions: their median size is %.2g, and that of the other reports' is %.2g percent; "+
			"write 5 or 5%% for five percent, and import the file under a new --name", own, usual)
	}
	return nil
}
