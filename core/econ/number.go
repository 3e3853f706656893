// Package econ holds the statistics of series and regressions.
package econ

import "math"

// Number returns a pointer to v, or nil if v is not finite, so that no NaN is ever shown.
func Number(v float64) *float64 {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return nil
	}
	return &v
}
