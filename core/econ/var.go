package econ

import (
	"errors"
	"fmt"
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// VAR is a vector autoregression with a constant: y(t) = c + A1 y(t-1) + ... + Ap y(t-p) + u(t).
type VAR struct {
	Series       []string `json:"series"`
	Lags         int      `json:"lags"`
	Observations int      `json:"observations"`
	// Coefficients has a row for each series' equation: every series at lag 1, then at lag 2, and so on.
	Coefficients [][]Estimate `json:"coefficients"`
	Roots        []float64    `json:"roots" doc:"The moduli of the companion matrix's eigenvalues, largest first"`
	Stable       bool         `json:"stable" doc:"Every root is below 1"`

	slopes   *mat.Dense    // [A1 ... Ap]
	noise    *mat.SymDense // the covariance of u
	impact   mat.TriDense  // its lower Cholesky factor
	unscaled mat.Dense     // the inverse of the lags' centred products
}

// FitVAR estimates each equation by least squares. It needs at least one lag.
func FitVAR(variables []Variable, lags int) (*VAR, error) {
	equations, err := explainEach(variables, lags, lagsOf(variables, lags, lags))
	if err != nil {
		return nil, err
	}
	k, first := len(variables), equations[0]
	m := &VAR{Lags: lags, Observations: first.Rows, slopes: mat.NewDense(k, k*lags, nil), Coefficients: make([][]Estimate, k)}
	for i, e := range equations {
		m.Series = append(m.Series, variables[i].Name)
		m.slopes.SetRow(i, e.Coefficients)
		for j := range e.Coefficients {
			m.Coefficients[i] = append(m.Coefficients[i], e.Sum(j))
		}
	}
	m.unscaled.Scale(first.Freedom/first.ResidualSquares, first.Covariance)
	noise, err := residualCovariance(variables, equations, first.Freedom)
	if err != nil {
		return nil, err
	}
	m.noise = mat.NewSymDense(k, nil)
	noise.ToSym(m.noise)
	noise.LTo(&m.impact)
	return m, m.findRoots()
}

// residualCovariance factors the residuals' products over a divisor.
func residualCovariance(variables []Variable, equations []equation, divisor float64) (*mat.Cholesky, error) {
	residuals := make([][]float64, len(equations))
	for i, e := range equations {
		residuals[i] = e.residuals
	}
	products := mat.NewSymDense(len(equations), nil)
	addProducts(products, residuals)
	products.ScaleSym(1/divisor, products)
	var factor mat.Cholesky
	last := len(equations) - 1
	if !factor.Factorize(products) || math.Pow(factor.RawU().At(last, last), 2) <= collinear*products.At(last, last) {
		return nil, fmt.Errorf("%q and %q are collinear: apart from their past they move exactly together; choose two different series",
			variables[0].Name, variables[last].Name)
	}
	return &factor, nil
}

// companion returns the matrix that steps [y(t-1); ...; y(t-p)] one period on.
func (m *VAR) companion() *mat.Dense {
	k, size := m.slopes.Dims()
	companion := mat.NewDense(size, size, nil)
	companion.Copy(m.slopes)
	for i := k; i < size; i++ {
		companion.Set(i, i-k, 1)
	}
	return companion
}

func (m *VAR) findRoots() error {
	var eigen mat.Eigen
	if !eigen.Factorize(m.companion(), mat.EigenNone) {
		return errors.New("the roots of the VAR could not be found; try other --lags")
	}
	for _, root := range eigen.Values(nil) {
		m.Roots = append(m.Roots, cmplx.Abs(root))
	}
	slices.Sort(m.Roots)
	slices.Reverse(m.Roots)
	m.Stable = m.Roots[0] < 1
	return nil
}

// Orders holds the information criteria of VARs with 0, 1, 2, ... lags. Lower is better.
type Orders struct {
	AIC []float64 `json:"aic"`
	SC  []float64 `json:"sc" doc:"Schwarz's criterion, or BIC"`
}

// CompareOrders fits every order up to most on the rows that they share.
func CompareOrders(variables []Variable, most int) (o Orders, err error) {
	k, n := len(variables), float64(len(variables[0].Values)-most)
	for lags := 0; lags <= most; lags++ {
		equations, err := explainEach(variables, most, lagsOf(variables, lags, most))
		if err != nil {
			return o, err
		}
		noise, err := residualCovariance(variables, equations, n)
		if err != nil {
			return o, err
		}
		perRow := float64(k*(k*lags+1)) / n
		o.AIC, o.SC = append(o.AIC, noise.LogDet()+2*perRow), append(o.SC, noise.LogDet()+math.Log(n)*perRow)
	}
	return o, nil
}
