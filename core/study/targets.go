package study

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"tidings/core/market"
	"tidings/core/tally"
	"tidings/plugins/sdk"
)

// example is a sample with its target.
type example struct {
	*sample
	target float64
	known  market.Date // the day in which the target became known
	since  market.Date // the first day whose events the target reflects
	class  int
	market float64 // the market's return, where each fold adjusts the target for it
}

// labelExamples pairs one-document samples with their labels. A document that
// has the same label for several stocks is one example.
func labelExamples(samples []sample, m market.Market, leftOut *tally.Counts) []example {
	type verdict struct {
		document int64
		polarity float64
	}
	seen, day := map[verdict]bool{}, undated
	examples := make([]example, 0, len(samples))
	for s := range each(samples) {
		t := s.latest()
		if t.Label == nil {
			leftOut.Add("training texts without a label", 1)
			continue
		}
		if s.day != day { // a document's mentions share their day
			day = s.day
			clear(seen)
		}
		if v := (verdict{t.ID, t.Label.Polarity}); !seen[v] {
			seen[v] = true
			known := undated
			if s.day != undated {
				known = market.DateOf(t.Label.KnownAt(t.Text).In(m.Zone()))
			}
			examples = append(examples, example{sample: s, target: t.Label.Polarity, since: s.day, known: known})
		}
	}
	return examples
}

// returnExamples pairs samples with their forward returns from the execution
// price, less the mean of all stocks.
func returnExamples(samples []sample, execution market.Execution, horizon int, leftOut *tally.Counts) []example {
	days, returns := execution.Price.Dates, make([]float64, len(execution.Price.Tickers))
	row, mean := -1, 0.0
	examples := make([]example, 0, len(samples))
	for s := range each(samples) {
		if s.row != row {
			row = s.row
			execution.Returns(returns, row, row+horizon)
			mean = meanPresent(returns)
		}
		r := returns[s.latest().stock]
		if math.IsNaN(r) || s.day != days[row] {
			leftOut.Add("training samples without a forward return", 1)
			continue
		}
		examples = append(examples, example{sample: s, target: r - mean, since: s.day, known: days[row+horizon+execution.Lag]})
	}
	return examples
}

func meanPresent(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		if !math.IsNaN(v) {
			sum += v
		}
	}
	return sum / float64(market.CountPresent(values))
}

// classifier names the classes of a training set and places a target among
// them; a target of no class is at -1.
type classifier func(train []example) (classes []sdk.Class, classOf func(target float64) int)

// byLabel makes a class of each label in the training set.
func byLabel(train []example) ([]sdk.Class, func(float64) int) {
	names := map[float64]string{}
	for _, e := range train {
		if _, named := names[e.target]; !named {
			names[e.target] = e.latest().Label.Text
		}
	}
	polarities := slices.Sorted(maps.Keys(names))
	classes := make([]sdk.Class, len(polarities))
	for i, polarity := range polarities {
		classes[i] = sdk.Class{Name: names[polarity], Value: polarity}
	}
	return classes, func(target float64) int { return slices.Index(polarities, target) }
}

// byCuts makes a class of each range of returns. A return on a cut is in the lower class.
func byCuts(cuts []float64) classifier {
	if len(cuts) == 0 {
		cuts = []float64{0}
	}
	classes := make([]sdk.Class, len(cuts)+1)
	for i := range classes {
		classes[i] = sdk.Class{Name: fmt.Sprintf("over %g", cuts[max(i-1, 0)]), Value: 2*float64(i)/float64(len(cuts)) - 1}
	}
	classes[0].Name = fmt.Sprintf("up to %g", cuts[0])
	return func([]example) ([]sdk.Class, func(float64) int) {
		return classes, func(target float64) int {
			class, _ := slices.BinarySearch(cuts, target)
			return class
		}
	}
}
