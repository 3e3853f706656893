package econ

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/stat"
)

// DefaultLevel is the usual error rate of a test.
const DefaultLevel = 0.05

// CompareOptions describe the two series, and the search that led to them.
type CompareOptions struct {
	Overlap  int     // how many terms in a row share a day's return; at least 1
	Variants int     // how many factors were tried; at least 2
	Level    float64 // how often any pair of equally good factors may get a winner; 0 is DefaultLevel
}

// Difference says whether the first of two series has the higher mean. With too
// little data it has no intervals, no p-values and no winner.
type Difference struct {
	Days         int      `json:"days" doc:"Dates on which both series have a value"`
	Mean         *float64 `json:"mean" doc:"The first minus the second"`
	Low          *float64 `json:"low" doc:"The interval for this pair alone"`
	High         *float64 `json:"high"`
	P            *float64 `json:"p"`
	AdjustedLow  *float64 `json:"adjusted_low" doc:"The interval that allows for the variants tried"`
	AdjustedHigh *float64 `json:"adjusted_high"`
	AdjustedP    *float64 `json:"adjusted_p"`
	Block        int      `json:"block" doc:"The bootstrap's block length, in dates"`
	Needed       int      `json:"needed" doc:"The fewest shared dates that give an interval"`
	Winner       int      `json:"winner" doc:"1 for the first, -1 for the second, 0 if not distinguishable; from the adjusted interval"`
}

const (
	// An interval needs fewestTerms dates, which span fewestSpans returns without overlap.
	fewestTerms = 12
	fewestSpans = 6
	// rounding is the difference up to which two means are the same number.
	rounding = 1e-12
)

// Compare tests the mean of a - b, two series on the same dates with NaN for gaps.
// The standard error is a paired block bootstrap's, over all resamples, so no seed
// sways a verdict. The intervals take Student's t with the degrees of freedom that
// the blocks leave, and Šidák's correction for every pair of the variants.
func Compare(a, b []float64, o CompareOptions) Difference {
	variants := max(2, o.Variants)
	return differ(a, b, o, variants*(variants-1)/2)
}

// AgainstZero is Compare for the mean of one series. Its correction is for each of the variants.
func AgainstZero(x []float64, o CompareOptions) Difference {
	return differ(x, make([]float64, len(x)), o, max(1, o.Variants))
}

// differ adjusts for so many tests.
func differ(a, b []float64, o CompareOptions, tests int) Difference {
	differences, overlap := paired(a, b, o.Overlap)
	d := Difference{Days: len(differences), Needed: max(fewestTerms, int(math.Ceil(fewestSpans*overlap)))}
	if d.Days == 0 {
		return d
	}
	mean := stat.Mean(differences, nil)
	if d.Mean = Number(mean); d.Days < d.Needed {
		return d
	}
	d.Block = blockLength(d.Days, overlap)
	standardError, freedom := blockBootstrap(differences, d.Block)
	standardError = max(standardError, rounding)
	interval := func(tests float64) (low, high, p *float64) {
		reach := standardError * CriticalT(anyOf(1/tests, cmp.Or(o.Level, DefaultLevel)), freedom)
		return Number(mean - reach), Number(mean + reach), Number(anyOf(tests, twoSidedP(mean/standardError, freedom)))
	}
	d.Low, d.High, d.P = interval(1)
	d.AdjustedLow, d.AdjustedHigh, d.AdjustedP = interval(float64(tests))
	switch {
	case d.AdjustedLow != nil && *d.AdjustedLow > 0:
		d.Winner = 1
	case d.AdjustedHigh != nil && *d.AdjustedHigh < 0:
		d.Winner = -1
	}
	return d
}

// anyOf returns the chance of at least one among so many independent events of the given chance.
func anyOf(events, chance float64) float64 { return -math.Expm1(events * math.Log1p(-chance)) }

// paired returns a - b where both are finite, and how many of those terms in a row
// still share a day's return, on average, now that the gaps are closed.
func paired(a, b []float64, overlap int) (differences []float64, remaining float64) {
	overlap = max(1, overlap)
	var positions []int
	oldest, sharing, reachable := 0, 0, 0
	for t := range min(len(a), len(b)) {
		if !Finite(a[t] - b[t]) {
			continue
		}
		differences, positions = append(differences, a[t]-b[t]), append(positions, t)
		for positions[oldest] <= t-overlap {
			oldest++
		}
		sharing += len(positions) - oldest
		reachable += min(overlap, t-positions[0]+1)
	}
	if reachable == 0 {
		return nil, float64(overlap)
	}
	return differences, float64(overlap*sharing) / float64(reachable)
}
