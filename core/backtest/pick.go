package backtest

import (
	"cmp"
	"slices"
)

// The ends of a ranking, which are also the signs of the positions taken there.
const top, bottom = 1.0, -1.0

// pick appends to picks[:0] the n admitted stocks nearest to one end of row t's ranking, the nearest first.
func (p *plan) pick(picks []int32, t, n int, end float64, admit func(stock int32) bool) []int32 {
	order, values := p.Order[t], p.Row(t)
	picks = picks[:0]
	for i := range order {
		stock := order[i]
		if end == top {
			stock = order[len(order)-1-i]
		}
		if len(picks) >= n && values[stock] != values[picks[len(picks)-1]] {
			break
		}
		if admit(stock) {
			picks = append(picks, stock)
		}
	}
	slices.SortFunc(picks, func(a, b int32) int {
		if order := cmp.Compare(end*values[b], end*values[a]); order != 0 {
			return order
		}
		return cmp.Compare(p.x.lottery[a], p.x.lottery[b])
	})
	return picks[:min(n, len(picks))]
}

// decides reports whether row t has scores that can choose K stocks: more than K that all tie cannot.
func (p *plan) decides(t int) bool {
	order := p.Order[t]
	return p.rebalances(t) && len(order) > 0 && (len(order) <= p.K || p.varies(t, order))
}

// alone is the turns of a fund with one account.
func alone(int) []int { return []int{0} }
