package econ

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Response is how one series answers a one-deviation shock to another. Its lists start at the period of the shock.
type Response struct {
	Shock          string    `json:"shock"`
	Series         string    `json:"series"`
	Values         []float64 `json:"values"`
	StandardErrors []float64 `json:"standard_errors"`
	VarianceShares []float64 `json:"variance_shares" doc:"The shock's share of the series' forecast-error variance, 1, 2, ... periods ahead"`
}

// Responses returns the Cholesky impulse responses: of the first series to each shock, then of
// the second. Within a period, a shock moves only its own series and those after it.
func (m *VAR) Responses(periods int) ([]Response, error) {
	k, size := m.slopes.Dims()
	companion := m.companion()
	// plain[h] answers unit errors. states[h] stacks the answers to the shocks at h, h-1, ..., h-p+1.
	plain, states := make([]*mat.Dense, periods+1), make([]*mat.Dense, periods+1)
	power := mat.NewDense(size, k, nil)
	for i := range k {
		power.Set(i, i, 1)
	}
	for h := range plain {
		plain[h], states[h] = mat.DenseCopyOf(power.Slice(0, k, 0, k)), &mat.Dense{}
		states[h].Mul(power, &m.impact)
		power.Mul(companion, power)
	}
	var responses []Response
	for series := range k {
		for shock := range k {
			r := Response{Shock: m.Series[shock], Series: m.Series[series]}
			var own, all float64
			for h, state := range states {
				row := state.RawRowView(series)
				own, all = own+row[shock]*row[shock], all+floats.Dot(row, row)
				variance := m.slopeVariance(plain[:h], states[:h], series, shock) + m.impactVariance(row, shock)
				if !Finite(variance + all) {
					return nil, fmt.Errorf("the VAR explodes, so its responses overflow after %d periods; lower --periods", h)
				}
				r.Values, r.StandardErrors = append(r.Values, row[shock]), append(r.StandardErrors, math.Sqrt(variance))
				r.VarianceShares = append(r.VarianceShares, own/all)
			}
			responses = append(responses, r)
		}
	}
	return responses, nil
}

// slopeVariance is the delta-method variance that the slopes give the response after the given
// periods. With G its gradient in [A1 ... Ap], that is trace(G' noise G unscaled).
func (m *VAR) slopeVariance(plain, states []*mat.Dense, series, shock int) float64 {
	k, size := m.slopes.Dims()
	gradient := mat.NewDense(k, size, nil)
	for h := range plain {
		gradient.RankOne(gradient, 1, plain[h].RowView(series), states[len(states)-1-h].ColView(shock))
	}
	var product mat.Dense
	product.Product(m.noise, gradient, &m.unscaled, gradient.T())
	return product.Trace()
}

// impactVariance is the variance that the Cholesky factor gives one of a series' responses to each shock.
// In the shocks' own units its errors are independent: 1/n below the diagonal, and 1/2n on it.
func (m *VAR) impactVariance(responses []float64, shock int) float64 {
	later := responses[shock+1:]
	return (responses[shock]*responses[shock]/2 + floats.Dot(later, later)) / float64(m.Observations)
}
