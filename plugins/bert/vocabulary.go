package main

import (
	"maps"
	"slices"

	"tidings/plugins/internal/hub/weights"
)

// usedWords is the part of a checkpoint's word embeddings that a fit's texts use.
// The other rows would get no gradient, yet are most of a small model's weights,
// so training on this part alone gives the same model for much less work.
type usedWords struct {
	whole weights.Array
	ids   []int // the original id of each row of the part
}

// narrow cuts the checkpoint's embeddings down to the words in sequences, and renumbers the sequences in place.
func narrow(c checkpoint, sequences [][]int) (checkpoint, usedWords) {
	used, width := usedWords{whole: c.weights[wordEmbeddings]}, c.config.Width
	if !slices.Equal(used.whole.Shape, []int{c.config.VocabularySize, width}) {
		return c, usedWords{} // they start at random, or build will refuse them
	}
	var part []float32
	rows := map[int]int{}
	for _, sequence := range sequences {
		for i, id := range sequence {
			if _, seen := rows[id]; !seen {
				rows[id], used.ids = len(used.ids), append(used.ids, id)
				part = append(part, used.whole.Values[id*width:(id+1)*width]...)
			}
			sequence[i] = rows[id]
		}
	}
	c.weights, c.config.VocabularySize = maps.Clone(c.weights), len(used.ids)
	c.weights[wordEmbeddings] = weights.Array{Shape: []int{len(used.ids), width}, Values: part}
	return c, used
}

// widen puts the trained rows back among the others.
func (u usedWords) widen(trained weights.Set) weights.Set {
	if u.ids == nil {
		return trained
	}
	part, width := trained[wordEmbeddings].Values, u.whole.Shape[1]
	for row, id := range u.ids {
		copy(u.whole.Values[id*width:], part[row*width:(row+1)*width])
	}
	trained[wordEmbeddings] = u.whole
	return trained
}
