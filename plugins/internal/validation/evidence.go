// Package validation judges a fit by its scores of the validation samples.
package validation

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"

	"tidings/plugins/sdk"
)

// minDays is the fewest days from which a standard error by day can be told.
const minDays = 10

// Evidence returns the t statistic of the covariance between the examples' scores and targets. Texts of one
// day share news and returns, so the standard error is clustered by day where there are enough days.
func Evidence(scores, targets []float64, examples []sdk.Example) float64 {
	days := map[int]int{}
	for _, e := range examples {
		if _, seen := days[e.Day]; !seen {
			days[e.Day] = len(days)
		}
	}
	clusters, clusterOf := len(days), func(i int) int { return days[examples[i].Day] }
	if clusters < minDays {
		clusters, clusterOf = len(scores), func(i int) int { return i }
	}
	meanScore, meanTarget := stat.Mean(scores, nil), stat.Mean(targets, nil)
	sums := make([]float64, clusters)
	for i, score := range scores {
		sums[clusterOf(i)] += (score - meanScore) * (targets[i] - meanTarget)
	}
	mean, deviation := stat.MeanStdDev(sums, nil)
	if t := mean / stat.StdErr(deviation, float64(clusters)); !math.IsNaN(t) {
		return min(max(t, -maxEvidence), maxEvidence)
	}
	return 0
}

// maxEvidence keeps a perfect fit's t finite.
const maxEvidence = 1000

// convincing is the t below which a model may be noise. It is above the usual 2 because
// the model was the best of many on those same texts.
const convincing = 3

// Doubt returns the warning that goes with a validation t, or "" if it is convincing.
func Doubt(t float64) string {
	if t >= convincing {
		return ""
	}
	return fmt.Sprintf("The validation t is only %.1f, so this model and its words may be noise.", t)
}
