package graph

import (
	"math"

	"gonum.org/v1/plot/vg"

	"tidings/core/report/typeset"
)

// texture is sets of parallel lines, each at an angle in degrees.
type texture struct {
	angles  []float64
	spacing float64
}

// fill paints a bar in the pen's hatching: one of ten textures, in white on its colour or in its colour on a tint.
func (p pen) fill(c vg.Canvas, bar vg.Rectangle) {
	const dense, wide = 2.6, 5.0
	textures := [patterns / 2]texture{
		{}, {[]float64{45}, dense}, {[]float64{135}, wide}, {[]float64{0}, dense}, {[]float64{45, 135}, wide},
		{[]float64{90}, dense}, {[]float64{0, 90}, 3.6}, {[]float64{135}, dense}, {[]float64{45}, wide}, {[]float64{0}, wide},
	}
	pattern := p.pattern
	if p.alone {
		pattern = 0
	}
	ground, lines := p.color, pen{color: typeset.Paper}
	if (pattern+pattern/len(textures))%2 == 1 {
		ground, lines = p.color.Tint(0.15), p
	}
	c.SetColor(ground)
	c.Fill(bar.Path())
	if path := textures[pattern%len(textures)].path(bar); path != nil {
		lines.stroke(c, path, 0.7)
	}
	if pattern > 0 {
		p.stroke(c, bar.Path(), 0.5)
	}
}

// path cuts the texture's lines to a rectangle.
func (t texture) path(r vg.Rectangle) (path vg.Path) {
	center, half := r.Min.Add(r.Max).Scale(0.5), r.Size().Scale(0.5)
	lines := int(math.Hypot(float64(half.X), float64(half.Y)) / max(t.spacing, 1))
	for _, angle := range t.angles {
		sin, cos := math.Sincos(angle * math.Pi / 180)
		for line := -lines; line <= lines; line++ {
			x, y := -sin*t.spacing*float64(line), cos*t.spacing*float64(line)
			fromX, toX := within(x, cos, float64(half.X))
			fromY, toY := within(y, sin, float64(half.Y))
			at := func(along float64) vg.Point {
				return center.Add(vg.Point{X: vg.Length(x + along*cos), Y: vg.Length(y + along*sin)})
			}
			if from, to := max(fromX, fromY), min(toX, toY); from < to {
				path.Move(at(from))
				path.Line(at(to))
			}
		}
	}
	return path
}

// within returns the range of t for which |start + t·slope| ≤ reach.
func within(start, slope, reach float64) (from, to float64) {
	a, b := (-reach-start)/slope, (reach-start)/slope
	return min(a, b), max(a, b)
}
