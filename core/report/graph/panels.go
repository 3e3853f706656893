package graph

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"tidings/core/figure"
	"tidings/core/report/typeset"
)

const (
	// manySeries is the most series that a legend can tell apart.
	manySeries            = 8
	panelWidth  vg.Length = 115 // at least
	panelHeight vg.Length = 66
	panelGap    vg.Length = 8
)

// needsPanels reports whether the series over categories would be too many to follow, or their bars too thin to hatch.
func needsPanels(chart figure.Chart, width vg.Length) bool {
	const thinnestBar = 4
	switch count := len(chart.Series); chart.Kind {
	case figure.Curve:
		return count > manySeries
	case figure.Bars:
		return count > manySeries || count > 2 && barShare*width/vg.Length(count*len(chart.X)) < thinnestBar
	default:
		return false
	}
}

// panels gives each series a small plot of its own, under its name. They share their scales.
func (d drawing) panels() typeset.Block {
	across := min(max(1, int(d.Width/panelWidth)), len(d.pens))
	if len(d.pens) < manySeries {
		across = min(across, 2)
	}
	width := (d.Width+panelGap)/vg.Length(across) - panelGap
	down := (len(d.pens) + across - 1) / across
	height := max(panelHeight+d.Stretch/vg.Length(down), 0.75*panelHeight)
	ticks := d.valueTicks(4)
	var rows []typeset.Block
	for row := range slices.Chunk(d.pens, across) {
		var names, plots []typeset.Block
		for i, p := range row {
			p.alone = true
			left := vg.Length(i) * (width + panelGap)
			name := nameStyle().Shorten(p.Name, 1.8*width)
			names = append(names, nameStyle().Paragraph(name, width).Indent(left))
			plots = append(plots, d.overCategories([]pen{p}, ticks, width, height).Indent(left))
		}
		rows = append(rows, typeset.Gap(3), typeset.Overlay(names...), typeset.Overlay(plots...))
	}
	return typeset.Stack(rows...)
}
