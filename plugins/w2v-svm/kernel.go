package main

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"tidings/plugins/internal/text"
	"tidings/plugins/sdk"
)

// kernel is Nyström's approximation of exp(-Gamma·|a-b|²): features whose products equal it wherever a or b is a landmark.
type kernel struct {
	Gamma     float64
	Landmarks *mat.Dense // [landmark, width]
	Whitener  *mat.Dense // [landmark, landmark]
}

// newKernel sets Gamma to 1 / (width · the variance of all training values), as scikit-learn does.
func newKernel(training, landmarks [][]float32) (kernel, error) {
	var sum, squares, count float64
	for _, row := range training {
		for _, value := range row {
			sum, squares, count = sum+float64(value), squares+float64(value)*float64(value), count+1
		}
	}
	k := kernel{Gamma: 1 / (float64(len(training[0])) * (squares/count - sum*sum/count/count)), Landmarks: widen(landmarks)}
	gram := mat.NewSymDense(len(landmarks), k.similarities(k.Landmarks).RawMatrix().Data)
	for i := range landmarks {
		gram.SetSym(i, i, 1+1e-8) // two landmarks may be alike
	}
	var cholesky mat.Cholesky
	var upper mat.TriDense
	if !cholesky.Factorize(gram) {
		return k, fmt.Errorf("%w: the training texts all have the same vector", sdk.ErrUnfit)
	}
	cholesky.UTo(&upper)
	err := upper.InverseTri(&upper)
	k.Whitener = mat.DenseCopyOf(&upper)
	return k, err
}

func widen(rows [][]float32) *mat.Dense {
	x := mat.NewDense(len(rows), len(rows[0]), nil)
	x.Apply(func(i, j int, _ float64) float64 { return float64(rows[i][j]) }, x)
	return x
}

// similarities returns the kernel of each row of x with each landmark.
func (k kernel) similarities(x *mat.Dense) *mat.Dense {
	norms := func(m *mat.Dense) (squares []float64) {
		for i := range m.RawMatrix().Rows {
			squares = append(squares, floats.Dot(m.RawRowView(i), m.RawRowView(i)))
		}
		return squares
	}
	var products mat.Dense
	products.Mul(x, k.Landmarks.T())
	ofRows, ofLandmarks := norms(x), norms(k.Landmarks)
	products.Apply(func(i, j int, product float64) float64 {
		return math.Exp(-k.Gamma * (ofRows[i] + ofLandmarks[j] - 2*product))
	}, &products)
	return &products
}

// expand returns each row's similarities, and then a 1 for the intercept.
func (k kernel) expand(rows [][]float32) *mat.Dense {
	count := k.Landmarks.RawMatrix().Rows
	x := mat.NewDense(len(rows), count+1, nil)
	text.EachRange(len(rows), func(start, end int) {
		x.Slice(start, end, 0, count).(*mat.Dense).Copy(k.similarities(widen(rows[start:end])))
		for i := start; i < end; i++ {
			x.Set(i, count, 1)
		}
	})
	return x
}

// toFeatures returns what an expanded row is multiplied by to give its features.
// There are fewer weights than rows, so it is applied to those.
func (k kernel) toFeatures() *mat.Dense {
	count := k.Landmarks.RawMatrix().Rows
	m := mat.NewDense(count+1, count+1, nil)
	m.Copy(k.Whitener)
	m.Set(count, count, 1)
	return m
}

// decisions returns the margins of expanded rows.
func (k kernel) decisions(x, weights *mat.Dense) *mat.Dense {
	var values mat.Dense
	values.Product(x, k.toFeatures(), weights)
	return &values
}
