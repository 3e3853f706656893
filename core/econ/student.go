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

// Estimate is a figure with its uncertainty, which is absent where it cannot be measured.
type Estimate struct {
	Value         *float64 `json:"value"`
	StandardError *float64 `json:"standard_error"`
	T             *float64 `json:"t"`
	P             *float64 `json:"p"`
	Low           *float64 `json:"low" doc:"The 95% interval"`
	High          *float64 `json:"high"`
}

// NewEstimate takes the interval and p-value from Student's t.
func NewEstimate(value, variance, freedom float64) Estimate {
	if !Finite(value) || !Finite(variance) || !(variance > 0 && freedom > 0) {
		return Estimate{Value: Number(value)}
	}
	standardError := math.Sqrt(variance)
	t, reach := value/standardError, standardError*CriticalT(DefaultLevel, freedom)
	return Estimate{&value, &standardError, Number(t), Number(twoSidedP(t, freedom)), Number(value - reach), Number(value + reach)}
}
