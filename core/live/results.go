package live

import (
	"slices"

	"tidings/core/backtest"
	"tidings/core/evaluate"
	"tidings/core/market"
	"tidings/core/store"
)

// Results sets what a portfolio's lists earned beside the backtest of the same days.
type Results struct {
	Portfolio string `json:"portfolio"`
	Factor    string `json:"factor" doc:"Empty once it has been deleted"`
	Terms     Terms  `json:"terms"`
	Live      bool   `json:"live" doc:"False for a rehearsal, whose lists are all back-filled"`
	Lists     Lists  `json:"lists" doc:"In the order of issue, without those of a locked period"`
	backtest.Tracking
	IssuedIC   []evaluate.HorizonIC `json:"issued_rank_ic" doc:"Of the values as issued"`
	BacktestIC []evaluate.HorizonIC `json:"backtest_rank_ic" doc:"Of the factor as it is now, on the same dates"`
	Warnings   []string             `json:"warnings"`
	Notes      []string             `json:"notes"`
	Synthetic  bool                 `json:"synthetic"`
}

// Horizons lists the trading days of the returns with which a portfolio's values are correlated.
func (t Terms) Horizons() []int {
	horizons := []int{1, 5, t.Options.Trading.Hold}
	slices.Sort(horizons)
	return slices.Compact(horizons)
}

// Values lays the lists' rankings out as a factor. There must be one list a date.
func (ls Lists) Values(rankings map[int64][]store.RankedStock, tickers []string) market.Panel {
	values := market.NewPanel(ls.Dates(), tickers)
	for i, l := range ls {
		for _, stock := range rankings[l.ID] {
			if column := market.Find(tickers, stock.Ticker); column >= 0 { // the import of its prices may have been undone
				values.Row(i)[column] = stock.Value
			}
		}
	}
	return values
}

// Missed counts the days of rebalancing that have no list, from the first list to the day before the last trading day.
func (ls Lists) Missed(days []market.Date, rebalance string) (missed int) {
	issued := ls.Dates()
	for t, day := range days[:len(days)-1] {
		if len(ls) > 0 && day > issued[0] && market.Find(issued, day) < 0 && evaluate.EndsPeriod(day, days[t+1], rebalance) {
			missed++
		}
	}
	return missed
}
