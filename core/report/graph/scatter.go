package graph

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"tidings/core/figure"
	"tidings/core/report/typeset"
)

const scatterHeight vg.Length = 280

func (d drawing) scatter() typeset.Block {
	low, high := math.Inf(1), math.Inf(-1)
	for _, series := range d.Series {
		for _, point := range drawable(series.Points) {
			low, high = min(low, point.X), max(high, point.X)
		}
	}
	height := d.height(scatterHeight)
	up, across := d.valueTicks(steps(height)), valueTicks(low, high, figure.Number, false, maxValueSteps)
	p := newPlot(up)
	p.X.Min, p.X.Max, p.X.Tick.Marker, p.X.Label.Text = across[0].Value, across[len(across)-1].Value, across, d.XLabel
	p.Add(dots(d.pens))
	return axes(p, d.Width-gutter(up), height).Indent(gutter(up))
}

// dots draws each series over the ones before it.
type dots []pen

func (d dots) Plot(c draw.Canvas, p *plot.Plot) {
	const radius = 1.8
	toX, toY := p.Transforms(&c)
	for _, series := range d {
		for _, point := range drawable(series.Points) {
			series.mark(c, vg.Point{X: toX(point.X), Y: toY(point.Y)}, radius)
		}
	}
}

func drawable(points []figure.Point) []figure.Point {
	return slices.DeleteFunc(slices.Clone(points), func(p figure.Point) bool {
		size := math.Abs(p.X) + math.Abs(p.Y)
		return size > largest || math.IsNaN(size)
	})
}
