package main

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate/quad"
)

const (
	mostPoints = 500
	// These keep a text that scores like the blank one from needing endless precision.
	smallestDifference, smallestWeight = 0.01, 1e-4
	// doubtFactor is how many tolerances one weight may be in doubt by, as a share of the heaviest.
	doubtFactor = 5
)

// integral is each token's slope, integrated along the line from the first point to the last.
type integral struct {
	first, last point
	weights     []float64
	points      int
}

func (i integral) allowance(tolerance float64) float64 {
	return tolerance * max(math.Abs(i.last.score-i.first.score), smallestDifference)
}

func (i integral) meets(tolerance float64) bool {
	return math.Abs(floats.Sum(i.weights)-(i.last.score-i.first.score)) <= i.allowance(tolerance)
}

// visitor returns the points at some places, whose measures are the tokens' slopes along the line.
type visitor func(places []float64) ([]point, error)

func integrate(visit visitor, o integralOptions) (integral, error) {
	if o.Steps > 0 {
		return gaussLegendre(visit, o.Steps)
	}
	return adaptive(visit, o.Tolerance)
}

func gaussLegendre(visit visitor, steps int) (integral, error) {
	places, widths := make([]float64, steps), make([]float64, steps)
	quad.Legendre{}.FixedLocations(places, widths, 0, 1)
	points, err := visit(append(places, 0, 1))
	if err != nil {
		return integral{}, err
	}
	return integral{points[steps], points[steps+1], weightedSum(points[:steps], widths), steps}, nil
}

func weightedSum(points []point, widths []float64) []float64 {
	sum := make([]float64, len(points[0].measures))
	for i, p := range points {
		floats.AddScaled(sum, widths[i], p.measures)
	}
	return sum
}

// panel is Boole's rule on five evenly spaced points.
type panel struct {
	points  []point
	weights []float64
	// miss is the error of the weights' sum. It is known exactly, since they must add up to the rise of the score.
	miss float64
	// doubt estimates the largest error of one weight, which the sum can hide: how far Simpson's rule on three of the points differs.
	doubt float64
}

func newPanel(points []point) panel {
	unit := (points[4].at - points[0].at) / 90
	weights := weightedSum(points, []float64{7 * unit, 32 * unit, 12 * unit, 32 * unit, 7 * unit})
	simpson := weightedSum(points, []float64{15 * unit, 0, 60 * unit, 0, 15 * unit})
	return panel{points, weights, math.Abs(floats.Sum(weights) - (points[4].score - points[0].score)), floats.Distance(weights, simpson, math.Inf(1))}
}

// adaptive halves the worst panels until the errors of all, added without their signs, are within the tolerance.
// A classifier's score is flat along most of the line and steep in a few places, which is where the points go.
func adaptive(visit visitor, tolerance float64) (integral, error) {
	points, err := visit(floats.Span(make([]float64, 9), 0, 1))
	if err != nil {
		return integral{}, err
	}
	result, panels := integral{first: points[0], last: points[8], points: 9}, []panel{newPanel(points[:5]), newPanel(points[4:])}
	for {
		result.weights = make([]float64, len(result.first.measures))
		for _, p := range panels {
			floats.Add(result.weights, p.weights)
		}
		mostMiss, mostDoubt := result.allowance(tolerance), doubtFactor*tolerance*max(floats.Norm(result.weights, math.Inf(1)), smallestWeight)
		spent := func(p panel) float64 { return max(p.miss/mostMiss, p.doubt/mostDoubt) }
		slices.SortStableFunc(panels, func(a, b panel) int { return cmp.Compare(spent(a), spent(b)) })
		good := 0
		for left := 1.0; good < len(panels) && spent(panels[good]) <= left; good++ {
			left -= spent(panels[good])
		}
		if good == len(panels) || result.points >= mostPoints {
			return result, nil
		}
		halves, err := halve(visit, panels[good:])
		if err != nil {
			return integral{}, err
		}
		panels, result.points = append(panels[:good], halves...), result.points+2*len(halves)
	}
}

func halve(visit visitor, panels []panel) (halves []panel, err error) {
	var places []float64
	for _, p := range panels {
		for i := range 4 {
			places = append(places, (p.points[i].at+p.points[i+1].at)/2)
		}
	}
	middles, err := visit(places)
	if err != nil {
		return nil, err
	}
	for i, p := range panels {
		old, added := p.points, middles[4*i:]
		halves = append(halves, newPanel([]point{old[0], added[0], old[1], added[1], old[2]}), newPanel([]point{old[2], added[2], old[3], added[3], old[4]}))
	}
	return halves, nil
}
