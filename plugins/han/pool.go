package main

import (
	"slices"

	"tidings/plugins/internal/torch"
)

// layout is groups as the rows of a rectangle, on the device.
type layout struct {
	groups      int
	cells, mask torch.Tensor // each cell's member, and what to add to its score
	// A replayed step sums whole rows of cells, and present is 0 for an empty group.
	// Any other sums the members alone, and places has the cell of each.
	dense                            bool
	present, places, members, starts torch.Tensor
}

// feedGroups lays out g, and empty groups after it up to count.
func feedGroups(in *torch.Feed, g groups, count int) layout {
	const excluded = -1e30 // finite, so that an empty group's unused softmax is a number
	longest := 0
	for group := range g.starts {
		start, end := g.bounds(group)
		longest = max(longest, end-start)
	}
	longest = in.Room(longest)
	cells, places, present := make([]int, count*longest), make([]int, len(g.members)), make([]float32, count)
	mask := slices.Repeat([]float32{excluded}, len(cells))
	for group := range g.starts {
		start, end := g.bounds(group)
		for member := start; member < end; member++ {
			cell := group*longest + member - start
			cells[cell], mask[cell], places[member], present[group] = g.members[member], 0, cell, 1
		}
	}
	l := layout{groups: count, cells: in.Indices(cells), mask: in.Floats(mask, len(mask)), dense: in.IsReplayed()}
	if l.dense {
		l.present = in.Floats(present, count, 1)
	} else {
		l.places, l.members, l.starts = in.Indices(places), in.Indices(g.members), in.Indices(g.starts)
	}
	return l
}

type pooled struct {
	vectors torch.Tensor // [group, width]
	weights torch.Tensor // [member]; absent in a replayed step
}

// pool sums each group of rows under the softmax of their scores.
func (l layout) pool(rows, scores torch.Tensor) pooled {
	weights := scores.Rows(l.cells).Add(l.mask).Reshape(l.groups, -1).Softmax() // [group, longest]
	if l.dense {
		members := rows.Rows(l.cells).Reshape(l.groups, -1, rows.Shape()[1]) // [group, longest, width]
		return pooled{vectors: weights.Mul(l.present).Reshape(l.groups, 1, -1).MatMul(members).Reshape(l.groups, -1)}
	}
	weights = weights.Reshape(-1).Rows(l.places)
	return pooled{rows.WeightedSums(l.members, l.starts, weights), weights}
}

// padded lengthens indices with zeros. They make rows that no group uses.
func padded(indices []int, length int) []int {
	return append(slices.Clip(indices), make([]int, length-len(indices))...)
}
