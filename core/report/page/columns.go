package page

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"tidings/core/figure"
	"tidings/core/report/outline"
	"tidings/core/report/typeset"
)

// column is one column of a table, measured. Widths include the cells' padding.
type column struct {
	index int
	align typeset.Align
	// width starts as the least that reads well; at natural, nothing wraps.
	width, natural vg.Length
}

// fitColumns deals the columns into as few bands as fit the page, each led by the first column.
func fitColumns(table figure.Table) [][]column {
	columns := make([]column, len(table.Columns))
	for i := range columns {
		columns[i] = measure(table, i)
	}
	if len(columns) < 2 {
		return [][]column{stretch(columns)}
	}
	for count := 1; ; count++ {
		var bands [][]column
		for rest := range slices.Chunk(columns[1:], (len(columns)-2)/count+1) {
			bands = append(bands, slices.Concat(columns[:1], rest))
		}
		if !slices.ContainsFunc(bands, func(band []column) bool { return spare(band) < 0 }) {
			for _, band := range bands {
				stretch(band)
			}
			return bands
		}
	}
}

// measure finds a column's widths. Its least is under half a page, so any two columns fit.
func measure(table figure.Table, index int) column {
	const longestWord, widest vg.Length = 90, 130
	style := typeset.Style{Size: cellSize}
	name := table.Columns[index].Name
	unbroken := style.WordWidth
	if index == 0 || table.Columns[index].Numeric { // row names and numbers stay on one line
		unbroken = style.Width
	}
	natural, word := style.Width(name), min(style.WordWidth(name), longestWord/2)
	for _, row := range table.Rows {
		natural = max(natural, style.Width(outline.Cell(row, index)))
		word = max(word, unbroken(outline.Cell(row, index)))
	}
	// Long text needs at least the width that makes it a square.
	square := vg.Length(math.Sqrt(float64(natural * style.Leading())))
	least := min(max(min(word, longestWord), square), natural, widest)
	c := column{index: index, width: least + 2*cellPadding, natural: natural + 2*cellPadding}
	if table.Columns[index].Numeric {
		c.align = typeset.Right
	}
	return c
}

// stretch widens the columns to fill the page: first those that wrap, then all alike.
func stretch(columns []column) []column {
	for grown := true; grown; {
		grown = false
		for i, c := range columns {
			step := vg.Length(math.Sqrt(float64(c.natural))) / 20 // longer text grows faster
			if c.width < c.natural && spare(columns) >= step {
				columns[i].width += step
				grown = true
			}
		}
	}
	rest := spare(columns)
	for i := range columns {
		columns[i].width += rest / vg.Length(len(columns))
	}
	return columns
}

func spare(columns []column) vg.Length {
	width := TextWidth
	for _, c := range columns {
		width -= c.width
	}
	return width
}
