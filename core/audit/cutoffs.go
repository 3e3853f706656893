package audit

import (
	"fmt"
	"slices"

	"tidings/core/market"
	"tidings/core/study"
)

// Cutoffs returns the days on which to cut a factor's data: for each date given, the last day up to it with values.
// By default there are two. One is the first day of a fold, whose model is then as near to the future as any can be.
// The other lies two thirds through, where a job's samples span the cut.
func Cutoffs(name string, values market.Panel, folds []study.Fold, given []market.Date) ([]market.Date, error) {
	var days, cutoffs []market.Date
	for t, date := range values.Dates {
		if market.CountPresent(values.Row(t)) > 0 {
			days = append(days, date)
		}
	}
	if len(days) < 2 {
		return nil, fmt.Errorf("%q has values on fewer than two days outside any locked period, so it has no future to scramble; import more history", name)
	}
	for _, date := range given {
		after, _ := slices.BinarySearch(days, date+1)
		if after == 0 || after == len(days) {
			return nil, fmt.Errorf("the cut-off %s leaves no value on one side of it; give a date from %s to %s", date, days[0], days[len(days)-2])
		}
		cutoffs = append(cutoffs, days[after-1])
	}
	if len(given) == 0 {
		early := (len(days) - 1) / 3
		for _, fold := range slices.Backward(folds) {
			if fold.Skipped == "" && fold.TestFrom <= days[early].String() {
				early = slices.IndexFunc(days, func(day market.Date) bool { return day.String() >= fold.TestFrom })
				break
			}
		}
		cutoffs = []market.Date{days[early], days[2*(len(days)-1)/3]}
	}
	return slices.Compact(slices.Sorted(slices.Values(cutoffs))), nil
}
