package main

import (
	"slices"

	"tidings/plugins/internal/torch"
)

// layout is groups as the rows of a rectangle, on the device.
type layout struct {
	groups       int
	cells        torch.Tensor // each cell's member
	sizes, ranks torch.Tensor // [group, 1], and 1 to longest: a cell is padding if its rank is above its group's size
	// A replayed step sums whole rows of cells. Any other sums the members alone, and places has the cell of each.
	dense                   bool
	places, members, starts torch.Tensor
}

// feedGroups lays out g, and empty groups after it up to count.
func feedGroups(in *torch.Feed, g groups, count int) layout {
	longest := 0
	for group := range g.starts {
		start, end := g.bounds(group)
		longest = max(longest, end-start)
	}
	longest = in.Room(longest)
	l := layout{groups: count, dense: in.IsReplayed()}
	cells, sizes := make([]int, count*longest), make([]float32, count)
	var places []int
	if !l.dense {
		places = make([]int, 0, len(g.members))
	}
	for group := range g.starts {
		start, end := g.bounds(group)
		sizes[group] = float32(copy(cells[group*longest:], g.members[start:end]))
		for place := 0; !l.dense && place < end-start; place++ {
			places = append(places, group*longest+place)
		}
	}
	ranks := make([]float32, longest)
	for place := range ranks {
		ranks[place] = float32(place + 1)
	}
	l.cells, l.sizes, l.ranks = in.Indices(cells), in.Floats(sizes, count, 1), in.Floats(ranks, longest)
	if !l.dense {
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
	const excluded = -1e30 // finite, so that an empty group's softmax is a number
	mask := l.ranks.Sub(l.sizes).ReLU().Scale(excluded)
	weights := scores.Rows(l.cells).Reshape(l.groups, -1).Add(mask).Softmax() // [group, longest]
	if l.dense {
		members := rows.Rows(l.cells).Reshape(l.groups, -1, rows.Shape()[1]) // [group, longest, width]
		return pooled{vectors: weights.Mul(l.sizes.Sign()).Reshape(l.groups, 1, -1).MatMul(members).Reshape(l.groups, -1)}
	}
	weights = weights.Reshape(-1).Rows(l.places)
	return pooled{rows.WeightedSums(l.members, l.starts, weights), weights}
}

// padded lengthens indices with zeros. They make rows that no group uses.
func padded(indices []int, length int) []int {
	return append(slices.Clip(indices), make([]int, length-len(indices))...)
}
