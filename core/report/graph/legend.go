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

// legend names the series in a row or, if they need more, in columns.
func legend(kind figure.Kind, all []pen, width vg.Length) typeset.Block {
	style := nameStyle()
	entryWidth := func(p pen) vg.Length { return nameIndent + style.Width(p.Name) + entryGap }
	var total, widest vg.Length
	for _, p := range all {
		total, widest = total+entryWidth(p), max(widest, entryWidth(p))
	}
	room := width + entryGap
	if total > room {
		column := room / vg.Length(max(2, int(room/widest)))
		entryWidth = func(pen) vg.Length { return column }
	}
	var rows, row []typeset.Block
	var x vg.Length
	for i, p := range all {
		if x+entryWidth(p) > room+1 {
			rows, row, x = append(rows, typeset.Overlay(row...)), nil, 0
		}
		name := style.Paragraph(p.Name, entryWidth(p)-nameIndent-entryGap)
		row = append(row, swatch(kind, p, i).Indent(x), name.Indent(x+nameIndent))
		x += entryWidth(p)
	}
	return typeset.Stack(typeset.Gap(5), typeset.Stack(rows...), typeset.Overlay(row...))
}

func swatch(kind figure.Kind, p pen, place int) typeset.Block {
	return typeset.Area(swatchWidth, nameStyle().Leading(), func(c vg.Canvas, r vg.Rectangle) {
		area := draw.Canvas{Canvas: c, Rectangle: r}
		box := draw.Crop(area, 0, 0, 1.8, -1.8).Rectangle
		switch {
		case kind == figure.Bars:
			p.fill(c, box)
		case kind == figure.Passage || kind == figure.Cloud:
			c.SetColor(p.color.Tint(deepestShade))
			if c.Fill(box.Path()); place == underlined {
				underline(swatchWidth, p.color).Draw(c, box.Min.Sub(vg.Point{Y: 0.8}))
			}
		case kind == figure.Scatter || p.Dots:
			p.mark(c, area.Center(), markerRadius)
		default:
			area.StrokeLine2(p.line(), r.Min.X, area.Center().Y, r.Max.X, area.Center().Y)
			if !p.alone {
				p.mark(c, area.Center(), markerRadius)
			}
		}
	})
}

func nameStyle() typeset.Style { return typeset.Style{Size: labelSize, Color: typeset.Ink} }
