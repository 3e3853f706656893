package graph

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	endNameWidth vg.Length = 110 // at most
	leaderWidth  vg.Length = 16
	endIndent              = leaderWidth + 3*markerRadius
)

// ends names each line at the right of the plot, in the order of their last values.
type ends []pen

// nameEnds chooses the lines to name at their ends, and those for the legend. Two lines are easily told
// apart, and dots have no end. A name too long for the margin needs the legend, and gets both only among many.
func nameEnds(pens []pen) (named ends, inLegend []pen) {
	long := slices.DeleteFunc(slices.Clone(pens), func(p pen) bool { return nameStyle().Width(p.Name) <= endNameWidth })
	hasDots := slices.ContainsFunc(pens, func(p pen) bool { return p.Dots })
	if len(pens) <= 2 || len(pens) > 2*patterns || hasDots || len(long) > 0 && len(pens) <= manySeries {
		return nil, pens
	}
	return pens, long
}

func (e ends) width() (width vg.Length) {
	for _, p := range e {
		width = max(width, endIndent+min(nameStyle().Width(p.Name), endNameWidth))
	}
	return width
}

// height is that of the lowest plot that has room for the names and its dates.
func (e ends) height() vg.Length { return vg.Length(len(e)+2) * nameStyle().Leading() }

// endNames draws the names, each with a dotted leader from its line's last value.
type endNames struct {
	ends
	places []float64
}

func (e endNames) Plot(c draw.Canvas, p *plot.Plot) {
	type end struct {
		pen
		x, y  vg.Length
		drawn bool
	}
	toX, toY := p.Transforms(&c)
	list := make([]end, len(e.ends))
	for i, line := range e.ends {
		list[i] = end{pen: line, y: c.Min.Y}
		for t, place := range e.places {
			if y, ok := Value(line.Y, t); ok {
				list[i].x, list[i].y, list[i].drawn = toX(place), toY(y), true
			}
		}
	}
	slices.SortStableFunc(list, func(a, b end) int { return cmp.Compare(b.y, a.y) })
	style := nameStyle()
	above := c.Max.Y + style.Leading()
	for i, line := range list {
		y := max(min(line.y, above-style.Leading()), c.Min.Y+vg.Length(len(list)-1-i)*style.Leading())
		key := vg.Point{X: c.Max.X + leaderWidth, Y: y}
		if line.drawn {
			c.StrokeLines(draw.LineStyle{Color: line.color, Width: 0.4, Dashes: []vg.Length{0.6, 0.9}}, []vg.Point{{X: line.x, Y: line.y}, {X: c.Max.X, Y: line.y}, key})
		}
		line.mark(c, key, markerRadius)
		style.Label(style.Shorten(line.Name, endNameWidth)).Draw(c, vg.Point{X: c.Max.X + endIndent, Y: y + style.Leading()/2})
		above = y
	}
}
