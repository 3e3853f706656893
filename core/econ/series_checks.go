package econ

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

const (
	// fewestObservations is the least that the tests accept: their p-values are asymptotic.
	fewestObservations = 30
	// observationsPerLag leaves each equation twice as many rows as coefficients.
	observationsPerLag = 5
)

// checkVaries refuses a series that is too short, or has nothing random in it.
func checkVaries(v Variable) error {
	switch {
	case len(v.Values) < fewestObservations-1: // a series' changes are one fewer
		return errTooShort(len(v.Values))
	case !Finite(floats.Dot(v.Values, v.Values)):
		return fmt.Errorf("%q holds a missing, infinite or enormous value", v.Name)
	case isConstant(v.Values, v.Values):
		return fmt.Errorf("%q is constant at %g, so it can neither lead nor follow; choose another column or period", v.Name, v.Values[0])
	case isConstant(v.Changes().Values, v.Values):
		return fmt.Errorf("%q changes by a constant step, like a counter, so nothing random is left to test; choose another column", v.Name)
	}
	return nil
}

func errTooShort(observations int) error {
	return fmt.Errorf("the series are too short: %d observations, and the tests need at least %d", observations, fewestObservations)
}

// isConstant reports whether values differ by no more than the rounding of their source.
func isConstant(values, source []float64) bool {
	const rounding = 1e-14
	return floats.Max(values)-floats.Min(values) <= rounding*floats.Norm(source, math.Inf(1))
}

// checkPair refuses two series that cannot be told apart, or cannot carry so many lags.
func checkPair(a, b Variable, lags int) error {
	n := len(a.Values)
	if n != len(b.Values) {
		return fmt.Errorf("%q has %d observations and %q has %d; line them up first", a.Name, n, b.Name, len(b.Values))
	}
	if n < fewestObservations {
		return errTooShort(n)
	}
	if lags > n/observationsPerLag {
		return fmt.Errorf("the series are too short for %d lags: %d observations allow at most %d; lower --lags", lags, n, n/observationsPerLag)
	}
	for _, v := range []Variable{a, b} {
		if err := checkVaries(v); err != nil {
			return err
		}
	}
	if r := stat.Correlation(a.Values, b.Values, nil); 1-r*r <= collinear {
		return fmt.Errorf("%q and %q are collinear: one is a multiple of the other plus a constant; choose two different series", a.Name, b.Name)
	}
	return nil
}
