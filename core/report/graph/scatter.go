package graph

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"tidings/core/figure"
)

const scatterHeight vg.Length = 280

func addScatter(p *plot.Plot, chart figure.Chart) {
	low, high := math.Inf(1), math.Inf(-1)
	for _, series := range chart.Series {
		for _, point := range drawable(series.Points) {
			low, high = min(low, point.X), max(high, point.X)
		}
	}
	ticks := valueTicks(low, high, figure.Number, false)
	p.X.Min, p.X.Max, p.X.Tick.Marker, p.X.Label.Text = ticks[0].Value, ticks[len(ticks)-1].Value, ticks, chart.XLabel
	p.Add(dots(chart.Series))
}

// dots draws each series over the ones before it.
type dots []figure.Series

func (d dots) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	for _, series := range d {
		for _, point := range drawable(series.Points) {
			c.DrawGlyphNoClip(dotStyle(series), vg.Point{X: toX(point.X), Y: toY(point.Y)})
		}
	}
}

func dotStyle(series figure.Series) draw.GlyphStyle {
	return draw.GlyphStyle{Color: colorOf(series), Radius: 1.7, Shape: draw.CircleGlyph{}}
}

func drawable(points []figure.Point) []figure.Point {
	return slices.DeleteFunc(slices.Clone(points), func(p figure.Point) bool {
		size := math.Abs(p.X) + math.Abs(p.Y)
		return size > largest || math.IsNaN(size)
	})
}
