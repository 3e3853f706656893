package figure

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"tidings/core/backtest"
)

func (b backtestView) overTime(id, title, yLabel string, unit Unit, note string, series ...Series) Chart {
	return Chart{ID: id, Title: title, Kind: Lines, YLabel: yLabel, Unit: unit, Note: b.caveat(note), X: dateLabels(b.Dates), Series: series}
}

// beforeAndAfter draws the main portfolio's two curves through a transform.
func (b backtestView) beforeAndAfter(transform func([]float64) []float64) []Series {
	return []Series{
		{Name: "After costs", Color: b.color, Y: points(transform(b.main.Net.Value))},
		{Name: "Before costs", Color: faintColor, Y: points(transform(b.main.Gross.Value))},
	}
}

func (b backtestView) benchmarkSeries(values []float64) Series {
	return Series{Name: b.Benchmark.Name, Color: benchmarkColor, Dashed: true, Y: points(values)}
}

// benchmarkLevels returns the benchmark from a base on its first day, with NaN for its gaps.
func (b backtestView) benchmarkLevels(base float64) []float64 {
	levels := slices.Repeat([]float64{math.NaN()}, len(b.Dates))
	for i, v := range b.Benchmark.Value {
		if v != nil {
			levels[i] = *v * base
		}
	}
	return levels
}

// benchmarkBeside starts the benchmark level with a curve, even if the index begins late.
func (b backtestView) benchmarkBeside(value []float64) []float64 {
	if first, _ := b.benchmarkSpan(); first > 0 {
		return b.benchmarkLevels(value[first])
	}
	return b.benchmarkLevels(1)
}

func (b backtestView) valueChart() Chart {
	return b.overTime("backtest-value", "Value of "+b.main.Name, "Value of 1 invested", Number, "Dividends are reinvested.",
		append(b.beforeAndAfter(slices.Clone), b.benchmarkSeries(b.benchmarkBeside(b.main.Net.Value)))...)
}

func (b backtestView) portfoliosChart() Chart {
	chart := b.overTime("backtest-portfolios", "Long-short and its legs", "Value of 1 invested", Number, "After costs.")
	for i, p := range b.Portfolios {
		series := Series{Name: p.Name, Color: FactorColor(i), Y: points(p.Net.Value)}
		if b.isLayer(i) {
			series.Name, series.Color = layerName(i, b.Options.Layers), layerColor(i, b.Options.Layers)
		} else if b.isLayer(0) {
			series.Color, series.Dashed = FactorColor(2), true
			chart.Title, chart.Note = "Layers", chart.Note+" Top minus bottom is hypothetical."
		}
		chart.Series = append(chart.Series, series)
	}
	return chart
}

// relative returns how far a curve is ahead of the benchmark.
func (b backtestView) relative(value []float64) []float64 {
	ahead := b.benchmarkBeside(value)
	for i, level := range ahead {
		ahead[i] = value[i]/level - 1
	}
	return ahead
}

func (b backtestView) excessChart() Chart {
	return b.overTime("backtest-excess", b.main.Name+" relative to the benchmark", "Ahead of the benchmark", Percent,
		"The portfolio's value over the benchmark's, less one.", b.beforeAndAfter(b.relative)...)
}

func (b backtestView) drawdownChart() Chart {
	return b.overTime("backtest-drawdown", "Drawdown of "+b.main.Name, "Below the last peak", Percent, "The starting capital is a peak.",
		b.beforeAndAfter(backtest.Drawdowns)[0], b.benchmarkSeries(backtest.Drawdowns(b.benchmarkLevels(1))))
}

func (b backtestView) yearlyChart() Chart {
	chart := Chart{
		ID: "backtest-yearly", Title: "Return of " + b.main.Name + " by year", Kind: Bars, YLabel: "Return in the year", Unit: Percent,
		Note: b.caveat("The first and last years may be partial."), X: []string{},
		Series: []Series{{Name: "After costs", Color: b.color}, {Name: "Before costs", Color: faintColor}, {Name: b.Benchmark.Name, Color: benchmarkColor}},
	}
	for _, year := range b.main.Years {
		chart.X = append(chart.X, strconv.Itoa(year.Year))
		for i, v := range []*float64{&year.Net, &year.Gross, year.Benchmark} {
			chart.Series[i].Y = append(chart.Series[i].Y, v)
		}
	}
	if len(chart.X) == 0 {
		chart.Series, chart.Empty = []Series{}, "A single day has no return."
	}
	return chart
}

func (b backtestView) sensitivityChart(s backtest.Sensitivity) Chart {
	period, own, _ := b.measure()
	chart := Chart{
		ID: "backtest-sensitivity-" + s.ID, Title: "Sensitivity of " + b.sensitive() + " to " + strings.ToLower(s.Title), Kind: Bars,
		YLabel: period + " return", Unit: Percent, Note: b.caveat("After costs; * marks the reported case."),
	}
	series := Series{Name: period + " return", Color: b.color, Y: make([]*float64, len(s.Cases))}
	for i, c := range s.Cases {
		if chart.X = append(chart.X, caseLabel(c)); c.Performance != nil {
			series.Y[i] = own(*c.Performance)
		}
	}
	chart.Series = []Series{series}
	return chart
}
