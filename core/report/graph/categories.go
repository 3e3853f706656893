package graph

import (
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"tidings/core/figure"
	"tidings/core/report/typeset"
)

// minNameWidth is the least room for a category's name; with less, names are skipped.
const minNameWidth vg.Length = 42

// overCategories draws the pens as bars or curves.
func (d drawing) overCategories(pens []pen, ticks plot.ConstantTicks, width, height vg.Length) typeset.Block {
	p, indent := newPlot(ticks), gutter(ticks)
	height += addCategories(p, d.X, width-indent-valueLabelWidth(ticks))
	if d.Kind == figure.Bars {
		p.Add(bars{len(d.X), pens})
	} else {
		places := make([]float64, len(d.X))
		for i := range places {
			places[i] = float64(i)
		}
		addCurves(p, places, pens)
	}
	if place := slices.Index(d.X, d.Mark); place >= 0 && d.Mark != "" {
		p.Add(mark{place, d.Language.Pick("chosen: ", "所选：") + d.Mark})
	}
	return axes(p, width-indent, height).Indent(indent)
}

// addCategories names the places 0, 1, ... and returns the height that wrapped names add to the plot.
func addCategories(p *plot.Plot, names []string, width vg.Length) vg.Length {
	style := labelStyle(typeset.Center)
	slot := width / vg.Length(len(names))
	const spacing = 4
	least := func(i int) vg.Length { return min(style.Width(names[i]), minNameWidth) }
	every := 1
	for i := 0; i+every < len(names); {
		if (least(i)+least(i+every))/2+spacing <= slot*vg.Length(every) {
			i += every
		} else {
			i, every = 0, every+1
		}
	}
	var ticks plot.ConstantTicks
	lines := 1
	for i := 0; i < len(names); i += every {
		name := style.Wrap(names[i], max(least(i), slot*vg.Length(every)-spacing))
		lines = max(lines, len(name))
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: strings.Join(name, "\n")})
	}
	p.X.Min, p.X.Max, p.X.Tick.Marker = -0.5, float64(len(names))-0.5, ticks
	return vg.Length(lines-1) * style.Leading()
}
