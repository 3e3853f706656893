package graph

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"tidings/core/report/typeset"
)

const (
	lineWidth vg.Length = 1
	dotRadius vg.Length = 1.3
	// fewDates is the most dates for which every value gets a marker.
	fewDates = 15
	// markerSpacing is the distance between a line's markers.
	markerSpacing vg.Length = 64
	dateWidth     vg.Length = 48
)

// overDates draws the series as lines.
func (d drawing) overDates() (typeset.Block, error) {
	dates, days := make([]time.Time, len(d.X)), make([]float64, len(d.X))
	for i, x := range d.X {
		var err error
		if dates[i], err = time.Parse(time.DateOnly, x); err != nil {
			return typeset.Block{}, fmt.Errorf("%q is not a date written YYYY-MM-DD", x)
		}
		if i > 0 && !dates[i].After(dates[i-1]) {
			return typeset.Block{}, fmt.Errorf("dates must rise, but %s follows %s", x, d.X[i-1])
		}
		days[i] = dayOf(dates[i])
	}
	named, inLegend := nameEnds(d.pens)
	width, height := d.Width-named.width(), max(d.height(max(plotHeight, named.height())), named.height())
	ticks := d.valueTicks(steps(height))
	p, indent := newPlot(ticks), gutter(ticks)
	first, last := days[0], days[len(days)-1]
	margin := max(last-first, 1) / 100
	most := min(maxDateTicks, max(2, int((width-indent-valueLabelWidth(ticks))/dateWidth)))
	p.X.Min, p.X.Max, p.X.Tick.Marker = first-margin, last+margin, dateTicks(dates, most)
	addCurves(p, days, d.pens)
	p.Add(endNames{named, days})
	return typeset.Stack(axes(p, width-indent, height).Indent(indent), legend(d.Kind, inLegend, d.Width)), nil
}

// addCurves puts every band under every line, and those under every marker.
func addCurves(p *plot.Plot, places []float64, pens []pen) {
	for _, series := range pens {
		p.Add(band{places, series.Series})
	}
	for _, series := range pens {
		if !series.Dots {
			p.Add(curve{places, series})
		}
	}
	for i, series := range pens {
		p.Add(markers{curve{places, series}, (vg.Length(i) + 0.5) / vg.Length(len(pens))})
	}
}

// curve draws one series, breaking at each gap.
type curve struct {
	places []float64
	pen    pen
}

func (l curve) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	var run []vg.Point
	for i, place := range l.places {
		if y, ok := Value(l.pen.Y, i); ok {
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
		c.StrokeLines(l.pen.line(), run)
	}
	if len(l.places) <= fewDates || run[len(run)-1].X-run[0].X < lineWidth {
		for _, point := range run {
			pen{color: l.pen.color}.mark(c, point, dotRadius)
		}
	}
}

// markers marks a curve now and then, or a series of dots at each value.
type markers struct {
	curve
	// phase, from 0 to 1, staggers the markers of lines that lie close together.
	phase vg.Length
}

func (m markers) Plot(c draw.Canvas, p *plot.Plot) {
	if m.pen.alone && !m.pen.Dots {
		return
	}
	toX, toY := p.Transforms(&c)
	next := c.Min.X + m.phase*markerSpacing
	for i, place := range m.places {
		y, ok := Value(m.pen.Y, i)
		if x := toX(place); ok && (x >= next || m.pen.Dots || len(m.places) <= fewDates) {
			at := vg.Point{X: x, Y: toY(y)}
			if !m.pen.Dots { // a halo lifts the marker off a jagged line
				pen{color: typeset.Paper}.mark(c, at, 1.45*markerRadius)
			}
			m.pen.mark(c, at, markerRadius)
			for next <= x {
				next += markerSpacing
			}
		}
	}
}

func (p pen) line() draw.LineStyle {
	style := draw.LineStyle{Color: p.color, Width: lineWidth}
	if p.Dashed {
		style.Dashes = []vg.Length{4, 2.5}
	}
	return style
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
