// Package graph draws the legend, axes and series of a figure.Chart.
package graph

import (
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"tidings/core/figure"
	"tidings/core/report/typeset"
)

// SyntheticMark is printed on everything that is made from generated data.
const SyntheticMark = "SYNTHETIC DATA · 模拟数据"

const (
	labelSize  vg.Length = 7.5
	plotHeight vg.Length = 158
	lowestPlot vg.Length = 80
	// minGutter, left of the plot, holds half the first date and lines figures up.
	minGutter vg.Length = 28
	// largest is the greatest magnitude drawn: beyond it the span of an axis could overflow.
	largest = 1e300
)

// Frame is the room for a chart.
type Frame struct {
	Width vg.Length
	// Stretch adds to the usual height of the plot. It may be negative, but a plot never gets too low to read.
	Stretch   vg.Length
	Synthetic bool
}

// drawing is a chart in its frame.
type drawing struct {
	figure.Chart
	Frame
	pens      []pen
	low, high float64
}

// Block lays the chart out without its title and note.
func Block(chart figure.Chart, frame Frame) (typeset.Block, error) {
	low, high, found := extent(chart)
	if chart.Empty == "" && !found && len(chart.Pieces) == 0 {
		chart.Empty = chart.Language.Pick("No values to draw.", "没有可绘制的数值。")
	}
	if chart.Empty != "" {
		return typeset.Stack(topLine("", frame), notice(chart.Empty, frame.Width)), nil
	}
	d, top := drawing{chart, frame, pens(chart.Series), low, high}, topLine(axisTitle(chart), frame)
	switch chart.Kind {
	case figure.Cloud:
		return typeset.Stack(topLine("", frame), cloud(chart, frame.Width), legend(d.Kind, d.pens, frame.Width)), nil
	case figure.Passage:
		return typeset.Stack(PassageLines(chart, frame)...), nil
	case figure.Heat:
		return typeset.Stack(top, heat(chart, high, frame.Width)), nil
	case figure.Scatter:
		return typeset.Stack(top, d.scatter(), legend(d.Kind, d.pens, frame.Width)), nil
	case figure.Lines:
		lines, err := d.overDates()
		if err != nil {
			err = fmt.Errorf("chart %q: %w", chart.ID, err)
		}
		return typeset.Stack(top, lines), err
	case figure.Curve, figure.Bars:
		if needsPanels(chart, frame.Width) {
			return typeset.Stack(top, d.panels()), nil
		}
		height := d.height(plotHeight)
		return typeset.Stack(top, d.overCategories(d.pens, d.valueTicks(steps(height)), frame.Width, height), legend(d.Kind, d.pens, frame.Width)), nil
	}
	return typeset.Block{}, fmt.Errorf("chart %q: cannot draw kind %q; choose lines, curve, bars, cloud, scatter, heat or passage", chart.ID, chart.Kind)
}

func (f Frame) height(usual vg.Length) vg.Length { return max(usual+f.Stretch, lowestPlot) }

// steps is the most steps that a value axis of a height has room for.
func steps(height vg.Length) int { return min(maxValueSteps, int(height/18)) }

func (d drawing) valueTicks(steps int) plot.ConstantTicks {
	return valueTicks(d.low, d.high, d.Unit, d.Kind == figure.Bars || d.Unit == figure.Count, steps)
}

// Value returns the i-th value of a series, or false where it has a gap or no finite number.
func Value(values []*float64, i int) (float64, bool) {
	if i >= len(values) || values[i] == nil {
		return 0, false
	}
	return *values[i], math.Abs(*values[i]) <= largest
}

// interval returns the i-th interval of a series, or false where it lacks an end.
func interval(series figure.Series, i int) (low, high float64, ok bool) {
	low, hasLow := Value(series.Low, i)
	high, hasHigh := Value(series.High, i)
	return low, high, hasLow && hasHigh
}

func extent(chart figure.Chart) (low, high float64, found bool) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, series := range chart.Series {
		for _, point := range drawable(series.Points) {
			low, high, found = min(low, point.Y), max(high, point.Y), true
		}
		for i := range chart.X {
			if y, ok := Value(series.Y, i); ok {
				low, high, found = min(low, y), max(high, y), true
			}
			if bottom, top, ok := interval(series, i); ok {
				low, high = min(low, bottom), max(high, top)
			}
		}
	}
	return low, high, found
}

func axisTitle(chart figure.Chart) string {
	if chart.Unit == figure.Percent && chart.YLabel != "" && !strings.Contains(chart.YLabel, "%") {
		return chart.YLabel + chart.Language.Pick(" (%)", "（%）")
	}
	return chart.YLabel
}

// topLine holds the title of the value axis and, opposite it, the synthetic mark.
func topLine(title string, frame Frame) typeset.Block {
	var mark typeset.Block
	width := frame.Width
	if frame.Synthetic {
		style := typeset.Style{Size: labelSize, Color: typeset.Alert, Align: typeset.Center}
		markWidth := style.Width(SyntheticMark) + 10
		width -= markWidth
		mark = style.Paragraph(SyntheticMark, markWidth).On(typeset.AlertTint, markWidth).Indent(width)
	}
	return typeset.Stack(typeset.Overlay(labelStyle(typeset.Left).Paragraph(title, width-6), mark), typeset.Gap(2))
}

func notice(sentence string, width vg.Length) typeset.Block {
	const padding = 22
	style := typeset.Style{Size: 9, Color: typeset.Muted, Align: typeset.Center}
	text := style.Paragraph(sentence, width-2*padding).Indent(padding)
	return typeset.Stack(typeset.Gap(padding), text, typeset.Gap(padding)).On(typeset.Shade, width)
}

func labelStyle(align typeset.Align) typeset.Style {
	return typeset.Style{Size: labelSize, Color: typeset.Muted, Align: align}
}
