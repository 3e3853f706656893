package graph

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"tidings/core/figure"
)

const bandOpacity = 40 // of 255

// band shades a series' intervals, breaking at each gap.
type band struct {
	places []float64
	series figure.Series
}

func (b band) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	shade := color.NRGBAModel.Convert(colorOf(b.series)).(color.NRGBA)
	shade.A = bandOpacity
	var lower, upper []vg.Point
	for i := range len(b.places) + 1 {
		if low, high, ok := interval(b.series, i); ok && i < len(b.places) {
			x := toX(b.places[i])
			lower, upper = append(lower, vg.Point{X: x, Y: toY(low)}), append(upper, vg.Point{X: x, Y: toY(high)})
			continue
		}
		slices.Reverse(upper)
		if outline := slices.Concat(lower, upper); len(lower) == 1 {
			c.StrokeLines(draw.LineStyle{Color: shade, Width: 4 * lineWidth}, outline)
		} else {
			c.FillPolygon(shade, outline)
		}
		lower, upper = nil, nil
	}
}
