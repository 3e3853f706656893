package graph

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"tidings/core/figure"
	"tidings/core/report/typeset"
)

const (
	swatchWidth vg.Length = 17
	nameIndent            = swatchWidth + 4
	entryGap    vg.Length = 14
)

// legend names the series in as many rows as they need.
func legend(chart figure.Chart, width vg.Length) typeset.Block {
	style := typeset.Style{Size: labelSize, Color: typeset.Ink}
	var rows, row []typeset.Block
	var x vg.Length
	for _, series := range chart.Series {
		entryWidth := nameIndent + style.Width(series.Name)
		if x > 0 && x+entryWidth > width {
			rows, row, x = append(rows, typeset.Overlay(row...)), nil, 0
		}
		name := style.Paragraph(series.Name, width-nameIndent)
		row = append(row, swatch(chart.Kind, series, style.Leading()).Indent(x), name.Indent(x+nameIndent))
		x += entryWidth + entryGap
	}
	return typeset.Stack(append(rows, typeset.Overlay(row...))...)
}

func swatch(kind figure.Kind, series figure.Series, height vg.Length) typeset.Block {
	style := lineStyle(series)
	style.Width *= 1.5
	if kind == figure.Bars || kind == figure.Passage {
		style.Width, style.Dashes = 6, nil
	}
	return typeset.Area(swatchWidth, height, func(c vg.Canvas, r vg.Rectangle) {
		area := draw.Canvas{Canvas: c, Rectangle: r}
		if kind == figure.Scatter {
			area.DrawGlyph(dotStyle(series), area.Center())
			return
		}
		area.StrokeLine2(style, r.Min.X, area.Center().Y, r.Max.X, area.Center().Y)
	})
}
