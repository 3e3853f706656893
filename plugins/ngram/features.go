package main

// cell is one element of a sparse row.
type cell struct {
	column int32
	value  float32
}

// features is the matrix X = [samples * texts, 1]. The product is never
// formed: a text sits in the samples of several days, and is multiplied only once.
type features struct {
	ngrams  int
	texts   [][]cell // text x n-gram
	samples [][]cell // sample x text; empty if the sample holds no known n-gram
}

// row returns row i of a dense row-major matrix.
func row(matrix []float64, i, width int) []float64 { return matrix[i*width:][:width:width] }

// times returns X * coefficients: the logits, sample x class.
func (f features) times(coefficients []float64, classes int) []float64 {
	logits := multiply(f.samples, multiply(f.texts, coefficients, classes), classes)
	intercepts := row(coefficients, f.ngrams, classes)
	for i := range logits {
		logits[i] += intercepts[i%classes]
	}
	return logits
}

// addTransposeTimes adds X' * bySample to sum, which has the shape of the coefficients.
func (f features) addTransposeTimes(sum, bySample []float64, classes int) {
	byText := make([]float64, len(f.texts)*classes)
	addTransposed(byText, f.samples, bySample, classes)
	addTransposed(sum, f.texts, byText, classes)
	intercepts := row(sum, f.ngrams, classes)
	for i, value := range bySample {
		intercepts[i%classes] += value
	}
}

// multiply returns sparse * dense.
func multiply(sparse [][]cell, dense []float64, width int) []float64 {
	product := make([]float64, len(sparse)*width)
	for i, cells := range sparse {
		for k := range width {
			var sum float64
			for _, c := range cells {
				sum += float64(c.value) * dense[int(c.column)*width+k]
			}
			product[i*width+k] = sum
		}
	}
	return product
}

// addTransposed adds sparse' * dense to sum.
func addTransposed(sum []float64, sparse [][]cell, dense []float64, width int) {
	for i, cells := range sparse {
		for k, factor := range row(dense, i, width) {
			for _, c := range cells {
				sum[int(c.column)*width+k] += float64(c.value) * factor
			}
		}
	}
}
