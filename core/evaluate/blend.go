package evaluate

import (
	"slices"

	"tidings/core/factor"
	"tidings/core/market"
)

// Blend joins factors with factor.Blend, over the days that all of them span. Between
// its dates, a weekly or monthly member stands in with its latest values.
func Blend(members []Candidate, weights []float64, prices *market.Prices) (market.Panel, error) {
	l, err := newLab(members, Data{Prices: prices}, Options{MinStocks: 2})
	if err != nil {
		return market.Panel{}, err
	}
	panels := make([]market.Panel, len(members))
	for i, member := range members {
		whole := place(member, prices) // with the dates before the period
		panels[i] = market.NewPanel(prices.Dates, prices.Tickers)
		market.EachRow(l.from, l.to, func(buffer *[]float64, t int) {
			if slices.ContainsFunc(l.subjects, func(s *subject) bool { return s.counts[t] > 0 }) {
				copy(panels[i].Row(t), whole.known(t, buffer))
				dropInfinite(panels[i].Row(t))
			}
		})
	}
	return factor.Blend(panels, weights), nil
}
