package figure

import (
	"fmt"
	"slices"
	"strings"

	"tidings/core/backtest"
)

// Traded is one factor's backtest, over the days that it shares with others.
type Traded struct {
	Name string `json:"name"`
	backtest.Report
}

func (t Traded) view() backtestView {
	return backtestView{Report: t.Report, main: t.Portfolios[t.Headline]}
}

// BacktestsSheet sets the main portfolios of several factors side by side.
func BacktestsSheet(all []Traded, colors Palette, synthetic bool) Sheet {
	b := sideBySide(all)
	sheet := Sheet{
		Title: "Backtests side by side", Subtitle: b.subtitle(), Synthetic: synthetic, Warnings: tradedWarnings(all), Conventions: tradedConventions(all),
		Abstract: backtestsAbstract(all), Summary: []Table{b.returnsTable(), b.relativeTable(), b.tradingTable(), yearsByFactor(all)},
	}
	sheet.Summary[0].Note = "Of " + all[0].view().sensitive() + ". " + sheet.Summary[0].Note
	value := b.overTime("backtests-value", "Value of "+all[0].view().sensitive(), "Value of 1 invested", Number, "After costs. Dividends are reinvested.")
	excess := b.overTime("backtests-excess", "Relative to the benchmark", "Ahead of the benchmark", Percent, "After costs: the portfolio's value over the benchmark's, less one.")
	falls := b.overTime("backtests-drawdown", "Drawdown", "Below the last peak", Percent, "After costs. The starting capital is a peak.")
	for _, t := range all {
		own := t.view()
		line := func(values []float64) Series { return Series{Name: t.Name, Color: colors[t.Name], Y: points(values)} }
		value.Series = append(value.Series, line(own.main.Net.Value))
		excess.Series = append(excess.Series, line(own.relative(own.main.Net.Value)))
		falls.Series = append(falls.Series, line(backtest.Drawdowns(own.main.Net.Value)))
	}
	value.Series = append(value.Series, b.benchmarkSeries(b.benchmarkBeside(b.main.Net.Value)))
	sheet.Charts = []Chart{value, excess, falls}
	return sheet
}

// sideBySide views the factors' main portfolios as those of one report, which has the first's benchmark.
func sideBySide(all []Traded) backtestView {
	b := all[0].view()
	b.Portfolios, b.Headline = nil, noHeadline
	for _, t := range all {
		portfolio := t.view().main
		portfolio.Name = t.Name
		b.Portfolios, b.Approximate = append(b.Portfolios, portfolio), b.Approximate || t.Approximate
	}
	return b
}

// tradedWarnings gives a warning once if every factor has it, and otherwise under the factor's name.
func tradedWarnings(all []Traded) []string {
	warnings := []string{}
	for _, t := range all {
		for _, warning := range t.Warnings {
			isOwn := slices.ContainsFunc(all, func(other Traded) bool { return !slices.Contains(other.Warnings, warning) })
			if isOwn && !strings.HasPrefix(warning, t.Name+" ") {
				warning = t.Name + ": " + warning
			}
			warnings = appendNew(warnings, warning)
		}
	}
	return warnings
}

func tradedConventions(all []Traded) []string {
	conventions := []string{fmt.Sprintf("All portfolios start afresh on one day and end on one day. Each factor is treated and traded alone, on the stocks that it covers, "+
		"and is measured against the benchmark on its own schedule; the one shown is that of %s. No difference between them has been tested for significance.", all[0].Name)}
	for _, t := range all {
		conventions = appendNew(conventions, t.Conventions...)
	}
	return conventions
}

func yearsByFactor(all []Traded) Table {
	table := Table{Title: "Return by year", Note: "After costs, not annualised. The first and last years may be partial.", Columns: []Column{{Name: "Portfolio"}}}
	for _, t := range all {
		table.Rows = append(table.Rows, []string{t.Name})
	}
	table.Rows = append(table.Rows, []string{"Benchmark"})
	for y, year := range all[0].view().main.Years {
		addColumn(&table, Column{Name: fmt.Sprint(year.Year), Numeric: true}, func(i int) string {
			if i == len(all) {
				return percent(year.Benchmark)
			}
			return percent(&all[i].view().main.Years[y].Net)
		})
	}
	return table
}
