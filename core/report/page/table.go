package page

import (
	"fmt"

	"gonum.org/v1/plot/vg"

	"tidings/core/figure"
	"tidings/core/report/typeset"
)

const (
	cellSize    vg.Length = 8
	cellPadding vg.Length = 5
	rowPadding  vg.Length = 2.2
	// wholeRowLines is the most lines that a row can have and still never break across pages.
	wholeRowLines = 10
)

// tables lays the tables out, numbered from first. Columns that do not fit
// across the page continue below, beside the first column again.
func tables(list []figure.Table, first int) []piece {
	var pieces []piece
	for i, table := range list {
		number := fmt.Sprintf("Table %d", first+i)
		top, continued := caption(number, table.Title), caption(number, table.Title+" (continued)")
		for _, columns := range fitColumns(table) {
			pieces = append(pieces, band(table, columns, top, continued)...)
			top = continued
		}
		if lines := note(table.Note); lines != nil {
			pieces[len(pieces)-1].glued = true
			pieces = append(pieces, together(0, lines...)...)
		}
	}
	return pieces
}

// band lays out every row of some columns, repeating their names on each page.
func band(table figure.Table, columns []column, top, continued typeset.Block) []piece {
	names := make([]string, len(table.Columns))
	for i, c := range table.Columns {
		names[i] = c.Name
	}
	heading := typeset.Stack(rowLines(names, columns, typeset.Paper)...).On(typeset.Accent, TextWidth)
	resume := typeset.Stack(continued, heading)
	pieces := []piece{{Block: typeset.Stack(top, heading), space: exhibitSpace, glued: len(table.Rows) > 0}}
	for r, row := range table.Rows {
		lines := rowLines(row, columns, typeset.Ink)
		last := len(lines) - 1
		lines[last] = typeset.Stack(lines[last], typeset.Box(TextWidth, 0.4, typeset.Hairline))
		for i, line := range lines {
			glued := len(lines) <= wholeRowLines
			if i == last { // neither the first row nor the last stands alone on a page
				glued = glued && r < len(table.Rows)-1 && (r == 0 || r == len(table.Rows)-2)
			}
			pieces = append(pieces, piece{Block: line, glued: glued, resume: resume})
		}
	}
	return pieces
}

// rowLines wraps each cell and returns the row line by line: at least one, with the row's padding.
func rowLines(row []string, columns []column, ink typeset.RGB) []typeset.Block {
	style := typeset.Style{Size: cellSize, Color: ink}
	lines := []typeset.Block{typeset.Gap(style.Leading())}
	var x vg.Length
	for _, c := range columns {
		style.Align = c.align
		for i, line := range style.Lines(cell(row, c.index), c.width-2*cellPadding) {
			if i == len(lines) {
				lines = append(lines, typeset.Block{})
			}
			lines[i] = typeset.Overlay(lines[i], line.Indent(x+cellPadding))
		}
		x += c.width
	}
	lines[0] = typeset.Stack(typeset.Gap(rowPadding), lines[0])
	lines[len(lines)-1] = typeset.Stack(lines[len(lines)-1], typeset.Gap(rowPadding))
	return lines
}

func cell(row []string, index int) string {
	if index < len(row) {
		return row[index]
	}
	return ""
}
