package main

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func batchOf(samples [][]int32) sampleBatch {
	chosen := make([]int, len(samples))
	for i := range chosen {
		chosen[i] = i
	}
	return newBatcher(windows{days: make([][]int32, 4), samples: samples}, 0).sampleBatch(chosen)
}

// A state here is the list of all that it has read.
func TestEveryKeptStateHasReadItsSamplesDaysInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		length := rapid.IntRange(1, 7).Draw(t, "length")
		sample := rapid.SliceOfN(rapid.SampledFrom([]int32{noNews, noNews, noNews, 1, 2, 3}), length, length)
		b := batchOf(rapid.SliceOfN(sample.Filter(func(days []int32) bool { return slices.Max(days) > noNews }), 1, 6).Draw(t, "samples"))
		r := newRoute(b, length, rapid.Bool().Draw(t, "whole"))
		var states []string
		before := make([]string, directions*r.rows[0])
		for step, rows := range r.rows {
			start := len(states)
			for row := range directions * rows {
				from := row
				if r.carries[step] != nil {
					from = r.carries[step][row]
				}
				states = append(states, fmt.Sprint(before[from], " ", row/rows, ":", r.reads[start+row]))
			}
			before = states[start:]
		}
		for i, place := range b.places {
			days, forward, backward := b.days[place-b.positions[i]:][:length], "", ""
			for _, day := range days[:b.positions[i]+1] {
				forward += fmt.Sprint(" 0:", directions*day)
			}
			for _, day := range slices.Backward(days[b.positions[i]:]) {
				backward += fmt.Sprint(" 1:", directions*day+1)
			}
			require.Equal(t, []string{forward, backward}, []string{states[r.kept[2*i]], states[r.kept[2*i+1]]})
		}
	})
}

func TestEmptyDaysTakeOneRowAndAWholeRouteNeverMoves(t *testing.T) {
	b := batchOf([][]int32{{1, 0, 0, 0}, {0, 2, 0, 0}, {0, 0, 3, 0}, {0, 0, 0, 1}})
	assert.Equal(t, []int{2, 2, 2, 1}, newRoute(b, 4, false).rows)
	whole := newRoute(b, 4, true)
	assert.Equal(t, []any{[]int{4, 4, 4, 4}, make([][]int, 4)}, []any{whole.rows, whole.carries})
}
