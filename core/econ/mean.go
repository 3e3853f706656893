package econ

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// LagsFor returns the Newey-West lags when each day's return enters so many terms
// in a row. The Bartlett weights fade, so lags that only just span the overlap
// would miss a third of the variance and overstate t by a fifth.
func LagsFor(overlap int) int { return 2 * (overlap - 1) }

// NeweyWestT returns the mean of x over its standard error, allowing for
// autocorrelation up to lags with Bartlett weights 1 - lag/(lags+1).
func NeweyWestT(x []float64, lags int) float64 {
	mean := stat.Mean(x, nil)
	centred := slices.Clone(x)
	floats.AddConst(-mean, centred)
	variance := floats.Dot(centred, centred)
	for lag := 1; lag <= lags && lag < len(x); lag++ {
		variance += 2 * (1 - float64(lag)/float64(lags+1)) * floats.Dot(centred[lag:], centred[:len(x)-lag])
	}
	return mean * float64(len(x)) / math.Sqrt(variance)
}
