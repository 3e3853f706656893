package figure

import (
	"fmt"
	"slices"
	"strconv"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"tidings/core/backtest"
)

// ledgerColumns makes some columns of text, then columns of numbers.
func ledgerColumns(text int, names ...string) []Column {
	columns := make([]Column, len(names))
	for i, name := range names {
		columns[i] = Column{Name: name, Numeric: i >= text}
	}
	return columns
}

// thousands writes a whole number with separators.
func thousands(v float64) string { return message.NewPrinter(language.English).Sprintf("%.0f", v) }

// byPortfolio makes a table with a row for each portfolio; cells returns nil to leave one out.
func (b backtestView) byPortfolio(title, note string, names []string, cells func(backtest.Portfolio) []string) Table {
	table := Table{Title: title, Note: note, Columns: ledgerColumns(1, append([]string{"Portfolio"}, names...)...)}
	for i, p := range b.Portfolios {
		if row := cells(p); row != nil {
			table.Rows = append(table.Rows, append([]string{b.label(i)}, row...))
		}
	}
	return table
}

func (b backtestView) returnsTable() Table {
	period, own, _ := b.measure()
	cells := func(net, gross backtest.Performance) []string {
		return []string{percent(&net.TotalReturn), percent(net.AnnualReturn), percent(net.Volatility), Decimal(net.Sharpe, 2), percent(&net.MaxDrawdown), percent(own(gross)), Decimal(gross.Sharpe, 2)}
	}
	table := b.byPortfolio("Return and risk", "After costs; the last two columns, marked gross, are before them.",
		[]string{"Total", "Annual", "Volatility", "Sharpe", "Drawdown", period + " gross", "Sharpe gross"},
		func(p backtest.Portfolio) []string { return cells(p.Net.Performance, p.Gross.Performance) })
	table.Rows = append(table.Rows, append([]string{"Benchmark"}, cells(b.Benchmark.Performance, b.Benchmark.Performance)...))
	if first, last := b.benchmarkSpan(); last-first+1 < len(b.Dates) {
		table.Note += fmt.Sprintf(" The benchmark's row covers %s to %s.", b.Dates[first], b.Dates[last])
	}
	return table
}

func (b backtestView) relativeTable() Table {
	period, _, excess := b.measure()
	return b.byPortfolio("Against the benchmark", "After costs. IR is the information ratio. Alpha and market add up to 252 times the mean daily return; t is alpha's, by Newey-West.",
		[]string{period + " excess", "IR", "Days won", "Months won", "Beta", "Alpha", "t", "Market"},
		func(portfolio backtest.Portfolio) []string {
			p := portfolio.Net.Performance
			return []string{
				percent(excess(p)), Decimal(p.InformationRatio, 2), percent(p.DailyWinRate), percent(p.MonthlyWinRate),
				Decimal(p.Beta, 2), percent(p.AlphaPart), Decimal(p.AlphaT, 2), percent(p.MarketPart),
			}
		})
}

func (b backtestView) tradingTable() Table {
	kinds := []string{"Commission", "Stamp duty", "Slippage"}
	if b.Options.Cost != nil {
		kinds = []string{"All-in costs"}
	}
	note := fmt.Sprintf("Turnover is the share replaced at a rebalancing, and Yearly how many times a year the whole is. Costs are money paid, from a capital of %s.", thousands(b.Options.Capital))
	return b.byPortfolio("Trading and costs", note, append([]string{"Invested", "Turnover", "Yearly", "Trades"}, kinds...), func(p backtest.Portfolio) []string {
		if p.Costs == nil {
			return nil
		}
		row := []string{percent(p.Invested), percent(p.Net.Performance.Turnover), Decimal(p.Net.Performance.AnnualTurnover, 1), thousands(float64(p.Trades))}
		if b.Options.Cost != nil {
			return append(row, thousands(p.Costs.AllIn))
		}
		return append(row, thousands(p.Costs.Commission), thousands(p.Costs.StampDuty), thousands(p.Costs.Slippage))
	})
}

func (b backtestView) yearlyTable() Table {
	table := Table{
		Title: b.main.Name + " by year", Note: "Not annualised. A year at either end of which the benchmark has no level has no excess return.", Rows: [][]string{},
		Columns: ledgerColumns(1, "Year", "Days", "Before costs", "After costs", "Benchmark", "Excess", "Sharpe", "Drawdown"),
	}
	for _, y := range b.main.Years {
		table.Rows = append(table.Rows, []string{
			strconv.Itoa(y.Year), strconv.Itoa(y.Days), percent(&y.Gross), percent(&y.Net), percent(y.Benchmark), percent(y.Excess), Decimal(y.Sharpe, 2), percent(&y.MaxDrawdown),
		})
	}
	return table
}

func (b backtestView) sensitivityTable() Table {
	period, own, excess := b.measure()
	table := Table{
		Title: "Sensitivity of " + b.sensitive(), Note: "Each row trades again with one option changed; * marks the one reported above.",
		Columns: ledgerColumns(2, "Option", "Case", period+" return", "Excess", "Sharpe", "Drawdown", "Turnover"),
	}
	for _, s := range b.Sensitivities {
		option := s.Title
		for _, c := range s.Cases {
			figures := slices.Repeat([]string{Missing}, 5)
			if p := c.Performance; p != nil {
				figures = []string{percent(own(*p)), percent(excess(*p)), Decimal(p.Sharpe, 2), percent(&p.MaxDrawdown), percent(p.Turnover)}
			}
			table.Rows, option = append(table.Rows, append([]string{option, caseLabel(c)}, figures...)), ""
		}
	}
	return table
}

// sensitive names the portfolio of the sensitivities, whose number changes with that of the layers.
func (b backtestView) sensitive() string {
	if b.isLayer(b.Headline) {
		return "the highest layer"
	}
	return b.main.Name
}

func caseLabel(c backtest.Case) string {
	if c.Chosen {
		return c.Label + " *"
	}
	return c.Label
}
