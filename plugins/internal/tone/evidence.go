package tone

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

// minDays is the fewest days from which a standard error by day can be told.
const minDays = 10

// evidence returns the t statistic of the covariance between scores and the set's targets. Texts of one
// day share news and returns, so the standard error is clustered by day where there are enough days.
func (s Set) evidence(scores []float64) float64 {
	days := map[int]int{}
	for _, e := range s.examples {
		if _, seen := days[e.Day]; !seen {
			days[e.Day] = len(days)
		}
	}
	clusters, clusterOf := len(days), func(i int) int { return days[s.examples[i].Day] }
	if clusters < minDays {
		clusters, clusterOf = len(scores), func(i int) int { return i }
	}
	meanScore, meanTarget := stat.Mean(scores, nil), stat.Mean(s.Y, nil)
	sums := make([]float64, clusters)
	for i, score := range scores {
		sums[clusterOf(i)] += (score - meanScore) * (s.Y[i] - meanTarget)
	}
	mean, deviation := stat.MeanStdDev(sums, nil)
	if t := mean / stat.StdErr(deviation, float64(clusters)); !math.IsNaN(t) {
		return min(max(t, -maxEvidence), maxEvidence)
	}
	return 0
}

// maxEvidence keeps a perfect fit's t finite.
const maxEvidence = 1000
