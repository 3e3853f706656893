package econ

import (
	"errors"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Errors says which dependence a regression's standard errors allow for.
type Errors int

// The kinds of standard error. The small-sample corrections are statsmodels' defaults.
const (
	Plain          Errors = iota
	NeweyWest             // between dates up to Lags apart; with many rows a date, Driscoll-Kraay
	ByDate                // clustered
	ByStock               // clustered
	ByDateAndStock        // clustered both ways
)

func (e Errors) byStock() bool { return e == ByStock || e == ByDateAndStock }

// LongRun returns the sum of a[s] * b[t] over all s and t up to lags apart, with Bartlett
// weights. With a = b of mean zero, it is the Newey-West variance of the sum of a.
func LongRun(a, b []float64, lags int) float64 {
	sum := floats.Dot(a, b)
	for lag := 1; lag <= lags && lag < len(a); lag++ {
		sum += Bartlett(lag, lags) * (floats.Dot(a[lag:], b[:len(a)-lag]) + floats.Dot(b[lag:], a[:len(a)-lag]))
	}
	return sum
}

// Bartlett returns the Newey-West weight of a lag from 0 to lags.
func Bartlett(lag, lags int) float64 { return 1 - float64(lag)/float64(lags+1) }

// scores sums regressor times residual, by date and by stock.
type scores struct {
	errors          Errors
	byDate, byStock [][]float64 // a series for each regressor
	seen            []bool      // by stock
	stocks          int
	ownProducts     *mat.SymDense // of each row alone, which two-way clusters count twice
}

func newScores(e Errors, regressors int) *scores {
	return &scores{errors: e, byDate: make([][]float64, regressors), byStock: make([][]float64, regressors), ownProducts: mat.NewSymDense(regressors, nil)}
}

// add takes one date, and overwrites x.
func (s *scores) add(x [][]float64, residuals []float64, stocks []int32) {
	for j := range x {
		floats.Mul(x[j], residuals)
		s.byDate[j] = append(s.byDate[j], floats.Sum(x[j]))
	}
	if s.errors.byStock() {
		s.addByStock(x, stocks)
	}
	if s.errors == ByDateAndStock {
		addProducts(s.ownProducts, x)
	}
}

func (s *scores) addByStock(x [][]float64, stocks []int32) {
	for _, stock := range stocks {
		s.seen = extend(s.seen, int(stock)+1)
		if !s.seen[stock] {
			s.seen[stock] = true
			s.stocks++
		}
	}
	for j, column := range x {
		sums := extend(s.byStock[j], len(s.seen))
		for i, stock := range stocks {
			sums[stock] += column[i]
		}
		s.byStock[j] = sums
	}
}

// extend pads s with zeros to at least the given length.
func extend[T any](s []T, length int) []T { return append(s, make([]T, max(0, length-len(s)))...) }

// covariance returns that of the coefficients, and its degrees of freedom.
func (s *scores) covariance(fit Fit, inverse *mat.Dense, parameters, lags int) (*mat.Dense, float64, error) {
	freedom := fit.Rows - parameters
	var covariance mat.Dense
	if s.errors == Plain {
		covariance.Scale(fit.ResidualSquares/float64(freedom), inverse)
		return &covariance, float64(freedom), nil
	}
	correction := func(clusters int) float64 {
		return float64(clusters) / float64(clusters-1) * float64(fit.Rows-1) / float64(fit.Rows-parameters)
	}
	byDate := func(i, j int) float64 { return correction(fit.Dates) * floats.Dot(s.byDate[i], s.byDate[j]) }
	byStock := func(i, j int) float64 { return correction(s.stocks) * floats.Dot(s.byStock[i], s.byStock[j]) }
	var cell func(i, j int) float64
	switch s.errors {
	case NeweyWest:
		cell = func(i, j int) float64 { return LongRun(s.byDate[i], s.byDate[j], lags) }
		freedom = min(freedom, fit.Dates-1)
	case ByDate:
		cell, freedom = byDate, fit.Dates-1
	case ByStock:
		cell, freedom = byStock, s.stocks-1
	default:
		cell = func(i, j int) float64 {
			return byDate(i, j) + byStock(i, j) - correction(fit.Rows)*s.ownProducts.At(i, j)
		}
		freedom = min(fit.Dates, s.stocks) - 1
	}
	if freedom < 1 {
		return nil, 0, errors.New("these standard errors need at least two dates or stocks to compare")
	}
	var middle mat.Dense
	middle.Apply(func(i, j int, _ float64) float64 { return cell(i, j) }, inverse)
	covariance.Product(inverse, &middle, inverse)
	return &covariance, float64(freedom), nil
}
