package page

import (
	"gonum.org/v1/plot/vg"

	"tidings/core/figure"
	"tidings/core/report/outline"
	"tidings/core/report/typeset"
)

const (
	cellSize    vg.Length = 8
	cellPadding vg.Length = 5
	rowPadding  vg.Length = 2.2
	// wholeRowLines is the most lines that a row can have and still never break across pages.
	wholeRowLines  = 10
	wholeTableRows = 12
	fewestRows     = 5
)

// table lays a table out. Columns that do not fit across the page continue below, beside the first column again.
func table(r outline.Report, e outline.Exhibit) []piece {
	var pieces []piece
	top, continued := caption(e.Label, e.Title, TextWidth), caption(e.Label, e.Title+r.Continued, TextWidth)
	for _, columns := range fitColumns(*e.Table) {
		pieces = append(pieces, band(*e.Table, columns, top, continued)...)
		top = continued
	}
	pieces[len(pieces)-1].glued = true
	return append(pieces, together(0, notes(e.Note, r.Source, TextWidth)...)...)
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
			if i == last { // a short table stays whole, and no page holds just a few rows of a long one
				glued = glued && r < len(table.Rows)-1 && (len(table.Rows) <= wholeTableRows || r < fewestRows-1 || r >= len(table.Rows)-fewestRows)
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
		for i, line := range style.Lines(outline.Cell(row, c.index), c.width-2*cellPadding) {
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
