package econ

import (
	"errors"
	"fmt"
	"iter"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Rows are one date's observations. A regression reads them a date at a time and
// keeps none, so their memory may be reused.
type Rows struct {
	Y       []float64
	X       [][]float64 // a column for each regressor
	Weights []float64   // nil for equal weights
	Stocks  []int32     // for errors by stock: numbers from 0, each at most once a date
}

// EachAsDate makes a time series of the rows: each is a date of its own.
func (r Rows) EachAsDate() iter.Seq[Rows] {
	return func(yield func(Rows) bool) {
		one := Rows{X: make([][]float64, len(r.X))}
		if r.check(len(r.X), false) != nil {
			yield(r) // for the regression to refuse
			return
		}
		for t := range r.Y {
			one.Y = r.Y[t : t+1]
			for j, column := range r.X {
				one.X[j] = column[t : t+1]
			}
			if r.Weights != nil {
				one.Weights = r.Weights[t : t+1]
			}
			if !yield(one) {
				return
			}
		}
	}
}

func (r Rows) check(regressors int, byStock bool) error {
	fits := len(r.X) == regressors && (r.Weights == nil || len(r.Weights) == len(r.Y)) && (!byStock || len(r.Stocks) == len(r.Y))
	for _, column := range r.X {
		fits = fits && len(column) == len(r.Y)
	}
	if !fits {
		return errors.New("the regression's columns differ in number or length")
	}
	for _, weight := range r.Weights {
		if !(weight > 0) {
			return fmt.Errorf("a regression's weights must be positive, but one is %g", weight)
		}
	}
	return nil
}

// columns are one date's regressors and, last, its Y, ready for ordinary least squares.
type columns [][]float64

// load copies the rows, takes out the date's means if asked, and applies the weights.
// It adds the squares that centring removes from each column to absorbed.
func (c columns) load(r Rows, centre bool, absorbed []float64) {
	for j := range c {
		source := r.Y
		if j < len(r.X) {
			source = r.X[j]
		}
		c[j] = append(c[j][:0], source...)
		if centre {
			mean := stat.Mean(source, r.Weights)
			floats.AddConst(-mean, c[j])
			absorbed[j] += mean * mean * r.totalWeight()
		}
		for i, weight := range r.Weights {
			c[j][i] *= math.Sqrt(weight)
		}
	}
}

func (r Rows) totalWeight() float64 {
	if r.Weights == nil {
		return float64(len(r.Y))
	}
	return floats.Sum(r.Weights)
}
