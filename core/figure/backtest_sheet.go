package figure

import (
	"fmt"
	"slices"

	"tidings/core/backtest"
)

// BacktestSheet lays out the backtest of a factor.
func BacktestSheet(name string, r backtest.Report, colors Palette, synthetic bool) Sheet {
	b := backtestView{r, r.Portfolios[r.Headline], colors[name]}
	sheet := Sheet{
		Title:       "Backtest: " + name,
		Subtitle:    b.subtitle(),
		Synthetic:   synthetic,
		Abstract:    b.abstract(name),
		Warnings:    slices.Clone(r.Warnings),
		Summary:     []Table{b.returnsTable(), b.relativeTable(), b.tradingTable(), b.yearlyTable(), b.sensitivityTable()},
		Charts:      []Chart{b.valueChart()},
		Conventions: slices.Clone(r.Conventions),
		Appendix:    slices.DeleteFunc([]Table{b.obstacleTable(), b.holdingsTable(), b.tradesTable(), b.blockedTable()}, func(t Table) bool { return t.Rows == nil }),
	}
	if len(r.Portfolios) > 1 {
		sheet.Charts = append(sheet.Charts, b.portfoliosChart())
	}
	sheet.Charts = append(sheet.Charts, b.excessChart(), b.drawdownChart(), b.yearlyChart())
	for _, s := range r.Sensitivities {
		if len(s.Cases) > 2 { // a pair reads better in the table
			sheet.Charts = append(sheet.Charts, b.sensitivityChart(s))
		}
	}
	return sheet
}

// backtestView is a report with its main portfolio. With no Headline, the portfolios are those of several factors.
type backtestView struct {
	backtest.Report
	main  backtest.Portfolio
	color string // of the factor
}

func (b backtestView) subtitle() string {
	return fmt.Sprintf("%s to %s · %s · %s weights · benchmark: %s", b.Dates[0], b.Dates[len(b.Dates)-1], b.strategy(), b.Options.Weights, b.Benchmark.Name)
}

func (b backtestView) strategy() string {
	switch b.Options.Strategy {
	case backtest.StrategyLayers:
		return fmt.Sprintf("%d layers", b.Options.Layers)
	case backtest.StrategyLongShort:
		return fmt.Sprintf("long-short, %d a leg", b.Options.K)
	}
	return b.main.Name
}

// label names the i-th portfolio.
func (b backtestView) label(i int) string {
	if b.isLayer(i) {
		return "Layer " + layerName(i, b.Options.Layers)
	}
	return b.Portfolios[i].Name
}

func (b backtestView) isLayer(i int) bool {
	return b.Options.Strategy == backtest.StrategyLayers && i < b.Options.Layers && b.Headline != noHeadline
}

const noHeadline = -1

// measure names and picks the return by which portfolios are compared: the annual one, unless the period is too short for it.
func (b backtestView) measure() (name string, own, excess func(backtest.Performance) *float64) {
	if b.main.Net.Performance.AnnualReturn == nil {
		return "Total", func(p backtest.Performance) *float64 { return &p.TotalReturn }, func(p backtest.Performance) *float64 { return p.TotalExcess }
	}
	return "Annual", func(p backtest.Performance) *float64 { return p.AnnualReturn }, func(p backtest.Performance) *float64 { return p.AnnualExcess }
}

// benchmarkSpan returns the first and last day that the benchmark has.
func (b backtestView) benchmarkSpan() (first, last int) {
	first = -1
	for i, v := range b.Benchmark.Value {
		if v != nil {
			if last = i; first < 0 {
				first = i
			}
		}
	}
	return first, last
}

// caveat repeats the gravest warnings under a chart, which may be passed on alone.
func (b backtestView) caveat(note string) string {
	if b.main.Hypothetical {
		note += " Short sales are hypothetical."
	}
	if b.Approximate {
		note += " Price limits are approximate."
	}
	if slices.Contains(b.Benchmark.Value, nil) {
		note += " The index lacks some days."
	}
	return note
}
