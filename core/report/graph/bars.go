package graph

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"tidings/core/figure"
	"tidings/core/report/typeset"
)

const maxBarWidth vg.Length = 30

// bars draws the series side by side in each category.
type bars struct{ chart figure.Chart }

func (b bars) Plot(c draw.Canvas, p *plot.Plot) {
	const visible = 0.3 // half the height of a bar of zero, which must differ from a gap
	toX, toY := p.Transforms(&c)
	count := vg.Length(len(b.chart.Series))
	width := min(maxBarWidth, 0.76*(toX(1)-toX(0))/count)
	for s, series := range b.chart.Series {
		for i := range b.chart.X {
			y, ok := Value(series.Y, i)
			if !ok {
				continue
			}
			left := toX(float64(i)) + (vg.Length(s)-count/2)*width
			c.SetColor(colorOf(series))
			c.Fill(vg.Rectangle{
				Min: vg.Point{X: left + 0.05*width, Y: min(toY(y), toY(0)-visible)},
				Max: vg.Point{X: left + 0.95*width, Y: max(toY(y), toY(0)+visible)},
			}.Path())
			if low, high, ok := interval(series, i); ok {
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
