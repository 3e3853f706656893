package backtest

import "math"

// Curve is a portfolio's history.
type Curve struct {
	// Value is the worth of 1 invested, on each execution day after its trades.
	Value []float64
	// Turnover is the mean share of a tranche replaced at a rebalancing after the first, or NaN.
	Turnover float64
}

// TradingDaysPerYear annualises returns.
const TradingDaysPerYear = 252

// TotalReturn returns the whole gain, first costs included.
func (c Curve) TotalReturn() float64 { return c.Value[len(c.Value)-1] - 1 }

// AnnualReturn compounds the whole gain to a year. It is NaN for less than a
// quarter, where compounding would only magnify chance.
func (c Curve) AnnualReturn() float64 {
	years := float64(len(c.Value)-1) / TradingDaysPerYear
	if years < 0.25 {
		return math.NaN()
	}
	return math.Pow(1+c.TotalReturn(), 1/years) - 1
}

// MaxDrawdown returns the deepest fall from a peak, as a negative share. The starting capital is a peak.
func (c Curve) MaxDrawdown() float64 {
	peak, deepest := 1.0, 0.0
	for _, v := range c.Value {
		peak = max(peak, v)
		deepest = min(deepest, v/peak-1)
	}
	return deepest
}
