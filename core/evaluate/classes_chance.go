package evaluate

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"tidings/core/econ"
)

// Range is a 95% interval.
type Range struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

func criticalZ() float64 { return distuv.UnitNormal.Quantile(1 - econ.DefaultLevel/2) }

// wilson is the score interval of a share of hits among n samples.
func wilson(hits, n float64) Range {
	z := criticalZ()
	centre, reach := (hits+z*z/2)/(n+z*z), z*math.Sqrt(hits*(n-hits)/n+z*z/4)/(n+z*z)
	return Range{max(min(centre-reach, hits/n), 0), min(max(centre+reach, hits/n), 1)}
}

// AccuracyGap is how much more accurate one model is than another on the same samples.
type AccuracyGap struct {
	Gap      float64 `json:"gap"`
	Interval Range   `json:"interval" doc:"Agresti and Min's, for paired shares"`
	// OnlyFirst and OnlySecond count the samples that just that model gets right.
	OnlyFirst  int     `json:"only_first"`
	OnlySecond int     `json:"only_second"`
	P          float64 `json:"p" doc:"McNemar's exact test, two-sided"`
}

// CompareAccuracy compares two models' predictions of the same samples.
func CompareAccuracy(truth, first, second []int) AccuracyGap {
	var g AccuracyGap
	for i, class := range truth {
		switch {
		case first[i] == class && second[i] != class:
			g.OnlyFirst++
		case first[i] != class && second[i] == class:
			g.OnlySecond++
		}
	}
	wins, losses, n := float64(g.OnlyFirst), float64(g.OnlySecond), float64(len(truth))
	g.Gap, g.P = (wins-losses)/n, min(1, 2*distuv.Binomial{N: wins + losses, P: 0.5}.CDF(min(wins, losses)))
	// Half a sample joins each of the four outcomes.
	centre := (wins - losses) / (n + 2)
	reach := criticalZ() * math.Sqrt(wins+losses+1-(wins-losses)*centre) / (n + 2)
	g.Interval = Range{max(centre-reach, -1), min(centre+reach, 1)}
	return g
}
