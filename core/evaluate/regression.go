package evaluate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"tidings/core/econ"
	"tidings/core/factor"
)

// Regression sums up each date's regression of returns on the factor, industry and size.
type Regression struct {
	MeanAbsT     *float64 `json:"mean_abs_t"`
	ShareAbove2  *float64 `json:"share_above_2" doc:"Dates with |t| > 2"`
	MeanT        *float64 `json:"mean_t"`
	FactorReturn Summary  `json:"factor_return" doc:"The factor's coefficient"`
}

// regressor is a section's memory for regressions.
type regressor struct {
	exposures                     factor.Exposures
	stocks, industries            []int32
	xs, ys, logs, weighing, units []float64
	columns, residuals            [][]float64
}

// pairs lists the stocks that have a return and that keep accepts, in the order of their tickers.
func (c *section) pairs(keep func(stock int) bool) []int32 {
	c.stocks = c.stocks[:0]
	for stock, r := range c.returns.values {
		if !math.IsNaN(r) && (keep == nil || keep(stock)) {
			c.stocks = append(c.stocks, int32(stock))
		}
	}
	return c.stocks
}

// pearson returns the plain correlation of values and returns.
func (c *section) pearson() float64 {
	stocks := c.pairs(nil)
	return stat.Correlation(gather(&c.xs, c.factor.values, stocks), gather(&c.ys, c.returns.values, stocks), nil)
}

// regress returns the factor's coefficient and its t, by least squares weighted with the
// square root of float market value. It leaves out the stocks whose weight is unknown.
func (c *section) regress(s *sample) (coefficient, t float64, weightless int) {
	u := c.universe
	stocks := c.pairs(func(stock int) bool { return !u.HasSizes || u.FloatCap(c.t, stock) > 0 })
	if weightless = len(c.factor.order) - len(stocks); len(stocks) < c.MinStocks {
		return math.NaN(), math.NaN(), weightless
	}
	weights := sized(&c.weighing, len(stocks))
	for i, stock := range stocks {
		if weights[i] = 1; u.HasSizes {
			weights[i] = math.Sqrt(u.FloatCap(c.t, int(stock)))
		}
	}
	e := &c.exposures
	if e.Reset(gather(&c.industries, u.Industries(c.t), stocks), weights); u.HasSizes && !s.IsSize {
		e.Add(gather(&c.logs, u.Sizes(c.t), stocks))
	}
	x, y := gather(&c.xs, c.factor.values, stocks), gather(&c.ys, c.returns.values, stocks)
	xx, yy, freedom := e.Remove(x), e.Remove(y), float64(len(stocks)-e.Rank()-1)
	coefficient = e.Dot(x, y) / xx
	if unexplained := yy - coefficient*coefficient*xx; freedom > 0 && unexplained > 1e-12*yy {
		return coefficient, coefficient / math.Sqrt(unexplained/freedom/xx), weightless
	}
	return coefficient, math.NaN(), weightless
}

func summariseRegression(coefficients, ts []float64, overlap int) Regression {
	sizes := slices.DeleteFunc(slices.Clone(ts), math.IsNaN)
	for i, t := range sizes {
		sizes[i] = math.Abs(t)
	}
	above := floats.Count(func(size float64) bool { return size > 2 }, sizes)
	return Regression{mean(sizes), econ.Number(float64(above) / float64(len(sizes))), mean(ts), summarise(coefficients, overlap)}
}
