package main

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"

	"tidings/plugins/internal/text"
)

// design is the training texts' features, as the product of x and toFeatures.
type design struct {
	x, toFeatures *mat.Dense
	curvature     mat.SymDense // about that of the mean squared gap, judged by some of the texts
}

func newDesign(k kernel, rows [][]float32) *design {
	const most = 1024
	d, judged := &design{x: k.expand(rows), toFeatures: k.toFeatures()}, min(len(rows), most)
	features := mat.NewDense(judged, d.x.RawMatrix().Cols, nil)
	for i := range judged {
		features.SetRow(i, d.x.RawRowView(i*len(rows)/judged))
	}
	features.Mul(features, d.toFeatures)
	d.curvature.SymOuterK(2/float64(judged), features.T())
	return d
}

// root returns the R for which R'R is the curvature with a penalty. In terms of R·w the loss is nearly round,
// so L-BFGS needs a fraction of the steps.
func (d *design) root(penalty float64) blas64.Triangular {
	const rounding = 1e-9
	size := d.curvature.SymmetricDim()
	sum := mat.NewSymDense(size, nil)
	sum.CopySym(&d.curvature)
	for i := range size {
		sum.SetSym(i, i, sum.At(i, i)+max(penalty, rounding))
	}
	root, _ := lapack64.Potrf(sum.RawSymmetric()) // the penalty makes it positive definite
	return root
}

// separate returns for each class the w that minimises |w|²/2 + c·Σ max(0, 1 - y·w·x)², where y is 1 in the class and -1 outside it.
// It begins at start, unless that is nil.
func (d *design) separate(ctx context.Context, classes []int, count int, c float64, start *mat.Dense) (*mat.Dense, error) {
	rows, width := d.x.Dims()
	penalty := 1 / (c * float64(rows)) // the loss is divided by c·rows, so that one threshold suits all sizes
	root := d.root(penalty)
	weights := mat.NewDense(width, count, nil)
	if start != nil {
		weights.Copy(start)
	}
	first := 0
	if count == 2 { // the two are each other's opposite
		first = 1
	}
	text.Each(count-first, func(task int) {
		class := first + task
		w := d.minimise(ctx, func(row int) bool { return classes[row] == class }, penalty, root, mat.Col(nil, class, weights))
		if weights.SetCol(class, w); count == 2 {
			weights.SetCol(0, floats.ScaleTo(w, -1, w))
		}
	})
	return weights, ctx.Err()
}

// loss returns the objective at w, and its gradient.
func (d *design) loss(w *mat.VecDense, isMember func(row int) bool, penalty float64) (float64, *mat.VecDense) {
	rows, width := d.x.Dims()
	var onX, gradient mat.VecDense
	onX.MulVec(d.toFeatures, w)
	loss, slopes := penalty*mat.Dot(w, w)/2, make([]float64, width)
	for row := range rows {
		y := -1.0
		if isMember(row) {
			y = 1
		}
		if gap := 1 - y*floats.Dot(onX.RawVector().Data, d.x.RawRowView(row)); gap > 0 {
			loss += gap * gap / float64(rows)
			floats.AddScaled(slopes, -2*gap*y/float64(rows), d.x.RawRowView(row))
		}
	}
	gradient.MulVec(d.toFeatures.T(), mat.NewVecDense(width, slopes))
	gradient.AddScaledVec(&gradient, penalty, w)
	return loss, &gradient
}

// minimise searches over v = root·w.
func (d *design) minimise(ctx context.Context, isMember func(row int) bool, penalty float64, root blas64.Triangular, start []float64) []float64 {
	weightsAt := func(v []float64) *mat.VecDense {
		w := mat.NewVecDense(len(v), slices.Clone(v))
		blas64.Trsv(blas.NoTrans, root, w.RawVector())
		return w
	}
	var at []float64
	var loss float64
	var gradient *mat.VecDense
	evaluate := func(v []float64) float64 {
		if !slices.Equal(v, at) {
			at = slices.Clone(v)
			loss, gradient = d.loss(weightsAt(v), isMember, penalty)
			blas64.Trsv(blas.Trans, root, gradient.RawVector())
		}
		return loss
	}
	first := mat.NewVecDense(len(start), slices.Clone(start)).RawVector()
	blas64.Trmv(blas.NoTrans, root, first)
	problem := optimize.Problem{
		Func:   evaluate,
		Grad:   func(into, v []float64) { evaluate(v); copy(into, gradient.RawVector().Data) },
		Status: func() (optimize.Status, error) { return optimize.NotTerminated, ctx.Err() },
	}
	// On a convex loss with a gradient, a line search fails only at the optimum, which the result then holds.
	result, _ := optimize.Minimize(problem, first.Data, &optimize.Settings{GradientThreshold: 1e-5, MajorIterations: 1000}, &optimize.LBFGS{})
	if result == nil {
		return start
	}
	return weightsAt(result.X).RawVector().Data
}
