package econ

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Finite reports whether v is neither NaN nor infinite.
func Finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

// CriticalT returns the value that Student's |t| exceeds with the given chance.
func CriticalT(level, freedom float64) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(1 - level/2)
}

func twoSidedP(t, freedom float64) float64 {
	return 2 * distuv.StudentsT{Sigma: 1, Nu: freedom}.CDF(-math.Abs(t))
}
