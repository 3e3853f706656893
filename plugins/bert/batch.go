package main

import (
	"math"

	"tidings/plugins/internal/torch"
)

// batch lays texts end to end, one row for each token, so that dense layers
// compute no padding. Attention alone needs a grid of texts by positions.
type batch struct {
	texts, longest int
	starts         []int // the row of each [CLS]
	rows           int
	ids, positions torch.Tensor // [token]
	firsts         torch.Tensor // [text]: the starts

	// The rest is absent unless the lengths differ, and the first three also if the padding has rows.
	ragged    bool
	rowOfCell torch.Tensor // [text·longest]; padding repeats the text's first row
	cellOfRow torch.Tensor // [token]
	mask      torch.Tensor // [text, 1, 1, longest]: -Inf on padding
}

// pack feeds in some texts. On a device that pads, each cell of the grid is a row, since
// moving rows would cost more than computing them.
func (n *network) pack(in *torch.Feed, sequences [][]int) batch {
	b, padsRows := batch{texts: len(sequences)}, n.session.Device().Pads
	for _, sequence := range sequences {
		b.longest = max(b.longest, len(sequence))
	}
	b.longest = min(in.RoundUp(b.longest, 8), n.Positions)
	cells, hasPadding := b.texts*b.longest, in.IsReplayed()
	ids, positions, firsts := make([]int, 0, cells), make([]int, 0, cells), make([]int, b.texts)
	rowOfCell, cellOfRow, mask := make([]int, cells), make([]int, 0, cells), make([]float32, cells)
	for text, sequence := range sequences {
		firsts[text] = len(ids)
		for position := range b.longest {
			cell := text*b.longest + position
			if position >= len(sequence) {
				if rowOfCell[cell], mask[cell], hasPadding = firsts[text], float32(math.Inf(-1)), true; !padsRows {
					continue
				}
			} else {
				rowOfCell[cell] = len(ids)
			}
			cellOfRow, ids, positions = append(cellOfRow, cell), append(ids, sequence[min(position, len(sequence)-1)]), append(positions, position)
		}
	}
	b.starts, b.rows = firsts, len(ids)
	b.ids, b.positions, b.firsts = in.Indices(ids), in.Indices(positions), in.Indices(firsts)
	if hasPadding {
		b.mask = in.Floats(mask, b.texts, 1, 1, b.longest)
	}
	if b.ragged = len(ids) < cells; b.ragged {
		b.rowOfCell, b.cellOfRow = in.Indices(rowOfCell), in.Indices(cellOfRow)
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
