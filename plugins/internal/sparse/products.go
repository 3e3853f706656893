package sparse

import (
	"runtime"
	"slices"

	"gonum.org/v1/gonum/floats"

	"tidings/plugins/internal/text"
)

// Times returns m v.
func (m Matrix) Times(v []float64) []float64 {
	product := make([]float64, len(m.Rows))
	text.EachRange(len(m.Rows), func(start, end int) {
		for i := start; i < end; i++ {
			product[i] = m.Scales[i] * gather(m.Rows[i], v)
		}
	})
	return product
}

// TransposeTimes returns m' v.
func (m Matrix) TransposeTimes(v []float64) []float64 {
	return m.sumRows(func(sum []float64, start, end int) {
		for i := start; i < end; i++ {
			scatter(sum, m.Rows[i], m.Scales[i]*v[i])
		}
	})
}

// SumOverHolders returns, for each column, the sum of v over the rows that list it.
func (m Matrix) SumOverHolders(v []float64) []float64 {
	return m.sumRows(func(sum []float64, start, end int) {
		lastRow := slices.Repeat([]int{-1}, m.Columns)
		for i := start; i < end; i++ {
			for _, column := range m.Rows[i] {
				if lastRow[column] != i {
					sum[column], lastRow[column] = sum[column]+v[i], i
				}
			}
		}
	})
}

// Moments returns each column's mean and variance, dividing by the number of rows.
func (m Matrix) Moments() (means, variances []float64) {
	n := float64(len(m.Rows))
	means = m.TransposeTimes(slices.Repeat([]float64{1}, len(m.Rows)))
	variances = m.sumRows(func(sum []float64, start, end int) {
		values := make([]float64, m.Columns)
		for i := start; i < end; i++ {
			scatter(values, m.Rows[i], m.Scales[i])
			for _, column := range m.Rows[i] {
				sum[column], values[column] = sum[column]+values[column]*values[column], 0
			}
		}
	})
	const rounding = 1e-10
	for j := range means {
		means[j] /= n
		meanSquare := variances[j] / n
		if variances[j] = meanSquare - means[j]*means[j]; variances[j] < rounding*meanSquare {
			variances[j] = 0
		}
	}
	return means, variances
}

// CovarianceTimes returns C v, where C is the covariance of the columns, which have the given means.
func (m Matrix) CovarianceTimes(means, v []float64) []float64 {
	centre, n := floats.Dot(means, v), float64(len(m.Rows))
	// The centred scores sum to 0, so the second factor needs no centring.
	return m.sumRows(func(sum []float64, start, end int) {
		for i := start; i < end; i++ {
			row, scale := m.Rows[i], m.Scales[i]
			scatter(sum, row, (scale*gather(row, v)-centre)*scale/n)
		}
	})
}

// AddGram adds m' diag(weights) m to the rows of gram. That is dense, so select a few columns first.
func (m Matrix) AddGram(gram [][]float64, weights []float64) {
	// Each worker owns whole rows of the result, so every element is summed from the top of m down.
	workers := runtime.GOMAXPROCS(0)
	text.Each(workers, func(worker int) {
		owned := make([][]float64, m.Columns)
		for column := worker; column < m.Columns; column += workers {
			owned[column] = gram[column]
		}
		for i, row := range m.Rows {
			weight := weights[i] * m.Scales[i] * m.Scales[i]
			for _, column := range row {
				if owned[column] != nil {
					scatter(owned[column], row, weight)
				}
			}
		}
	})
}

// sumRows adds up a vector with an element for each column, over blocks of rows that depend on m alone.
func (m Matrix) sumRows(add func(sum []float64, start, end int)) []float64 {
	const rowsPerBlock, maxBlocks = 2048, 64
	n := len(m.Rows)
	sums := make([][]float64, min(1+n/rowsPerBlock, maxBlocks))
	text.Each(len(sums), func(block int) {
		sums[block] = make([]float64, m.Columns)
		add(sums[block], block*n/len(sums), (block+1)*n/len(sums))
	})
	for _, sum := range sums[1:] {
		floats.Add(sums[0], sum)
	}
	return sums[0]
}

// gather sums v at the listed places, in two chains so that the additions overlap.
func gather(places []int32, v []float64) float64 {
	var even, odd float64
	for ; len(places) >= 2; places = places[2:] {
		even, odd = even+v[places[0]], odd+v[places[1]]
	}
	if len(places) == 1 {
		even += v[places[0]]
	}
	return even + odd
}

func scatter(sum []float64, places []int32, value float64) {
	for _, place := range places {
		sum[place] += value
	}
}
