package econ

import (
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Spread sums up a few values of one figure. What cannot be computed is nil.
type Spread struct {
	Mean      *float64 `json:"mean"`
	Deviation *float64 `json:"deviation" doc:"The sample's"`
	Lowest    *float64 `json:"lowest"`
	Highest   *float64 `json:"highest"`
}

// SpreadOf leaves out the values that are missing.
func SpreadOf(values []*float64) Spread {
	var present []float64
	for _, v := range values {
		if v != nil {
			present = append(present, *v)
		}
	}
	if len(present) == 0 {
		return Spread{}
	}
	mean, deviation := stat.MeanStdDev(present, nil)
	return Spread{Number(mean), Number(deviation), Number(slices.Min(present)), Number(slices.Max(present))}
}
