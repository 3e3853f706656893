package econ

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// UnitRoot is an augmented Dickey-Fuller test. A small P says that the series is stationary.
type UnitRoot struct {
	Series       string  `json:"series"`
	Statistic    float64 `json:"statistic"`
	P            float64 `json:"p"`
	Lags         int     `json:"lags"`
	Observations int     `json:"observations"`
	Critical     float64 `json:"critical" doc:"At 5%"`
}

// IsStationary reports whether the unit root is rejected.
func (u UnitRoot) IsStationary() bool { return u.P < DefaultLevel }

// ADF regresses a series' change on a constant, its last level and its earlier changes.
// AIC picks how many of those, up to 12 (n/100)^(1/4), on the rows that all candidates share.
func ADF(v Variable) (UnitRoot, error) {
	if err := checkVaries(v); err != nil {
		return UnitRoot{}, err
	}
	n, changes := len(v.Values), v.Changes()
	fit := func(lags, start int) (equation, error) {
		return explain(changes.from(start), append([]Variable{v.lagged(1, start+1)}, lagsOf([]Variable{changes}, lags, start)...))
	}
	most := min(int(math.Ceil(12*math.Pow(float64(n)/100, 0.25))), n/2-2)
	lags, lowest := 0, math.Inf(1)
	for candidate := 0; candidate <= most; candidate++ {
		e, err := fit(candidate, most)
		if err != nil {
			return UnitRoot{}, err
		}
		if aic := float64(e.Rows)*math.Log(e.ResidualSquares) + 2*float64(candidate); aic < lowest {
			lags, lowest = candidate, aic
		}
	}
	e, err := fit(lags, lags)
	if err != nil {
		return UnitRoot{}, err
	}
	t := e.Coefficients[0] / math.Sqrt(e.Covariance.At(0, 0))
	critical := polynomial(1/float64(e.Rows), -2.86154, -2.8903, -4.234, -40.040) // MacKinnon (2010)
	return UnitRoot{v.Name, t, macKinnonP(t), lags, e.Rows, critical}, nil
}

// macKinnonP is MacKinnon's (1994) response surface for one series with a constant.
func macKinnonP(t float64) float64 {
	switch {
	case t < -18.83:
		return 0
	case t <= -1.61:
		return distuv.UnitNormal.CDF(polynomial(t, 2.1659, 1.4412, 0.038269))
	case t <= 2.74:
		return distuv.UnitNormal.CDF(polynomial(t, 1.7339, 0.93202, -0.12745, -0.010368))
	}
	return 1
}

// polynomial takes its coefficients from the constant up.
func polynomial(x float64, coefficients ...float64) (y float64) {
	for _, c := range slices.Backward(coefficients) {
		y = y*x + c
	}
	return y
}
