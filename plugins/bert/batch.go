package main

import (
	"math"

	"tidings/plugins/internal/torch"
)

// batch lays texts end to end, one row for each token, so that dense layers
// compute no padding. Attention alone needs a grid of texts by positions.
type batch struct {
	texts, longest int
	ids, positions torch.Tensor // [token]
	firsts         torch.Tensor // [text]: the row of each [CLS]

	// The rest is absent unless the lengths differ.
	ragged    bool
	rowOfCell torch.Tensor // [text·longest]; padding repeats the text's first row
	cellOfRow torch.Tensor // [token]
	mask      torch.Tensor // [text, 1, 1, longest]: -Inf on padding
}

func pack(s *torch.Session, sequences [][]int) batch {
	b := batch{texts: len(sequences)}
	for _, sequence := range sequences {
		b.longest = max(b.longest, len(sequence))
	}
	var ids, positions, firsts, cellOfRow []int
	rowOfCell := make([]int, b.texts*b.longest)
	mask := make([]float32, b.texts*b.longest)
	for text, sequence := range sequences {
		firsts = append(firsts, len(ids))
		for position := range b.longest {
			cell := text*b.longest + position
			if position >= len(sequence) {
				rowOfCell[cell], mask[cell] = firsts[text], float32(math.Inf(-1))
				continue
			}
			rowOfCell[cell], cellOfRow = len(ids), append(cellOfRow, cell)
			ids, positions = append(ids, sequence[position]), append(positions, position)
		}
	}
	b.ids, b.positions, b.firsts = s.Indices(ids), s.Indices(positions), s.Indices(firsts)
	if b.ragged = len(ids) < len(mask); b.ragged {
		b.rowOfCell, b.cellOfRow = s.Indices(rowOfCell), s.Indices(cellOfRow)
		b.mask = s.Floats(mask, b.texts, 1, 1, b.longest)
	}
	return b
}

// pad turns a row for each token into a row for each cell of the grid.
func (b batch) pad(rows torch.Tensor) torch.Tensor {
	if !b.ragged {
		return rows
	}
	return rows.Rows(b.rowOfCell)
}

// unpad undoes pad.
func (b batch) unpad(cells torch.Tensor) torch.Tensor {
	if !b.ragged {
		return cells
	}
	return cells.Rows(b.cellOfRow)
}
