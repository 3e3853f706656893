package page

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"tidings/core/figure"
	"tidings/core/report/outline"
	"tidings/core/report/typeset"
)

// column is one column of a table, measured. Its width includes the padding.
type column struct {
	index int
	align typeset.Align
	// width starts as the least that reads well.
	width vg.Length
	// cells holds the width of each cell unwrapped.
	cells []vg.Length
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
	// A Chinese heading may break anywhere, but reads badly in lines of under four characters.
	cells, word := []vg.Length{style.Width(name)}, min(max(style.WordWidth(name), 4*cellSize), style.Width(name), longestWord/2)
	for _, row := range table.Rows {
		cells = append(cells, style.Width(outline.Cell(row, index)))
		word = max(word, unbroken(outline.Cell(row, index)))
	}
	natural := slices.Max(cells)
	// Long text needs at least the width that makes it a square.
	square := vg.Length(math.Sqrt(float64(natural * style.Leading())))
	least := min(max(min(word, longestWord), square), natural, widest)
	c := column{index: index, width: least + 2*cellPadding, cells: cells}
	if table.Columns[index].Numeric {
		c.align = typeset.Right
	}
	return c
}

// gain is how fast the column's lines fall in number as it widens.
func (c column) gain() (gain vg.Length) {
	room := c.width - 2*cellPadding
	for _, cell := range c.cells {
		if cell > room+1e-6 {
			gain += cell / (room * room)
		}
	}
	return gain
}

// stretch widens the columns to fill the page: first those that wrap most, then all alike.
func stretch(columns []column) []column {
	const step = 2
	for spare(columns) >= step {
		best, most := -1, vg.Length(0)
		for i, c := range columns {
			if gain := c.gain(); gain > most {
				best, most = i, gain
			}
		}
		if best < 0 {
			break
		}
		columns[best].width += step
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
