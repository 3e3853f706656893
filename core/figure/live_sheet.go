package figure

import (
	"fmt"
	"slices"
	"strconv"

	"tidings/core/backtest"
	"tidings/core/evaluate"
	"tidings/core/live"
)

// LiveSheet sets what a portfolio's lists earned beside the backtest.
func LiveSheet(r live.Results, colors Palette) Sheet {
	v := liveView{r, "Live", colors[r.Factor]}
	sheet := Sheet{
		Title: "Live results: " + r.Portfolio, Subtitle: r.Terms.String(), Synthetic: r.Synthetic, Warnings: slices.Clone(r.Warnings), Charts: []Chart{},
		Conventions: append([]string{
			"The lists' orders are filled as the backtest's are, on the prices as they are now and after the same costs. They are not a broker's statement.",
			"The backtest starts from cash on the same day, and trades the factor as it is now, with any text or correction that came late.",
			"Of each date, the last version issued before its execution counts. A list issued later is back-filled, and counts only while the portfolio has no live one.",
		}, r.Notes...),
		Appendix: []Table{},
	}
	if !r.Live && len(r.Lists) > 0 {
		sheet.Title, v.name = "Back-filled results: "+r.Portfolio, "Back-filled"
		sheet.Warnings = slices.Insert(sheet.Warnings, 0, "Every list was issued after its execution time, so this is a rehearsal, not a live record.")
	}
	if len(r.Dates) == 0 {
		sheet.Summary = []Table{v.listsTable()}
		sheet.Warnings = append(sheet.Warnings, "No order has executed yet. Results begin once the prices of an execution day are imported.")
		return sheet
	}
	sheet.Subtitle = fmt.Sprintf("%s to %s · %s", r.Dates[0], r.Dates[len(r.Dates)-1], sheet.Subtitle)
	sheet.Summary, sheet.Charts, sheet.Appendix = []Table{v.performanceTable(), v.icTable()}, v.charts(), []Table{v.listsTable()}
	if len(r.Blocked) > 0 {
		newest := slices.Clone(r.Blocked)
		slices.Reverse(newest)
		sheet.Appendix = append(sheet.Appendix, missedTable("Orders that were not filled", newest))
	}
	return sheet
}

type liveView struct {
	live.Results
	name  string
	color string // of the factor
}

func (v liveView) performanceTable() Table {
	table := Table{Title: "Returns after costs", Columns: ledgerColumns(1, "", v.name)}
	curves := []backtest.Performance{v.Issued.Performance}
	if v.Backtest != nil {
		table.Columns, curves = ledgerColumns(1, "", v.name, "Backtest"), append(curves, v.Backtest.Performance)
	}
	add := func(name string, cell func(backtest.Performance) string) {
		row := []string{name}
		for _, p := range curves {
			row = append(row, cell(p))
		}
		table.Rows = append(table.Rows, row)
	}
	add("Total return", func(p backtest.Performance) string { return finePercent(&p.TotalReturn) })
	add("Annual return", func(p backtest.Performance) string { return percent(p.AnnualReturn) })
	add("Volatility", func(p backtest.Performance) string { return percent(p.Volatility) })
	add("Sharpe", func(p backtest.Performance) string { return Decimal(p.Sharpe, 2) })
	add("Max drawdown", func(p backtest.Performance) string { return percent(&p.MaxDrawdown) })
	if v.Backtest != nil {
		add("Excess over the benchmark", func(p backtest.Performance) string { return finePercent(p.TotalExcess) })
		table.Rows = append(table.Rows, []string{"Tracking error", finePercent(v.TrackingError), ""}, []string{"Mean overlap of holdings", percent(v.MeanOverlap), ""})
		table.Note = "The tracking error is the annualised deviation of the daily differences from the backtest."
	}
	return table
}

func (v liveView) icTable() Table {
	table := Table{
		Title: "Rank IC of the values as issued", Columns: ledgerColumns(1, "Return", "Dates", "Rank IC", "t", "Backtest"), Rows: [][]string{},
		Note: fmt.Sprintf("On the lists' dates whose return has ended, with at least %d stocks. Backtest is the factor as it is now, on the same dates.", v.Terms.Options.MinStocks),
	}
	for i, ic := range v.IssuedIC {
		now := Missing
		if v.BacktestIC != nil {
			now = Decimal(v.BacktestIC[i].Mean, 4)
		}
		table.Rows = append(table.Rows, []string{evaluate.Options{Horizon: ic.Horizon}.Return(), strconv.Itoa(ic.Days), Decimal(ic.Mean, 4), Decimal(ic.T, 2), now})
	}
	return table
}

func (v liveView) charts() []Chart {
	overTime := func(id, title, yLabel string, unit Unit, note string, series ...Series) Chart {
		chart := Chart{ID: id, Title: title, Kind: Lines, YLabel: yLabel, Unit: unit, Note: note, X: dateLabels(v.Dates), Series: series}
		if len(v.Dates) < 2 {
			chart.Empty = "A curve needs two execution days."
		}
		return chart
	}
	own := func(values []float64) Series { return Series{Name: v.name, Color: v.color, Y: points(values)} }
	tested := func(values []float64) Series {
		return Series{Name: "Backtest", Color: faintColor, Dashed: true, Y: points(values)}
	}
	charts := []Chart{overTime("live-value", "Value of the lists and of the backtest", "Value of 1 invested", Number, "After costs.", own(v.Issued.Value))}
	if v.Backtest != nil {
		charts[0].Series = append(charts[0].Series, tested(v.Backtest.Value), Series{Name: v.Benchmark.Name, Color: benchmarkColor, Dashed: true, Y: v.Benchmark.Value})
		gap := make([]float64, len(v.Dates))
		for i := range gap {
			gap[i] = v.Issued.Value[i] - v.Backtest.Value[i]
		}
		charts = append(charts,
			overTime("live-gap", "The lists less the backtest", "Difference in total return", Percent, "Late text, corrections and days without a list open the gap.", own(gap)),
			overTime("live-overlap", "Holdings shared with the backtest", "Overlap", Percent, "As a share of the larger portfolio's stocks.", own(v.Overlap)))
	}
	if len(v.IssuedIC) > 0 && v.IssuedIC[0].Days > 1 {
		chart := overTime("live-ic", "Cumulative Rank IC with the 1-day return", "Sum of Rank ICs", Number, "Of the values as issued, and of the factor as it is now.", own(v.IssuedIC[0].Cumulative()))
		if chart.X = dateLabels(v.Lists.Counting().Dates()); v.BacktestIC != nil {
			chart.Series = append(chart.Series, tested(v.BacktestIC[0].Cumulative()))
		}
		charts = append(charts, chart)
	}
	return charts
}

func (v liveView) listsTable() Table {
	table := Table{Title: "Lists issued", Columns: ledgerColumns(4, "Date", "Status", "Issued", "Executes", "Version", "Ranked", "Sales", "Purchases", "Warnings"), Rows: [][]string{}}
	for _, l := range slices.Backward(v.Lists) {
		orders := l.Placed(l.Date)
		row := []string{l.Date.String(), Standing(l), live.Moment(l.Issued), live.Moment(l.Executes)}
		for _, count := range []int{l.Version, l.Stocks, len(orders.Sell), len(orders.Buy), len(l.Warnings)} {
			row = append(row, strconv.Itoa(count))
		}
		table.Rows, table.Links = append(table.Rows, row), append(table.Links, Link{Date: l.Date.String()})
	}
	return table
}
