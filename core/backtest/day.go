package backtest

import (
	"cmp"
	"slices"
	"strings"

	"tidings/core/market"
)

// Day splits one day's return of a portfolio among its stocks.
type Day struct {
	market.Nearby
	Decided     market.Date `json:"decided" doc:"The factor's date behind the day's trades"`
	Portfolio   int         `json:"portfolio" doc:"From 1"`
	Name        string      `json:"name"`
	BeforeCosts bool        `json:"before_costs"`
	Return      float64     `json:"return" doc:"The curve's, since the execution day before; on the first day, since the capital"`
	Gain        float64     `json:"gain" doc:"Of all the positions"`
	Cost        float64     `json:"cost" doc:"Of all the positions"`
	// Forgiven is what a portfolio would have lost beyond its capital.
	Forgiven  float64    `json:"forgiven,omitempty" doc:"The loss beyond the capital, which the return leaves out"`
	Positions []Position `json:"positions" doc:"The highest contribution first"`
	Trades    []Trade    `json:"trades" doc:"The largest first"`
	Blocked   []Blocked  `json:"blocked"`
}

// Position is a stock that was held or traded on a day. Its figures are shares of the portfolio's value before the day.
type Position struct {
	Ticker       string      `json:"ticker"`
	Chosen       market.Date `json:"chosen" doc:"The factor's date behind the latest purchase, or short sale, of what was held"`
	Before       float64     `json:"weight_before" doc:"Negative if short"`
	After        float64     `json:"weight_after" doc:"A share of the value after the day's trades"`
	Return       *float64    `json:"return" doc:"The stock's own; null unless it was held before the day"`
	Gain         float64     `json:"gain" doc:"The weight before, times the return"`
	Cost         float64     `json:"cost"`
	Contribution float64     `json:"contribution" doc:"The gain less the cost"`
	Status       string      `json:"status" doc:"Empty, suspended or delisted"`
}

// add trades one row with a copy of a fund, and enters so many times its figures, and its orders if asked.
func (d *Day) add(p *plan, eve trail, row int, times float64, withOrders bool) {
	tickers, costs := p.x.prices.Tickers, map[string]float64{}
	t := eve.clone()
	t.ledger = newLedger(p.x, LedgerVisitor{
		Trade: func(trade Trade) error {
			if costs[trade.Ticker] += trade.Total(); withOrders {
				d.Trades = append(d.Trades, trade)
			}
			return nil
		},
		Blocked: func(blocked Blocked) error {
			if withOrders {
				d.Blocked = append(d.Blocked, blocked)
			}
			return nil
		},
	}, market.Always)
	t.advance(p, row, make([]float64, len(tickers)))
	d.Return += times * (t.worth/eve.worth - 1)
	for stock, ticker := range tickers {
		cost, traded := costs[ticker]
		if !traded && !eve.holds(stock) {
			continue
		}
		position, price := Position{Ticker: ticker, Chosen: p.x.prices.Dates[t.chosen[stock]], Cost: times * cost / eve.worth}, t.today.price[stock]
		if eve.holds(stock) {
			was := eve.today.price[stock]
			position.Chosen, position.Before, position.Return = p.x.prices.Dates[eve.chosen[stock]], times*eve.units[stock]*was/eve.worth, new(price/was-1)
			position.Gain = position.Before * *position.Return
		}
		if t.holds(stock) && t.worth > 0 {
			position.After = times * t.units[stock] * price / t.worth
		}
		if !p.x.execution.Tradable(t.today.row, stock) {
			position.Status = p.x.absence(t.today.row, stock).String()
		}
		d.Positions = append(d.Positions, position)
	}
}

// finish joins each stock's positions in the funds, adds them up and orders the lists.
func (d *Day) finish() {
	slices.SortStableFunc(d.Positions, func(a, b Position) int { return strings.Compare(a.Ticker, b.Ticker) })
	joined := d.Positions[:0]
	for _, p := range d.Positions {
		if last := len(joined) - 1; last >= 0 && joined[last].Ticker == p.Ticker {
			q := joined[last]
			p.Before, p.After, p.Gain, p.Cost = p.Before+q.Before, p.After+q.After, p.Gain+q.Gain, p.Cost+q.Cost
			p.Chosen, p.Return, joined = max(p.Chosen, q.Chosen), cmp.Or(p.Return, q.Return), joined[:last]
		}
		p.Contribution = p.Gain - p.Cost
		joined = append(joined, p)
	}
	d.Positions = joined
	for _, p := range d.Positions {
		d.Gain, d.Cost = d.Gain+p.Gain, d.Cost+p.Cost
	}
	if d.Return <= -1 {
		d.Return, d.Forgiven = -1, -1-(d.Gain-d.Cost)
	}
	slices.SortStableFunc(d.Positions, func(a, b Position) int { return cmp.Compare(b.Contribution, a.Contribution) })
	slices.SortStableFunc(d.Trades, func(a, b Trade) int { return cmp.Compare(b.Amount, a.Amount) })
}
