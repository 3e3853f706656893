package econ

import (
	"errors"
	"fmt"
	"iter"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Regressor names a column. A constant is a column like any other.
type Regressor struct {
	Name string
	// Optional marks a control that is dropped, not refused, when the columns before it explain it.
	Optional bool
}

// Model describes a least-squares regression.
type Model struct {
	Regressors  []Regressor
	DateEffects bool // absorb an intercept for each date
	Errors      Errors
	Lags        int // of NeweyWest errors
}

// Fit is an estimated Model. A dropped regressor has a coefficient and a variance of 0.
type Fit struct {
	Coefficients    []float64
	Dropped         []bool
	Covariance      *mat.Dense
	Rows, Dates     int
	ResidualSquares float64 // weighted
	Freedom         float64 // of the t statistics: rows less parameters, or clusters less one
}

// Sum estimates the sum of the coefficients at the given positions, or a single one.
// It has no value if one of them was dropped.
func (f Fit) Sum(positions ...int) Estimate {
	var value, variance float64
	for _, i := range positions {
		if f.Dropped[i] {
			return Estimate{}
		}
		value += f.Coefficients[i]
		for _, j := range positions {
			variance += f.Covariance.At(i, j)
		}
	}
	return NewEstimate(value, variance, f.Freedom)
}

// Regress fits the model to dates in order. It reads them twice, and holds one at a time.
func Regress(m Model, dates iter.Seq[Rows]) (Fit, error) {
	if len(m.Regressors) == 0 {
		return Fit{}, errors.New("a regression needs a regressor")
	}
	sums, err := m.sumProducts(dates)
	if err != nil {
		return Fit{}, err
	}
	inverse, parameters, err := m.invert(sums)
	if err != nil {
		return Fit{}, err
	}
	k := len(m.Regressors)
	var coefficients mat.VecDense
	coefficients.MulVec(inverse, mat.NewVecDense(k, mat.Col(nil, k, sums.products)[:k]))
	fit := Fit{Coefficients: coefficients.RawVector().Data, Rows: sums.rows, Dates: sums.dates}
	for j := range k {
		fit.Dropped = append(fit.Dropped, inverse.At(j, j) == 0)
	}

	scores := newScores(m.Errors, k)
	c, absorbed := make(columns, k+1), make([]float64, k+1)
	for rows := range dates {
		if len(rows.Y) == 0 {
			continue
		}
		c.load(rows, m.DateEffects, absorbed)
		residuals := c[k]
		for j, coefficient := range fit.Coefficients {
			floats.AddScaled(residuals, -coefficient, c[j])
		}
		fit.ResidualSquares += floats.Dot(residuals, residuals)
		scores.add(c[:k], residuals, rows.Stocks)
	}
	fit.Covariance, fit.Freedom, err = scores.covariance(fit, inverse, parameters, m.Lags)
	return fit, err
}

// moments are the sums that the coefficients depend on.
type moments struct {
	products    *mat.SymDense // of the columns, Y last
	absorbed    []float64     // each column's squares that the date effects took
	rows, dates int
}

func (m Model) sumProducts(dates iter.Seq[Rows]) (moments, error) {
	c := make(columns, len(m.Regressors)+1)
	sums := moments{products: mat.NewSymDense(len(c), nil), absorbed: make([]float64, len(c))}
	for rows := range dates {
		if err := rows.check(len(m.Regressors), m.Errors.byStock()); err != nil {
			return sums, err
		}
		if len(rows.Y) > 0 {
			c.load(rows, m.DateEffects, sums.absorbed)
			addProducts(sums.products, c)
			sums.rows, sums.dates = sums.rows+len(rows.Y), sums.dates+1
		}
	}
	if !Finite(sums.products.Trace()) {
		return sums, errors.New("the regression's data holds a missing, infinite or enormous value")
	}
	return sums, nil
}

// addProducts adds the dot product of every pair of columns.
func addProducts(sum *mat.SymDense, c [][]float64) {
	for i := range c {
		for j := i; j < len(c); j++ {
			sum.SetSym(i, j, sum.At(i, j)+floats.Dot(c[i], c[j]))
		}
	}
}

// collinear is the share of a column's squares below which what is left of it is rounding.
const collinear = 1e-11

// invert returns the inverse of X'X, with zeros for dropped regressors, and the number of
// parameters. It sweeps the columns in order, so it can name the one that adds nothing.
func (m Model) invert(sums moments) (inverse *mat.Dense, parameters int, err error) {
	k := len(m.Regressors)
	if m.DateEffects {
		parameters = sums.dates
	}
	inverse = mat.NewDense(k, k, nil)
	for j, regressor := range m.Regressors {
		products := mat.NewVecDense(k, mat.Col(nil, j, sums.products)[:k])
		var onEarlier mat.VecDense
		onEarlier.MulVec(inverse, products)
		left := products.AtVec(j) - mat.Dot(&onEarlier, products)
		adds := left > collinear*(products.AtVec(j)+sums.absorbed[j])
		switch {
		case !adds && regressor.Optional:
			continue
		case sums.rows <= parameters+1:
			return nil, 0, fmt.Errorf("%d rows are too few for %s", sums.rows, m.describe(sums.dates))
		case !adds:
			return nil, 0, fmt.Errorf("%q does not vary apart from the other regressors, so its effect cannot be estimated", regressor.Name)
		}
		onEarlier.SetVec(j, -1)
		inverse.RankOne(inverse, 1/left, &onEarlier, &onEarlier)
		parameters++
	}
	return inverse, parameters, nil
}

func (m Model) describe(dates int) string {
	if m.DateEffects {
		return fmt.Sprintf("%d regressors and %d date effects", len(m.Regressors), dates)
	}
	return fmt.Sprintf("%d regressors", len(m.Regressors))
}
