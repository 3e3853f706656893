package graph

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"tidings/core/report/typeset"
)

// mark is an upright line at the chosen category of a curve.
type mark struct {
	place int
	label string
}

func (m mark) Plot(c draw.Canvas, p *plot.Plot) {
	toX, _ := p.Transforms(&c)
	x, style, offset := toX(float64(m.place)), labelStyle(typeset.Left), vg.Length(3)
	if x > c.Center().X {
		style, offset = labelStyle(typeset.Right), -offset
	}
	c.StrokeLine2(draw.LineStyle{Color: typeset.Muted, Width: 0.7, Dashes: []vg.Length{2, 2}}, x, c.Min.Y, x, c.Max.Y)
	style.Label(m.label).Draw(c, vg.Point{X: x + offset, Y: c.Max.Y})
}
