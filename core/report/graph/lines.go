package graph

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"tidings/core/figure"
)

const (
	lineWidth vg.Length = 1
	dotRadius vg.Length = 1.3
	// fewDates is the most dates for which every value gets a dot.
	fewDates = 15
)

func addLines(p *plot.Plot, chart figure.Chart) error {
	dates, days := make([]time.Time, len(chart.X)), make([]float64, len(chart.X))
	for i, x := range chart.X {
		var err error
		if dates[i], err = time.Parse(time.DateOnly, x); err != nil {
			return fmt.Errorf("%q is not a date written YYYY-MM-DD", x)
		}
		if i > 0 && !dates[i].After(dates[i-1]) {
			return fmt.Errorf("dates must rise, but %s follows %s", x, chart.X[i-1])
		}
		days[i] = dayOf(dates[i])
	}
	first, last := days[0], days[len(days)-1]
	margin := max(last-first, 1) / 100
	p.X.Min, p.X.Max, p.X.Tick.Marker = first-margin, last+margin, dateTicks(dates)
	addCurves(p, days, chart.Series)
	return nil
}

// addCurves puts every band under every line.
func addCurves(p *plot.Plot, places []float64, all []figure.Series) {
	for _, series := range all {
		p.Add(band{places, series})
	}
	for _, series := range all {
		p.Add(curve{places, series})
	}
}

// curve draws one series, breaking at each gap.
type curve struct {
	places []float64
	series figure.Series
}

func (l curve) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	var run []vg.Point
	for i, place := range l.places {
		if y, ok := Value(l.series.Y, i); ok {
			run = append(run, vg.Point{X: toX(place), Y: toY(y)})
		} else {
			l.drawRun(c, run)
			run = run[:0]
		}
	}
	l.drawRun(c, run)
}

// drawRun joins consecutive values. A run too short to show as a line gets dots.
func (l curve) drawRun(c draw.Canvas, run []vg.Point) {
	if len(run) == 0 {
		return
	}
	run = thin(run)
	if len(run) > 1 {
		c.StrokeLines(lineStyle(l.series), run)
	}
	if len(l.places) <= fewDates || run[len(run)-1].X-run[0].X < lineWidth {
		c.SetColor(colorOf(l.series))
		for _, point := range run {
			c.Fill(dot(point))
		}
	}
}

func lineStyle(series figure.Series) draw.LineStyle {
	style := draw.LineStyle{Color: colorOf(series), Width: lineWidth}
	if series.Dashed {
		style.Dashes = []vg.Length{4, 2.5}
	}
	return style
}

// dot is a polygon because canvas's gonum adapter misplaces arcs.
func dot(center vg.Point) vg.Path {
	const corners = 12
	var path vg.Path
	path.Move(center.Add(vg.Point{X: dotRadius}))
	for i := 1.0; i < corners; i++ {
		sin, cos := math.Sincos(2 * math.Pi * i / corners)
		path.Line(center.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(dotRadius)))
	}
	path.Close()
	return path
}

// thin keeps both ends of a run and, between them, the lowest and highest point
// of each strip one line wide. The picture stays and the file shrinks.
func thin(run []vg.Point) []vg.Point {
	byHeight := func(a, b vg.Point) int { return cmp.Compare(a.Y, b.Y) }
	kept := []vg.Point{run[0]}
	for start, end := 0, 0; start < len(run); start = end {
		for end < len(run) && run[end].X-run[start].X < lineWidth {
			end++
		}
		left, right := slices.MinFunc(run[start:end], byHeight), slices.MaxFunc(run[start:end], byHeight)
		if left.X > right.X {
			left, right = right, left
		}
		kept = append(kept, left, right)
	}
	return slices.Compact(append(kept, run[len(run)-1]))
}
