package graph

import (
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"tidings/core/report/typeset"
)

// newPlot returns bare axes: a ticked base line, and value labels without a line.
func newPlot(values plot.ConstantTicks) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Tick.Label.Handler = tickLabels{}
		axis.Label.TextStyle.Handler = tickLabels{}
	}
	p.Legend.TextStyle.Handler = tickLabels{}
	p.X.LineStyle, p.X.Tick.LineStyle, p.X.Tick.Length, p.X.Padding = axisLine(), axisLine(), 5, 0
	p.Y.Width, p.Y.Tick.Length, p.Y.Padding = 0, 0, 2
	p.Y.Min, p.Y.Max, p.Y.Tick.Marker = values[0].Value, values[len(values)-1].Value, values
	p.Add(grid(values[1:]))
	return p
}

// axes is the block that a plot fills.
func axes(p *plot.Plot, width, height vg.Length) typeset.Block {
	return typeset.Area(width, height, func(c vg.Canvas, r vg.Rectangle) {
		p.Draw(draw.Canvas{Canvas: c, Rectangle: r})
	})
}

// gutter is the indent that lines a plot up with the others.
func gutter(ticks plot.ConstantTicks) vg.Length { return max(0, minGutter-valueLabelWidth(ticks)) }

// grid rules a line at each value, darker at zero.
type grid []plot.Tick

func (g grid) Plot(c draw.Canvas, p *plot.Plot) {
	for _, tick := range g {
		style := draw.LineStyle{Color: typeset.Hairline, Width: 0.4}
		if tick.Value == 0 {
			style = axisLine()
		}
		y := c.Y(p.Y.Norm(tick.Value))
		c.StrokeLine2(style, c.Min.X, y, c.Max.X, y)
	}
}

func axisLine() draw.LineStyle { return draw.LineStyle{Color: typeset.Muted, Width: 0.5} }

// valueLabelWidth bounds the width that the value axis takes from the plot.
func valueLabelWidth(ticks plot.ConstantTicks) vg.Length {
	var widest vg.Length
	for _, tick := range ticks {
		widest = max(widest, labelStyle(typeset.Left).Width(tick.Label))
	}
	return widest + 4
}

// tickLabels has gonum set its text through package typeset.
type tickLabels struct{}

func (tickLabels) Cache() *font.Cache { return nil }

func (tickLabels) Lines(label string) []string { return strings.Split(label, "\n") }

func (tickLabels) Extents(font.Font) font.Extents {
	leading := labelStyle(typeset.Left).Leading()
	return font.Extents{Ascent: leading, Height: leading}
}

func (tickLabels) Box(line string, _ font.Font) (width, height, depth vg.Length) {
	style := labelStyle(typeset.Left)
	return style.Width(line), style.Leading(), 0
}

func (tickLabels) Draw(c vg.Canvas, label string, style text.Style, at vg.Point) {
	block := labelStyle(typeset.Align(-style.XAlign)).Label(label)
	at.Y += block.Height * vg.Length(1+style.YAlign)
	block.Draw(c, at)
}
