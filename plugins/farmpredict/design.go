package main

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"tidings/plugins/internal/sparse"
)

// design is the regressors [D, U] of the LASSO: D = [1, F], and the screened columns of U. Those are
// X - D A, where A stacks the words' means on their loadings, so every product stays sparse.
type design struct {
	factors factors
	words   []int
	x       sparse.Matrix // text x screened word
	d       [][]float64   // column x text
	a       [][]float64   // column of d x screened word
}

func newDesign(f factors, words []int) design {
	z := design{factors: f, words: words, x: f.x.Select(words)}
	z.d = append([][]float64{slices.Repeat([]float64{1}, len(f.x.Rows))}, f.scores...)
	for _, row := range append([][]float64{f.x.means}, f.loadings...) {
		z.a = append(z.a, sparse.Pick(row, words))
	}
	return z
}

// onD returns the coefficients on D that go with X rather than U.
func (z design) onD(coefficients []float64) []float64 {
	onD := slices.Clone(coefficients[:len(z.d)])
	for c, row := range z.a {
		onD[c] -= floats.Dot(row, coefficients[len(z.d):])
	}
	return onD
}

func (z design) Times(coefficients []float64) []float64 {
	product := z.x.Times(coefficients[len(z.d):])
	for c, coefficient := range z.onD(coefficients) {
		floats.AddScaled(product, coefficient, z.d[c])
	}
	return product
}

func (z design) TransposeTimes(byText []float64) []float64 {
	byColumn, byWord := make([]float64, len(z.d)), z.x.TransposeTimes(byText)
	for c, column := range z.d {
		byColumn[c] = floats.Dot(column, byText)
		floats.AddScaled(byWord, -byColumn[c], z.a[c])
	}
	return append(byColumn, byWord...)
}

func (z design) Gram(weights []float64, columns []int) *mat.Dense {
	dense, _ := slices.BinarySearch(columns, len(z.d))
	words := make([]int, len(columns)-dense)
	for i, column := range columns[dense:] {
		words[i] = column - len(z.d)
	}
	x, a := z.x.Select(words), make([][]float64, len(z.d))
	for c, row := range z.a {
		a[c] = sparse.Pick(row, words)
	}
	gram := mat.NewDense(len(columns), len(columns), nil)
	ofWords := make([][]float64, len(words))
	for i := range ofWords {
		ofWords[i] = gram.RawRowView(dense + i)[dense:]
	}
	// With W for the weights, U'WU = X'WX - A'(D'WX) - (D'WU)'A.
	x.AddGram(ofWords, weights)
	weighted := make([]float64, len(weights))
	for c, column := range z.d {
		floats.MulTo(weighted, weights, column)
		dwx, dwd := x.TransposeTimes(weighted), make([]float64, len(z.d))
		dwu := slices.Clone(dwx)
		for other := range z.d {
			dwd[other] = floats.Dot(weighted, z.d[other])
			floats.AddScaled(dwu, -dwd[other], a[other])
		}
		for i, row := range ofWords {
			floats.AddScaled(row, -a[c][i], dwx)
			floats.AddScaled(row, -dwu[i], a[c])
		}
		if place, wanted := slices.BinarySearch(columns, c); wanted {
			products := append(sparse.Pick(dwd, columns[:dense]), dwu...)
			gram.SetRow(place, products)
			gram.SetCol(place, products)
		}
	}
	return gram
}

// model multiplies coefficients out. A new text's factors are f = (B'B)^-1 B'(x - means).
func (z design) model(coefficients []float64) model {
	f, onD := z.factors, z.onD(coefficients)
	m := model{Weights: make([]float64, f.x.Columns)}
	for k, loadings := range f.loadings {
		floats.AddScaled(m.Weights, onD[k+1]/f.variances[k], loadings)
	}
	m.Base = onD[0] - floats.Dot(m.Weights, f.x.means)
	for i, word := range z.words {
		m.Weights[word] += coefficients[len(z.d)+i]
	}
	return m
}
