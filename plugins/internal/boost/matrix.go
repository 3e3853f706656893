package boost

import (
	"math"
	"slices"

	"tidings/plugins/internal/text"
	"tidings/plugins/internal/xgb"
)

// matrixOf gives each of the documents log2(1 + count) of each of its features, which is 1 for a single occurrence.
func matrixOf(rows [][]int32, documents []int, width int) xgb.Matrix {
	x := xgb.Matrix{Width: width, Starts: make([]uint64, len(documents)+1)}
	eachRow := func(use func(i int, columns []int32, counts []int32)) {
		text.EachRange(len(documents), func(start, end int) {
			var columns []int32
			counts := make([]int32, width)
			for i := start; i < end; i++ {
				for _, column := range rows[documents[i]] {
					if counts[column]++; counts[column] == 1 {
						columns = append(columns, column)
					}
				}
				use(i, columns, counts)
				for _, column := range columns {
					counts[column] = 0
				}
				columns = columns[:0]
			}
		})
	}
	eachRow(func(i int, columns, _ []int32) { x.Starts[i+1] = uint64(len(columns)) })
	for i := range documents {
		x.Starts[i+1] += x.Starts[i]
	}
	x.Columns, x.Values = make([]uint32, x.Starts[len(documents)]), make([]float32, x.Starts[len(documents)])
	eachRow(func(i int, columns, counts []int32) {
		slices.Sort(columns)
		for k, column := range columns {
			at := x.Starts[i] + uint64(k)
			x.Columns[at], x.Values[at] = uint32(column), float32(math.Log2(1+float64(counts[column])))
		}
	})
	return x
}
