// Package wordvec learns word vectors by word2vec, and reads them from the usual files. It is plain Go.
package wordvec

import "math"

// Vectors is a table with a row for each word.
type Vectors struct {
	Words  []string
	Width  int
	Values []float32 // row after row
}

// Row returns the vector of the word at an index.
func (v Vectors) Row(word int) []float32 { return v.Values[word*v.Width : (word+1)*v.Width] }

// Standardise subtracts the mean vector, and scales the table so that its mean square is 1.
// A network then meets numbers of one size, whatever made the vectors.
func (v Vectors) Standardise() {
	mean := make([]float64, v.Width)
	for i, value := range v.Values {
		mean[i%v.Width] += float64(value) / float64(len(v.Words))
	}
	variance := 0.0
	for i, value := range v.Values {
		deviation := float64(value) - mean[i%v.Width]
		variance += deviation * deviation / float64(len(v.Values))
	}
	if variance == 0 {
		return
	}
	for i, value := range v.Values {
		v.Values[i] = float32((float64(value) - mean[i%v.Width]) / math.Sqrt(variance))
	}
}
