package graph

import (
	"math"

	"gonum.org/v1/plot/vg"

	"tidings/core/figure"
	"tidings/core/report/typeset"
)

const (
	heatHeight  vg.Length = 420 // at most
	rowNameRoom vg.Length = 70
)

// heat draws a row of cells for each series, with the columns' names and a key to the shades below.
func heat(chart figure.Chart, deepest float64, width vg.Length) typeset.Block {
	style := labelStyle(typeset.Right)
	var indent vg.Length
	for _, series := range chart.Series {
		indent = max(indent, min(rowNameRoom, style.Width(series.Name))+4)
	}
	cellWidth := (width - indent) / vg.Length(len(chart.X))
	cellHeight := min(1.3*style.Leading(), heatHeight/vg.Length(len(chart.Series)))
	style.Size = min(labelSize, max(4, cellHeight/1.2))
	every := int(math.Ceil(float64(style.Size / cellHeight)))

	var rows []typeset.Block
	for r, series := range chart.Series {
		var cells []typeset.Block
		for i := range chart.X {
			if value, ok := Value(series.Y, i); ok && value > 0 {
				cells = append(cells, typeset.Box(cellWidth, cellHeight, colorOf(series).Tint(value/deepest)).Indent(indent+vg.Length(i)*cellWidth))
			}
		}
		if r%every == 0 {
			name := style.Label(style.Shorten(series.Name, rowNameRoom))
			cells = append(cells, typeset.Stack(typeset.Gap((cellHeight-name.Height)/2), name).Indent(indent-4))
		}
		row := typeset.Overlay(cells...)
		row.Height = cellHeight
		rows = append(rows, row)
	}
	return typeset.Stack(typeset.Stack(rows...), typeset.Stack(
		typeset.Box(width-indent, 0.5, typeset.Muted), columnNames(chart.X, cellWidth),
		labelStyle(typeset.Center).Paragraph(chart.XLabel, width-indent),
	).Indent(indent), shadeKey(chart, deepest))
}

// columnNames shrinks the names a little to fit their columns, and then skips some.
func columnNames(names []string, cellWidth vg.Length) typeset.Block {
	style := labelStyle(typeset.Center)
	style.Size = min(labelSize, max(4, cellWidth/1.1))
	every := int(math.Ceil(float64(style.Size / cellWidth)))
	room := vg.Length(every) * cellWidth
	var blocks []typeset.Block
	for i := 0; i < len(names); i += every {
		const mostLines = 6
		lines := style.Lines(names[i], room)
		blocks = append(blocks, typeset.Stack(lines[:min(len(lines), mostLines)]...).Indent((vg.Length(i)+0.5)*cellWidth-room/2))
	}
	return typeset.Overlay(blocks...)
}

func shadeKey(chart figure.Chart, deepest float64) typeset.Block {
	const steps, stepWidth, indent = 10, 7, 8
	style := labelStyle(typeset.Left)
	key := []typeset.Block{style.Label("0"), style.Label(figure.Significant(deepest)).Indent(indent + steps*stepWidth + 3)}
	for step := range steps {
		shade := colorOf(chart.Series[0]).Tint(float64(step+1) / steps)
		key = append(key, typeset.Box(stepWidth, style.Leading(), shade).Indent(vg.Length(indent+step*stepWidth)))
	}
	return typeset.Overlay(key...)
}
