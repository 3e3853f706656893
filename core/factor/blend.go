package factor

import (
	"math"

	"tidings/core/market"
)

// Blend returns the weighted mean of panels on the same axes, each clipped and
// standardised date by date. A stock takes the mean of the members that have a
// value for it, and a member that is constant on a date counts as zero.
func Blend(members []market.Panel, weights []float64) market.Panel {
	type scratch struct {
		Sorter
		scores []float64
	}
	blend := market.NewPanel(members[0].Dates, members[0].Tickers)
	market.EachRow(0, len(blend.Dates), func(s *scratch, t int) {
		row, totals := blend.Row(t), make([]float64, len(blend.Tickers))
		clear(row)
		for m, member := range members {
			s.scores = append(s.scores[:0], member.Row(t)...)
			s.Clip(s.scores)
			Standardise(s.scores)
			for stock, score := range s.scores {
				if !math.IsNaN(score) {
					row[stock] += weights[m] * score
					totals[stock] += math.Abs(weights[m])
				}
			}
		}
		for stock, total := range totals {
			row[stock] /= total // NaN where no member has a value
		}
	})
	return blend
}
