// Package graph draws the legend, axes and series of a figure.Chart.
package graph

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"tidings/core/figure"
	"tidings/core/report/typeset"
)

// SyntheticMark is printed on everything that is made from generated data.
const SyntheticMark = "SYNTHETIC DATA · 合成数据"

const (
	labelSize  vg.Length = 7.5
	plotHeight vg.Length = 158
	// minGutter, left of the plot, holds half the first date and lines figures up.
	minGutter vg.Length = 28
	// largest is the greatest magnitude drawn: beyond it the span of an axis could overflow.
	largest = 1e300
)

// Block lays the chart out at the given width, without its title and note.
func Block(chart figure.Chart, synthetic bool, width vg.Length) (typeset.Block, error) {
	low, high, found := extent(chart)
	if chart.Empty == "" && !found && len(chart.Pieces) == 0 {
		chart.Empty = "No values to draw."
	}
	if chart.Empty != "" {
		return typeset.Stack(topLine("", synthetic, width), notice(chart.Empty, width)), nil
	}
	switch chart.Kind {
	case figure.Cloud:
		return typeset.Stack(topLine("", synthetic, width), cloud(chart, width), typeset.Gap(5), legend(chart, width)), nil
	case figure.Passage:
		return typeset.Stack(PassageLines(chart, synthetic, width)...), nil
	case figure.Heat:
		return typeset.Stack(topLine(chart.YLabel, synthetic, width), heat(chart, high, width)), nil
	}

	ticks := valueTicks(low, high, chart.Unit, chart.Kind == figure.Bars || chart.Unit == figure.Count)
	p := newPlot(ticks)
	indent := max(0, minGutter-valueLabelWidth(ticks))
	height := plotHeight
	switch chart.Kind {
	case figure.Lines:
		if err := addLines(p, chart); err != nil {
			return typeset.Block{}, fmt.Errorf("chart %q: %w", chart.ID, err)
		}
	case figure.Curve:
		height += addCategories(p, chart.X, width-indent-valueLabelWidth(ticks))
		places := make([]float64, len(chart.X))
		for i := range places {
			places[i] = float64(i)
		}
		addCurves(p, places, chart.Series)
		if place := slices.Index(chart.X, chart.Mark); place >= 0 && chart.Mark != "" {
			p.Add(mark{place, chart.Mark})
		}
	case figure.Bars:
		height += addCategories(p, chart.X, width-indent-valueLabelWidth(ticks))
		p.Add(bars{chart})
	case figure.Scatter:
		height = scatterHeight
		addScatter(p, chart)
	default:
		return typeset.Block{}, fmt.Errorf("chart %q: cannot draw kind %q; choose lines, curve, bars, cloud, scatter, heat or passage", chart.ID, chart.Kind)
	}
	axes := typeset.Area(width-indent, height, func(c vg.Canvas, r vg.Rectangle) {
		p.Draw(draw.Canvas{Canvas: c, Rectangle: r})
	}).Indent(indent)
	return typeset.Stack(topLine(axisTitle(chart), synthetic, width), axes, typeset.Gap(5), legend(chart, width)), nil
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
		return chart.YLabel + " (%)"
	}
	return chart.YLabel
}

// topLine holds the title of the value axis and, opposite it, the synthetic mark.
func topLine(title string, synthetic bool, width vg.Length) typeset.Block {
	var mark typeset.Block
	if synthetic {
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

// colorOf falls back to grey where a series has no #rrggbb colour.
func colorOf(series figure.Series) typeset.RGB {
	rgb, err := strconv.ParseUint(strings.TrimPrefix(series.Color, "#"), 16, 24)
	if err != nil {
		return typeset.Muted
	}
	return typeset.RGB(rgb)
}
