package table

import "slices"

// Group is the columns of a wide table that stand under one label, such as a ticker.
type Group struct {
	Label string
	// Columns has the position of each value, or -1.
	Columns []int
}

// melted yields a row for each row and group of a wide table.
type melted struct {
	wide    *Reader
	key     int
	groups  []Group
	missing func(Cell) bool
	row     Row
	left    []Group // of row
	cells   []Cell
}

// Melt makes a wide table long. Each row becomes one for each group that has a value: the cell
// in the key column, the label, and the values. Preview is then a sample of all rows and groups.
func (r *Reader) Melt(header []string, key int, groups []Group, missing func(Cell) bool) {
	wide := *r
	m := &melted{wide: &wide, key: key, groups: groups, missing: missing}
	*r = Reader{Header: header, Separator: wide.Separator, SerialZero: wide.SerialZero, source: m, content: wide.content}
	r.Notes, wide.Notes = wide.Notes, nil
	for shift := 0; shift < len(groups) && len(r.Preview) < previewRows; shift++ {
		for i, row := range wide.Preview {
			if row.Fault != "" {
				continue
			}
			if long, filled := m.long(row, groups[(i+shift)%len(groups)]); filled {
				long.Cells = slices.Clone(long.Cells)
				r.Preview = append(r.Preview, long)
			}
		}
	}
	r.served = len(r.Preview)
}

func (m *melted) long(row Row, group Group) (_ Row, filled bool) {
	m.cells = append(m.cells[:0], row.Cells[m.key], Cell{Text: group.Label})
	for _, column := range group.Columns {
		var cell Cell
		if column >= 0 {
			cell = row.Cells[column]
		}
		m.cells, filled = append(m.cells, cell), filled || !m.missing(cell)
	}
	return Row{Line: row.Line, Cells: m.cells, Label: group.Label}, filled
}

func (m *melted) next() (_ Row, err error) {
	for {
		if len(m.left) == 0 {
			if m.row, err = m.wide.Next(); err != nil || m.row.Fault != "" {
				return m.row, err
			}
			m.left = m.groups
		}
		row, filled := m.long(m.row, m.left[0])
		if m.left = m.left[1:]; filled {
			return row, nil
		}
	}
}

func (m *melted) share() float64 { return m.wide.Share() }

func (m *melted) Close() error { return m.wide.source.Close() }
