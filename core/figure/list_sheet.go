package figure

import (
	"fmt"
	"slices"
	"strconv"

	"tidings/core/backtest"
	"tidings/core/live"
	"tidings/core/market"
)

// Standing says whether a list is live, and whether it counts.
func Standing(l live.List) string {
	switch {
	case l.Live && l.Counts:
		return "live"
	case l.Live:
		return "replaced"
	case l.Counts:
		return "back-filled"
	}
	return "back-filled, not counted"
}

// ListSheet lays out an issued list.
func ListSheet(e live.Edition) Sheet {
	v := listView{e}
	sheet := Sheet{
		Title:     fmt.Sprintf("List of %s: %s", e.Date, e.Portfolio),
		Subtitle:  fmt.Sprintf("%s · %s · version %d · %s", v.execution(), e.Terms, e.Version, Standing(e.List)),
		Synthetic: e.Synthetic,
		Warnings:  slices.Concat(e.Notices, e.Warnings),
		Summary:   []Table{v.orderTable("Orders", backtest.Sell, backtest.Buy)},
		Charts:    []Chart{},
		Conventions: append([]string{
			"The orders are those of the backtest's TopK-Dropout, from the holdings that the earlier lists left. Weights, shares and amounts are reckoned at the latest close.",
			"Sell first, each stock whole. A sale that is blocked makes no room: leave out the last purchase, and split the cash over the others. " +
				"The money of a blocked purchase stays in cash. No order carries over; the next list starts from what was filled.",
			"The shares held are those that each amount bought at its execution price, with dividends reinvested, so an account may hold more or fewer. Sell what it holds.",
		}, e.Treatment...),
		Appendix: []Table{v.originTable()},
	}
	if e.Assumed {
		sheet.Conventions = append(sheet.Conventions, "No imported calendar lists the execution day, so it is taken to be the next weekday. After a holiday, trade on the next day that the market opens.")
	}
	for _, table := range []Table{v.missedTable(), v.reasonTable(), v.orderTable("Hold", backtest.Hold), v.rankingTable()} {
		if len(table.Rows) > 0 {
			sheet.Summary = append(sheet.Summary, table)
		}
	}
	return sheet
}

type listView struct{ live.Edition }

func (v listView) execution() string {
	if v.Terms.Trade == market.NextOpen {
		return "Executes at the open, " + live.Moment(v.Executes)
	}
	return "Executes at the close, " + live.Moment(v.Executes)
}

func (v listView) link(ticker string) Link { return Link{Date: v.Date.String(), Ticker: ticker} }

func (v listView) orderTable(title string, actions ...string) Table {
	table := Table{Title: title, Verbatim: []int{2}, Rows: [][]string{}, Columns: ledgerColumns(3, "Action", "Ticker", "Name", "Ranking", "Weight", "Target weight", "Last close")}
	withShares := v.Terms.Options.Trading.Lots
	if withShares {
		table.Columns = append(table.Columns, ledgerColumns(0, "Shares", "Amount")...)
	}
	table.Columns = append(table.Columns, Column{Name: "Reason"})
	for _, o := range v.Orders {
		if !slices.Contains(actions, o.Action) {
			continue
		}
		rank, reason := Missing, o.Reason
		if o.Rank > 0 {
			rank = strconv.Itoa(o.Rank)
		}
		if o.Idle {
			reason += " · did not trade today"
		}
		row := []string{o.Action, o.Ticker, v.About[o.Ticker].Name, rank, percent(&o.Weight), percent(&o.Target), Decimal(&o.Price, 2)}
		if withShares {
			row = append(row, thousands(o.Shares), thousands(o.Amount))
		}
		table.Rows, table.Links = append(table.Rows, append(row, reason)), append(table.Links, v.link(o.Ticker))
	}
	switch {
	case actions[0] == backtest.Hold:
	case len(table.Rows) == 0:
		table.Note = "There is nothing to trade."
	case withShares:
		table.Note = fmt.Sprintf("The portfolio is worth %s, of which %s is cash. Purchases are in board lots at the last close; at another price, keep to the amount.", thousands(v.Worth), thousands(v.Cash))
	default:
		table.Note = "A portfolio that is given a capital also has shares, in board lots."
	}
	return table
}

func (v listView) missedTable() Table {
	return missedTable("Not filled from the list before", v.Missed)
}

func missedTable(title string, missed []backtest.Blocked) Table {
	table := Table{Title: title, Columns: ledgerColumns(4, "Date", "Action", "Ticker", "Reason")}
	for _, b := range missed {
		table.Rows = append(table.Rows, []string{b.Date.String(), b.Side, b.Ticker, b.Reason})
		table.Links = append(table.Links, Link{Date: b.Date.String(), Ticker: b.Ticker})
	}
	return table
}

func (v listView) reasonTable() Table {
	table := Table{
		Title: "The texts behind the orders", Verbatim: []int{3, 6},
		Note: "The texts that contribute most to each stock's value before treatment; in a blend, to that of one of its runs. " +
			"A model that reads several days at once gives them one score, which is shown with their latest text.",
		Columns: append(ledgerColumns(4, "Action", "Ticker", "Time", "Run", "Score", "Contribution"), Column{Name: "Title"}),
	}
	for _, o := range v.Orders {
		for _, r := range v.About[o.Ticker].Reasons {
			if o.Action != backtest.Hold {
				table.Rows = append(table.Rows, []string{o.Action, o.Ticker, r.Time, r.Run, Decimal(&r.Score, 3), Decimal(&r.Contribution, 3), r.Title})
				table.Links = append(table.Links, Link{Date: v.Date.String(), Ticker: o.Ticker, Document: r.Document})
			}
		}
	}
	return table
}

func (v listView) rankingTable() Table {
	table := Table{
		Title: "Ranked stocks", Verbatim: []int{1, 8}, Sortable: true,
		Columns: slices.Concat(ledgerColumns(3, "Ticker", "Name", "Action", "Ranking", "Factor value", "Untreated"), ledgerColumns(1, "Time", "Score"), ledgerColumns(1, "Strongest text")),
	}
	actions := map[string]string{}
	for _, o := range v.Orders {
		actions[o.Ticker] = o.Action
	}
	for _, stock := range v.Ranking {
		about, explained := v.About[stock.Ticker]
		if !explained {
			break
		}
		row := []string{stock.Ticker, about.Name, actions[stock.Ticker], strconv.Itoa(stock.Rank), Decimal(&stock.Value, 3), Decimal(&stock.Raw, 3)}
		if len(about.Reasons) > 0 {
			row = append(row, about.Reasons[0].Time, Decimal(&about.Reasons[0].Score, 3), about.Reasons[0].Title)
		} else {
			row = append(row, "", Missing, "")
		}
		table.Rows, table.Links = append(table.Rows, row), append(table.Links, v.link(stock.Ticker))
	}
	table.Note = fmt.Sprintf("The best %d of %d. The exported ranking has them all.", len(table.Rows), len(v.Ranking))
	return table
}

func (v listView) originTable() Table {
	table := Table{Title: "How this list was made", Columns: ledgerColumns(3, "Factor", "Item", "Value"), Verbatim: []int{0}}
	add := func(run, item, format string, args ...any) {
		table.Rows = append(table.Rows, []string{run, item, fmt.Sprintf(format, args...)})
	}
	add(v.Factor, "Issued", "%s", live.Moment(v.Issued))
	add(v.Factor, "Digest", "%.12s", v.Digest)
	for _, s := range v.Sources {
		add(s.Run, "Texts of the day", "%d, against a usual %d", s.Texts, s.Usual)
		if s.Model != "" {
			add(s.Run, "Model", "in use from %s; the next is due on %s", s.Model, s.NextFit)
		}
	}
	for _, u := range v.Updates {
		add(u.Run, "Update", "new scores: %d; folds trained: %d; %.1f s", u.Scored, u.Fitted, u.Seconds)
		if u.Drifted > 0 {
			add(u.Run, "Models kept", "folds whose training data has since changed: %d", u.Drifted)
		}
	}
	return table
}
