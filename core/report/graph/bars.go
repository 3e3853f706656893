package graph

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"tidings/core/report/typeset"
)

const (
	maxBarWidth vg.Length = 30
	// barShare is the share of a category's width that its bars take.
	barShare = 0.76
)

// bars draws the series side by side in each category.
type bars struct {
	categories int
	pens       []pen
}

func (b bars) Plot(c draw.Canvas, p *plot.Plot) {
	const visible = 0.3 // half the height of a bar of zero, which must differ from a gap
	toX, toY := p.Transforms(&c)
	count := vg.Length(len(b.pens))
	width := min(maxBarWidth, barShare*(toX(1)-toX(0))/count)
	for s, series := range b.pens {
		for i := range b.categories {
			y, ok := Value(series.Y, i)
			if !ok {
				continue
			}
			left := toX(float64(i)) + (vg.Length(s)-count/2)*width
			series.fill(c, vg.Rectangle{
				Min: vg.Point{X: left + 0.07*width, Y: min(toY(y), toY(0)-visible)},
				Max: vg.Point{X: left + 0.93*width, Y: max(toY(y), toY(0)+visible)},
			})
			if low, high, ok := interval(series.Series, i); ok {
				drawWhisker(c, left+width/2, min(width/4, 2.5), toY(low), toY(high))
			}
		}
	}
}

func drawWhisker(c draw.Canvas, x, reach, low, high vg.Length) {
	c.StrokeLines(draw.LineStyle{Color: typeset.Ink, Width: 0.5},
		[]vg.Point{{X: x, Y: low}, {X: x, Y: high}},
		[]vg.Point{{X: x - reach, Y: low}, {X: x + reach, Y: low}},
		[]vg.Point{{X: x - reach, Y: high}, {X: x + reach, Y: high}})
}
