package econ

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// Cointegration is Johansen's trace test of two series. Its lists test a rank of 0, then of at most 1.
type Cointegration struct {
	Eigenvalues [2]float64 `json:"eigenvalues"`
	Trace       [2]float64 `json:"trace"`
	Critical    [2]float64 `json:"critical" doc:"At 5%"`
	Rank        int        `json:"rank" doc:"The first that is not rejected; 2 means that both series are stationary"`
}

// Johansen tests the VAR of that many lags in levels, with an unrestricted constant. The eigenvalues are the
// squared canonical correlations of the changes and the last levels, once earlier changes are taken out of both.
func Johansen(a, b Variable, lags int) (Cointegration, error) {
	changes := []Variable{a.Changes(), b.Changes()}
	equations, err := explainEach(append(changes, a.lagged(1, 1), b.lagged(1, 1)), lags-1, lagsOf(changes, lags-1, lags-1))
	if err != nil {
		return Cointegration{}, err
	}
	n := equations[0].Rows
	residuals := mat.NewDense(n, len(equations), nil)
	for j, e := range equations {
		residuals.SetCol(j, e.residuals)
	}
	var canonical stat.CC
	if err := canonical.CanonicalCorrelations(residuals.Slice(0, n, 0, 2), residuals.Slice(0, n, 2, 4), nil); err != nil {
		return Cointegration{}, fmt.Errorf("the cointegration test failed: %w", err)
	}
	c := Cointegration{Critical: [2]float64{15.4943, 3.8415}} // MacKinnon, Haug and Michelis (1999)
	for i, r := range canonical.CorrsTo(nil) {
		if c.Eigenvalues[i] = r * r; !(1-r*r > collinear) {
			return c, fmt.Errorf("%q and %q are collinear: a mix of them follows exactly from their past", a.Name, b.Name)
		}
		for rank := range i + 1 {
			c.Trace[rank] -= float64(n) * math.Log1p(-r*r)
		}
	}
	for c.Rank < len(c.Trace) && c.Trace[c.Rank] > c.Critical[c.Rank] {
		c.Rank++
	}
	return c, nil
}
