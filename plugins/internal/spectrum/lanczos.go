// Package spectrum finds eigenvalues of large symmetric matrices that are known only by their products.
package spectrum

import (
	"errors"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/gonum"
	"gonum.org/v1/gonum/mat"
)

// Operator is a symmetric matrix without negative eigenvalues.
type Operator struct {
	Size  int
	Times func(v []float64) []float64
}

// lanczos builds an orthonormal basis in which an operator is tridiagonal.
type lanczos struct {
	Operator
	avoid    [][]float64 // orthonormal vectors that the basis stays clear of
	basis    [][]float64
	diagonal []float64
	// couplings join each vector of the basis to the next. One is 0 where the operator maps the basis into itself.
	couplings []float64
	next      []float64 // nil after such a 0
}

// step adds next to the basis, and finds its successor.
func (l *lanczos) step() {
	const rounding = 1e-12
	v, last := l.next, len(l.basis)
	w := l.Times(v)
	l.basis, l.diagonal = append(l.basis, v), append(l.diagonal, floats.Dot(v, w))
	floats.AddScaled(w, -l.diagonal[last], v)
	if last > 0 {
		floats.AddScaled(w, -l.couplings[last-1], l.basis[last-1])
	}
	coupling := l.propose(w)
	if coupling <= rounding*slices.Max(l.diagonal) {
		coupling, l.next = 0, nil
	}
	l.couplings = append(l.couplings, coupling)
}

// propose makes next the direction of w that is clear of all earlier vectors, and returns w's length along it.
func (l *lanczos) propose(w []float64) (length float64) {
	length = floats.Norm(w, 2)
	for range 2 { // a pass that cancels most of w leaves rounding errors that need another
		for _, v := range slices.Concat(l.avoid, l.basis) {
			floats.AddScaled(w, -floats.Dot(v, w), v)
		}
		before := length
		if length = floats.Norm(w, 2); length > before/2 {
			break
		}
	}
	floats.Scale(1/length, w)
	l.next = w
	return length
}

// ritz returns the tridiagonal's eigenvalues, ascending, and its eigenvectors as columns.
func (l *lanczos) ritz() ([]float64, *mat.Dense, error) {
	size := len(l.diagonal)
	values, vectors := slices.Clone(l.diagonal), mat.NewDense(size, size, nil)
	if !(gonum.Implementation{}).Dsteqr(lapack.EVTridiag, size, values, slices.Clone(l.couplings),
		vectors.RawMatrix().Data, size, make([]float64, 2*size)) {
		return nil, nil, errors.New("the eigenvalues did not converge")
	}
	return values, vectors, nil
}

func draw(size int, from func() float64) []float64 {
	v := make([]float64, size)
	for i := range v {
		v[i] = from()
	}
	return v
}

func newRandom(seed int64) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }
