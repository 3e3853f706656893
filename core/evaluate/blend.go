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
	for i, s := range l.subjects {
		whole := place(s.Candidate, prices) // with the dates before the period
		var rows []int
		for t, r := range whole.source {
			if r >= 0 {
				rows = append(rows, t)
			}
		}
		panels[i] = market.NewPanel(prices.Dates, prices.Tickers)
		periodic := !s.IsDaily && isPeriodic(rows)
		market.EachRow(l.from, l.to, func(buffer *[]float64, t int) {
			day := t
			if periodic && slices.ContainsFunc(l.subjects, func(other *subject) bool { return other.source[t] >= 0 }) {
				day = whole.latest(t)
			}
			copy(panels[i].Row(t), whole.row(day, buffer))
		})
	}
	return factor.Blend(panels, weights), nil
}
