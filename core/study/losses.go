package study

import (
	"math"
	"slices"
)

// LossCurve is the losses that a plugin reported during one fit.
type LossCurve struct {
	Run     string `json:"run,omitempty" doc:"Of a study"`
	Setting int    `json:"setting,omitempty"`
	Fold    int    `json:"fold"`
	Fit     int    `json:"fit" doc:"Counts the seeds and trials of the same fold, from 1"`

	Points []LossPoint `json:"-"`
	// stride is how many reports share a point, which doubles whenever the curve is full.
	stride, fitted int
}

// LossPoint sums up the reports up to a step: their mean training loss and their last validation loss, or NaN.
type LossPoint struct {
	Step                 int
	Training, Validation float64
	reports              int
}

// mostLossPoints keeps a curve small enough to poll.
const mostLossPoints = 200

// lossCurves has a curve for each fit that reported a loss.
type lossCurves []LossCurve

func (l *lossCurves) follow(p Progress) {
	metric := func(name string) float64 {
		if value, reported := p.Metrics[name]; reported {
			return value
		}
		return math.NaN()
	}
	point := LossPoint{p.Done, metric("loss"), metric("validation_loss"), 1}
	if math.IsNaN(point.Training) && math.IsNaN(point.Validation) {
		return
	}
	sameFold := func(c LossCurve) bool { return c.Run == p.Run && c.Setting == p.Setting && c.Fold == p.Fold }
	if n := len(*l); n == 0 || !sameFold((*l)[n-1]) || (*l)[n-1].fitted != p.Fitted {
		next := LossCurve{Run: p.Run, Setting: p.Setting, Fold: p.Fold, Fit: 1, stride: 1, fitted: p.Fitted}
		for _, earlier := range *l {
			if sameFold(earlier) {
				next.Fit++
			}
		}
		*l = append(*l, next)
	}
	(*l)[len(*l)-1].add(point)
}

func (c *LossCurve) add(point LossPoint) {
	if n := len(c.Points); n > 0 && c.Points[n-1].reports < c.stride {
		c.Points[n-1] = c.Points[n-1].with(point)
	} else {
		c.Points = append(c.Points, point)
	}
	if len(c.Points) > mostLossPoints {
		var halved []LossPoint
		for pair := range slices.Chunk(c.Points[:mostLossPoints], 2) {
			halved = append(halved, pair[0].with(pair[1]))
		}
		halved = append(halved, point)
		c.Points, c.stride = halved, 2*c.stride
	}
}

func (p LossPoint) with(later LossPoint) LossPoint {
	reports := p.reports + later.reports
	later.Training = (p.Training*float64(p.reports) + later.Training*float64(later.reports)) / float64(reports)
	if later.reports = reports; math.IsNaN(later.Validation) {
		later.Validation = p.Validation
	}
	return later
}
