package econ

import (
	"math"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat/distuv"
)

// widestT is the distribution of the t statistic between the best and the worst of
// several equal means: Tukey's studentised range over √2. For two it is Student's |t|.
type widestT struct {
	freedom float64
	// ranges and chances tabulate the range of standard normals; they are nil for two.
	ranges, chances []float64
}

func newWidestT(means int, freedom float64) widestT {
	if means == 2 {
		return widestT{freedom: freedom}
	}
	const nodes, reach = 96, 7
	w := widestT{freedom, make([]float64, nodes), make([]float64, nodes)}
	quad.Legendre{}.FixedLocations(w.ranges, w.chances, 0, 2*reach)
	middles, weights := make([]float64, nodes/2), make([]float64, nodes/2)
	quad.Legendre{}.FixedLocations(middles, weights, 0, reach)
	m := float64(means)
	for i, r := range w.ranges {
		var density float64
		for j, middle := range middles { // of the lowest and the highest; the negative half is alike
			between := distuv.UnitNormal.CDF(middle+r/2) - distuv.UnitNormal.CDF(middle-r/2)
			density += weights[j] * math.Exp(-middle*middle-r*r/4) * math.Pow(between, m-2)
		}
		w.chances[i] *= density * m * (m - 1) / math.Pi
	}
	return w
}

// survival returns the chance of a statistic above t.
func (w widestT) survival(t float64) float64 {
	if w.ranges == nil || t == 0 {
		return twoSidedP(t, w.freedom)
	}
	var p float64
	for i, r := range w.ranges {
		p += w.chances[i] * distuv.ChiSquared{K: w.freedom}.CDF(w.freedom*r*r/(2*t*t))
	}
	return min(p, 1)
}

// critical returns the statistic that is exceeded with the given chance.
func (w widestT) critical(level float64) float64 {
	low := CriticalT(level, w.freedom)
	if w.ranges == nil {
		return low
	}
	high := 2 * low
	for w.survival(high) > level {
		low, high = high, 2*high
	}
	for high-low > 1e-7*low {
		if middle := (low + high) / 2; w.survival(middle) > level {
			low = middle
		} else {
			high = middle
		}
	}
	return high
}
