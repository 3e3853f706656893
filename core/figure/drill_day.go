package figure

import (
	"fmt"
	"slices"

	"tidings/core/backtest"
	"tidings/core/evaluate"
)

// Listing says how a sheet lists stocks or texts.
type Listing struct {
	Names map[string]string // by ticker
	// Rows is the most of one list to show; 0 shows all.
	Rows      int
	Synthetic bool
}

// stockTable starts a table whose rows open with a stock. Of its further columns, so many are text.
func (l Listing) stockTable(title string, text int, columns ...string) Table {
	if len(l.Names) == 0 {
		return Table{Title: title, Columns: ledgerColumns(1+text, slices.Insert(columns, 0, "Ticker")...), Verbatim: []int{}}
	}
	return Table{Title: title, Columns: ledgerColumns(2+text, slices.Insert(columns, 0, "Ticker", "Name")...), Verbatim: []int{1}}
}

// addRow adds a row that is headed by its link's stock or, without one, by a label.
func (l Listing) addRow(table *Table, link Link, label string, cells ...string) {
	row := []string{link.Ticker + label}
	if len(l.Names) > 0 {
		row = append(row, l.Names[link.Ticker])
	}
	table.Rows, table.Links = append(table.Rows, append(row, cells...)), append(table.Links, link)
}

// middle returns the part from <= i < to of a list that is summed in one row, so that both its ends show.
func (l Listing) middle(length int) (from, to int) {
	if l.Rows == 0 || length <= l.Rows+1 {
		return length, length
	}
	return l.Rows / 2, length - l.Rows/2
}

func basisPoints(v *float64) string {
	if v == nil {
		return Missing
	}
	return Decimal(new(*v*10_000), 2)
}

// TradedDaySheet splits one day's return of a portfolio among its stocks.
func TradedDaySheet(factor string, d backtest.Day, l Listing) Sheet {
	sheet := Sheet{
		Title: fmt.Sprintf("%s on %s", d.Name, d.Date), Subtitle: factor + " · after costs", Synthetic: l.Synthetic,
		Summary: []Table{tradedDayTable(d), positionsTable(d, l)},
		Conventions: []string{
			"The return runs from the execution prices of the trading day before to this day's, so a stock bought on the day adds only its cost.",
			"A contribution is the weight before the day times the stock's return, less the cost of trading it. A basis point (bp) is 0.01% of the portfolio's value before the day.",
			"A stock was chosen on the factor's date behind its latest purchase or short sale.",
		},
	}
	if d.BeforeCosts {
		sheet.Subtitle = factor + " · before costs"
	}
	if d.Forgiven != 0 {
		sheet.Warnings = []string{fmt.Sprintf("The portfolio lost all its capital on this day, and its stocks lost %s more.", finePercent(&d.Forgiven))}
	}
	trades := l.stockTable("Trades of the day", 1, "Side", "Tranche", "Shares", "Price", "Amount", "Costs")
	for _, t := range firstRows(d.Trades, l.Rows, &trades) {
		l.addRow(&trades, Link{Date: d.Decided.String(), Ticker: t.Ticker}, "", append(orderRow(t.Order), Decimal(new(t.Total()), 2))...)
	}
	blocked := l.stockTable("Blocked orders", 2, "Reason", "Side", "Tranche", "Shares", "Price", "Amount")
	for _, b := range firstRows(d.Blocked, l.Rows, &blocked) {
		l.addRow(&blocked, Link{Date: d.Decided.String(), Ticker: b.Ticker}, "", slices.Insert(orderRow(b.Order), 0, b.Reason)...)
	}
	sheet.Summary = append(sheet.Summary, slices.DeleteFunc([]Table{trades, blocked}, func(t Table) bool { return t.Rows == nil })...)
	return sheet
}

// firstRows cuts a list short, and says so under its table.
func firstRows[T any](list []T, most int, table *Table) []T {
	if most == 0 || len(list) <= most {
		return list
	}
	table.Note = fmt.Sprintf("The first %d of %d.", most, len(list))
	return list[:most]
}

func orderRow(o backtest.Order) []string {
	return slices.Insert(orderCells(o)[2:], 1, fmt.Sprint(o.Tranche))
}

func tradedDayTable(d backtest.Day) Table {
	return Table{
		Title: "The day", Columns: ledgerColumns(0, "Return", "Price moves, bp", "Costs, bp", "Stocks", "Trades", "Blocked orders"),
		Rows: [][]string{{finePercent(&d.Return), basisPoints(&d.Gain), basisPoints(&d.Cost), fmt.Sprint(len(d.Positions)), fmt.Sprint(len(d.Trades)), fmt.Sprint(len(d.Blocked))}},
	}
}

func positionsTable(d backtest.Day, l Listing) Table {
	table := l.stockTable("Holdings and contributions", 2, "Chosen on", "Status", "Weight before", "Weight after", "Stock's return", "Cost, bp", "Contribution, bp")
	add := func(link Link, label string, p backtest.Position) {
		l.addRow(&table, link, label, link.Date, p.Status, finePercent(&p.Before), finePercent(&p.After), finePercent(p.Return), basisPoints(&p.Cost), basisPoints(&p.Contribution))
	}
	sum := func(positions []backtest.Position) (total backtest.Position) {
		for _, p := range positions {
			total.Before, total.After, total.Cost, total.Contribution = total.Before+p.Before, total.After+p.After, total.Cost+p.Cost, total.Contribution+p.Contribution
		}
		return total
	}
	from, to := l.middle(len(d.Positions))
	for i, p := range d.Positions {
		if i < from || i >= to {
			add(Link{Date: p.Chosen.String(), Ticker: p.Ticker}, "", p)
		} else if i == from {
			add(Link{}, fmt.Sprintf("%d other stocks", to-from), sum(d.Positions[from:to]))
		}
	}
	add(Link{}, "In all", sum(d.Positions))
	return table
}

// RankedDaySheet shows one date of a factor that is tested among so many.
func RankedDaySheet(d evaluate.Day, o evaluate.Options, factors int, l Listing) Sheet {
	sheet := Sheet{
		Title: fmt.Sprintf("%s on %s", d.Factor, d.Date), Subtitle: fmt.Sprintf("return from %s to %s · universe: %s", d.Entry, d.Exit, o.Universe), Synthetic: l.Synthetic,
		Conventions: []string{
			"Values are after treatment, and ranks run from 0% for the lowest to 100% for the highest. Returns are before costs and price limits.",
			"A contribution is the stock's weight in its layer times its return, turned round in the bottom layer. Together they make the spread; a basis point (bp) is 0.01%.",
		},
	}
	if factors > 1 {
		sheet.Conventions = append(sheet.Conventions, fmt.Sprintf("As in the comparison, only the stocks for which all %d factors have a value are tested.", factors))
	}
	if d.Entry == "" {
		sheet.Subtitle, sheet.Warnings = "universe: "+o.Universe, []string{fmt.Sprintf("No stock has a %s from this date yet, so it has no Rank IC.", o.Return())}
	}
	summary := Table{Title: "The day", Columns: ledgerColumns(0, "Rank IC", "Stocks"), Rows: [][]string{{Decimal(d.RankIC, 4), fmt.Sprint(d.Stocks)}}}
	if len(d.Layers) == 0 {
		sheet.Summary, sheet.Warnings = []Table{summary}, append(sheet.Warnings, fmt.Sprintf("Layers need %d stocks with differing values, which this date lacks.", o.Trading.MinStocks))
		return sheet
	}
	addColumn(&summary, Column{Name: "Spread", Numeric: true}, func(int) string { return finePercent(d.Spread) })
	for k, mean := range slices.Backward(d.Layers) {
		addColumn(&summary, Column{Name: "Layer " + layerName(k, len(d.Layers)), Numeric: true}, func(int) string { return finePercent(mean) })
	}
	sheet.Summary = []Table{summary, membersTable("Top layer", d.Date, d.Top, l), membersTable("Bottom layer", d.Date, d.Bottom, l)}
	return sheet
}

func membersTable(title, date string, members []evaluate.Member, l Listing) Table {
	table := l.stockTable(title, 0, "Factor value", "Rank", "Weight", "Forward return", "Contribution, bp")
	addSum := func(label string, members []evaluate.Member) {
		weight, contribution := 0.0, new(0.0)
		for _, m := range members {
			if weight += m.Weight; m.Contribution == nil {
				contribution = nil
			} else if contribution != nil {
				*contribution += *m.Contribution
			}
		}
		l.addRow(&table, Link{}, label, "", "", finePercent(&weight), "", basisPoints(contribution))
	}
	from, to := l.middle(len(members))
	for i, m := range members {
		if i < from || i >= to {
			l.addRow(&table, Link{Date: date, Ticker: m.Ticker}, "", Decimal(&m.Value, 3), percent(&m.Rank), finePercent(&m.Weight), finePercent(m.Return), basisPoints(m.Contribution))
		} else if i == from {
			addSum(fmt.Sprintf("%d other stocks", to-from), members[from:to])
		}
	}
	addSum("In all", members)
	return table
}
