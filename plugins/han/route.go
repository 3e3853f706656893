package main

import "slices"

// route lays a batch's samples out for the GRU, as rows of [step, direction, row]. Only the states on days with news
// are used, so a sample has a row from its first such day to its last. Until then it shares a row that reads empty days.
type route struct {
	rows  []int // of each step, in each direction
	reads []int // each row's day and direction
	// carries gives each row of a step its row in the step before. It is nil where the rows stay as they were.
	carries [][]int
	kept    []int // the rows of the days with news, in both directions
}

// walker is a sample going one way, or the shared row.
type walker struct {
	days        []int // by step
	first, last int   // the steps in which it has a row
	row         int   // in the latest step
}

// newRoute takes samples of length days. With whole, each has a row in every step, so that the shapes repeat.
func newRoute(b sampleBatch, length int, whole bool) (r route) {
	var walkers [directions][]walker
	for direction := range walkers {
		walkers[direction] = walkersOf(b, length, direction, whole)
	}
	rowOf := make([]int, directions*len(b.days)) // by sample, step and direction
	for step, before := 0, 0; step < length; step++ {
		var present [directions][]int
		for direction, all := range walkers {
			for i, w := range all {
				if w.first <= step && step <= w.last {
					present[direction] = append(present[direction], i)
				}
			}
		}
		rows, start := max(len(present[0]), len(present[1]), 1), len(r.reads)
		r.reads = append(r.reads, make([]int, directions*rows)...)
		carry, moves := make([]int, directions*rows), rows != before
		for direction, all := range walkers {
			shared := len(all) - 1 // last, so that its row is still that of the step before
			for place, i := range present[direction] {
				w, row := &all[i], direction*rows+place
				if carry[row] = w.row; step == w.first {
					carry[row] = all[shared].row
				}
				moves = moves || carry[row] != row
				w.row, r.reads[start+row] = row, directions*w.days[step]+direction
				if i != shared {
					rowOf[(i*length+step)*directions+direction] = start + row
				}
			}
		}
		if step == 0 || !moves {
			carry = nil
		}
		r.rows, r.carries, before = append(r.rows, rows), append(r.carries, carry), rows
	}
	for i, place := range b.places {
		mirrored := place + length - 1 - 2*b.positions[i]
		r.kept = append(r.kept, rowOf[place*directions], rowOf[mirrored*directions+1])
	}
	return r
}

// walkersOf returns the samples, and after them the shared row, which follows the sample that begins last.
func walkersOf(b sampleBatch, length, direction int, whole bool) []walker {
	walkers, shared := make([]walker, len(b.daysOf.starts)), walker{last: -1}
	for sample := range walkers {
		w := walker{days: b.days[sample*length:][:length], last: length - 1}
		if start, end := b.daysOf.bounds(sample); !whole && start < end {
			w.first, w.last = b.positions[start], b.positions[end-1]
		}
		if direction == 1 {
			w.days, w.first, w.last = slices.Clone(w.days), length-1-w.last, length-1-w.first
			slices.Reverse(w.days)
		}
		if walkers[sample] = w; w.first-1 > shared.last {
			shared.days, shared.last = w.days, w.first-1
		}
	}
	return append(walkers, shared)
}
