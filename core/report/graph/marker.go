package graph

import (
	"math"

	"gonum.org/v1/plot/vg"

	"tidings/core/report/typeset"
)

const markerRadius vg.Length = 2.3

// shape is a regular polygon, or a star if it has a waist. Lengths are in radii.
type shape struct {
	corners     int
	turn, reach float64
	waist       float64
}

// mark draws the pen's marker: one of ten shapes, filled or hollow. Neighbours in the palette differ in both.
func (p pen) mark(c vg.Canvas, center vg.Point, radius vg.Length) {
	shapes := [patterns / 2]shape{
		{corners: 12, reach: 0.95}, // a polygon, because canvas's gonum adapter misplaces arcs
		{corners: 4, turn: 45, reach: 1.2},
		{corners: 3, turn: 90, reach: 1.3},
		{corners: 4, reach: 1.25},
		{corners: 3, turn: 270, reach: 1.3},
		{corners: 5, turn: 90, reach: 1.5, waist: 0.7},
		{corners: 4, turn: 45, reach: 1.6, waist: 0.55},
		{corners: 3, turn: 180, reach: 1.3},
		{corners: 4, reach: 1.6, waist: 0.55},
		{corners: 3, reach: 1.3},
	}
	outline := shapes[p.pattern%len(shapes)].path(center, radius)
	if hollow := (p.pattern+p.pattern/len(shapes))%2 == 1; !hollow {
		c.SetColor(p.color)
		c.Fill(outline)
		return
	}
	c.SetColor(typeset.Paper)
	c.Fill(outline)
	p.stroke(c, outline, 0.3*radius)
}

func (p pen) stroke(c vg.Canvas, path vg.Path, width vg.Length) {
	c.SetColor(p.color)
	c.SetLineWidth(width)
	c.SetLineDash(nil, 0)
	c.Stroke(path)
}

func (s shape) path(center vg.Point, radius vg.Length) vg.Path {
	at := func(corner, reach float64) vg.Point {
		sin, cos := math.Sincos(s.turn*math.Pi/180 + 2*math.Pi*corner/float64(s.corners))
		return center.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(radius * vg.Length(reach)))
	}
	var path vg.Path
	path.Move(at(0, s.reach))
	for corner := 1.0; corner <= float64(s.corners); corner++ {
		if s.waist > 0 {
			path.Line(at(corner-0.5, s.waist))
		}
		path.Line(at(corner, s.reach))
	}
	path.Close()
	return path
}
