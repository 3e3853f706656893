package figure

import (
	"fmt"

	"tidings/core/backtest"
	"tidings/core/tally"
)

func (b backtestView) obstacleTable() Table {
	table := Table{
		Title: "Blocked orders and idle holdings", Note: "An idle holding did not trade, and is counted once for each day on which it was valued at its last price.",
		Columns: ledgerColumns(2, "Portfolio", "Reason", "Blocked orders", "Idle holding-days"),
	}
	for i, p := range b.Portfolios {
		var reasons tally.Counts
		for _, counts := range []tally.Counts{p.Blocked, p.Idle} {
			for _, count := range counts {
				reasons.Add(count.Reason, 1)
			}
		}
		name := b.label(i)
		for _, r := range reasons {
			table.Rows, name = append(table.Rows, []string{name, r.Reason, thousands(float64(p.Blocked.Of(r.Reason))), thousands(float64(p.Idle.Of(r.Reason)))}), ""
		}
	}
	return table
}

func (b backtestView) holdingsTable() Table {
	const most = 30
	table := Table{
		Title:   fmt.Sprintf("Holdings of %s on %s", b.main.Name, b.Dates[len(b.Dates)-1]),
		Columns: ledgerColumns(2, "Ticker", "Status", "Shares", "Price", "Amount", "Weight"),
	}
	for _, h := range b.Holdings[:min(most, len(b.Holdings))] {
		if h.Ticker != "" {
			table.Rows = append(table.Rows, []string{h.Ticker, h.Status, thousands(h.Shares), Decimal(&h.Price, 2), thousands(h.Amount), percent(&h.Weight)})
			table.Note = fmt.Sprintf("The largest %d of %d. Cash: %s.", len(table.Rows), len(b.Holdings), thousands(h.Cash))
		}
	}
	return table
}

func (b backtestView) tradesTable() Table {
	table := Table{Title: "Latest trades of " + b.main.Name, Columns: ledgerColumns(3, "Date", "Ticker", "Side", "Shares", "Price", "Amount", "Costs")}
	for _, t := range b.LatestTrades {
		table.Rows = append(table.Rows, append(orderCells(t.Order), Decimal(new(t.Total()), 2)))
	}
	return table
}

func (b backtestView) blockedTable() Table {
	table := Table{Title: "Latest blocked orders of " + b.main.Name, Columns: ledgerColumns(4, "Reason", "Date", "Ticker", "Side", "Shares", "Price", "Amount")}
	for _, order := range b.LatestBlocked {
		table.Rows = append(table.Rows, append([]string{order.Reason}, orderCells(order.Order)...))
	}
	return table
}

func orderCells(o backtest.Order) []string {
	return []string{o.Date.String(), o.Ticker, o.Side, thousands(o.Shares), Decimal(&o.Price, 2), thousands(o.Amount)}
}
