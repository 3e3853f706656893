// Package sparse holds document-term matrices. Its products run on all cores, and sum in an
// order that the number of cores does not change.
package sparse

import (
	"slices"

	"tidings/plugins/internal/text"
)

// Matrix is a matrix of scaled counts. Element (i, j) is Scales[i] times the number of times
// that Rows[i] lists j, so that a product needs no multiplication for each word.
type Matrix struct {
	Columns int
	Rows    [][]int32
	Scales  []float64
}

// Pick returns the given rows, which share their memory with m.
func (m Matrix) Pick(rows []int) Matrix {
	return Matrix{m.Columns, Pick(m.Rows, rows), Pick(m.Scales, rows)}
}

// Select returns the given columns, in that order.
func (m Matrix) Select(columns []int) Matrix {
	places := slices.Repeat([]int32{-1}, m.Columns)
	for place, column := range columns {
		places[column] = int32(place)
	}
	return Matrix{len(columns), Renumber(m.Rows, places, len(columns), false), m.Scales}
}

// Renumber replaces each entry of the rows by its place among so many columns, leaving out
// those whose place is negative and, if once is set, those that the row has already listed.
func Renumber(rows [][]int32, places []int32, columns int, once bool) [][]int32 {
	renumbered := make([][]int32, len(rows))
	text.EachRange(len(rows), func(start, end int) {
		lastRow := slices.Repeat([]int{-1}, columns)
		fill(renumbered, start, end, entries(rows[start:end]), func(kept []int32, i int) []int32 {
			for _, entry := range rows[i] {
				if place := places[entry]; place >= 0 && (!once || lastRow[place] != i) {
					kept, lastRow[place] = append(kept, place), i
				}
			}
			return kept
		})
	})
	return renumbered
}

// Build makes so many rows, on all cores. extend appends the entries of row i to a list.
func Build(count int, extend func(list []int32, i int) []int32) [][]int32 {
	rows := make([][]int32, count)
	text.EachRange(count, func(start, end int) { fill(rows, start, end, 0, extend) })
	return rows
}

// fill makes the rows from start up to end in one exact block, which every product reads in order.
func fill(rows [][]int32, start, end, expected int, extend func([]int32, int) []int32) {
	block, ends := make([]int32, 0, expected), make([]int, 1, end-start+1)
	for i := start; i < end; i++ {
		block = extend(block, i)
		ends = append(ends, len(block))
	}
	block = slices.Clone(block)
	for i := range end - start {
		rows[start+i] = block[ends[i]:ends[i+1]:ends[i+1]]
	}
}

// Normalised returns m with each row scaled to sum to 1. An empty row stays 0.
func (m Matrix) Normalised() Matrix {
	m.Scales = make([]float64, len(m.Rows))
	for i, row := range m.Rows {
		m.Scales[i] = 1 / float64(max(len(row), 1))
	}
	return m
}

// Holding returns how many rows list each column.
func (m Matrix) Holding() []float64 {
	return m.SumOverHolders(slices.Repeat([]float64{1}, len(m.Rows)))
}

func entries(rows [][]int32) (count int) {
	for _, row := range rows {
		count += len(row)
	}
	return count
}
