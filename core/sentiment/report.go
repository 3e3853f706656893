package sentiment

import (
	"fmt"
	"slices"

	"tidings/core/econ"
	"tidings/core/market"
	"tidings/core/series"
	"tidings/core/tally"
)

// Day is one trading day of an index. A value that the day lacks is nil.
type Day struct {
	Date      market.Date `json:"date"`
	Sentiment *float64    `json:"sentiment"`
	Texts     int         `json:"texts"`
	Price     *float64    `json:"price"`
}

// Report is an index beside a price, and the tests of which moves first.
type Report struct {
	Run     string `json:"run"`
	Subject string `json:"subject"`
	Price   string `json:"price"`
	// Untested says why there are no tests. The index stands without them.
	Untested string `json:"untested,omitempty"`
	series.Analysis
	Days []Day `json:"days"`
}

// NewReport tests an index against the logarithm of a price, or against the price itself if it is ever 0 or less.
func NewReport(index Index, price Price, spec Spec) Report {
	pair := series.Pair{Names: [2]string{"sentiment", price.Name}, Dates: index.Dates, Values: [2][]float64{index.Values, series.On(price.Series, index.Dates)}}
	r := Report{Run: spec.Run, Subject: index.Subject, Price: price.Name}
	for t, date := range index.Dates {
		r.Days = append(r.Days, Day{date, econ.Number(index.Values[t]), index.Texts[t], econ.Number(pair.Values[1][t])})
	}
	isPositive, scale := true, "Its logarithm is tested, so a change in it is a return."
	if slices.ContainsFunc(pair.Values[1], func(v float64) bool { return v <= 0 }) {
		isPositive, scale = false, "It is tested as given, since it is not always above 0."
	}
	var err error
	if r.Analysis, err = series.Analyse(pair, [2]bool{false, isPositive}, spec.Options); err != nil {
		r.Untested = err.Error()
		r.Analysis = series.Analysis{Summary: []string{}, Warnings: []string{"The index is not tested: " + r.Untested + "."}}
	}
	r.From, r.To = pair.Place(0), pair.Place(pair.Len()-1)
	r.LeftOut = append(tally.Counts{}, slices.Concat(index.LeftOut, r.LeftOut)...)
	r.Conventions = append([]string{
		fmt.Sprintf("Sentiment is the daily mean of the out-of-sample scores that %s gave to texts about %s. A day without one is missing, not 0.", spec.Run, index.Subject),
		"A text belongs to the first trading day whose cut-off, usually the close, comes after it. So night trading, weekends, holidays and bare dates go to the next one.",
		fmt.Sprintf("The price is %s. %s", price.Definition, scale),
		"A lead of one day starts at the very close that ends the index's day, so it may not be tradable. A bare date or an early cut-off delays a text, which can make the price seem to lead.",
	}, r.Conventions...)
	return r
}
