package econ

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Variable is a named series without gaps, oldest first.
type Variable struct {
	Name   string
	Values []float64
}

// Changes returns each value less the one before.
func (v Variable) Changes() Variable {
	n := len(v.Values) - 1
	return Variable{"change in " + v.Name, floats.SubTo(make([]float64, n), v.Values[1:], v.Values[:n])}
}

// from drops the first values.
func (v Variable) from(start int) Variable { return Variable{v.Name, v.Values[start:]} }

// lagged returns the values lag steps before those of from(start).
func (v Variable) lagged(lag, start int) Variable {
	return Variable{fmt.Sprintf("%s at lag %d", v.Name, lag), v.Values[start-lag : len(v.Values)-lag]}
}

// lagsOf returns every variable at lag 1, then at lag 2, and so on.
func lagsOf(variables []Variable, lags, start int) (columns []Variable) {
	for lag := 1; lag <= lags; lag++ {
		for _, v := range variables {
			columns = append(columns, v.lagged(lag, start))
		}
	}
	return columns
}

func centred(values []float64) []float64 {
	values = slices.Clone(values)
	floats.AddConst(-stat.Mean(values, nil), values)
	return values
}

// equation is a fitted time-series regression.
type equation struct {
	Fit
	residuals []float64
}

// explain regresses y on a constant and the columns. The constant has no coefficient.
func explain(y Variable, columns []Variable) (equation, error) {
	// The constant is the effect of a single date. Centring first keeps a level far from zero from looking constant.
	model, rows := Model{DateEffects: true}, Rows{Y: centred(y.Values)}
	e, total := equation{residuals: slices.Clone(rows.Y)}, floats.Dot(rows.Y, rows.Y)
	if len(columns) == 0 {
		e.Rows, e.ResidualSquares, e.Freedom = len(rows.Y), total, float64(len(rows.Y)-1)
		return e, nil
	}
	for _, column := range columns {
		model.Regressors, rows.X = append(model.Regressors, Regressor{Name: column.Name}), append(rows.X, centred(column.Values))
	}
	var err error
	if e.Fit, err = Regress(model, slices.Values([]Rows{rows})); err != nil {
		return e, fmt.Errorf("the lagged series are collinear: %w", err)
	}
	if e.ResidualSquares <= collinear*total {
		return e, fmt.Errorf("%q follows exactly from earlier values, so nothing random is left to test", y.Name)
	}
	for j, coefficient := range e.Coefficients {
		floats.AddScaled(e.residuals, -coefficient, rows.X[j])
	}
	return e, nil
}

// explainEach regresses each variable, from start on, on the same columns.
func explainEach(variables []Variable, start int, columns []Variable) (equations []equation, err error) {
	equations = make([]equation, len(variables))
	for i, v := range variables {
		if equations[i], err = explain(v.from(start), columns); err != nil {
			return nil, err
		}
	}
	return equations, nil
}
