package graph

import (
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"tidings/core/figure"
	"tidings/core/report/typeset"
)

const (
	maxBarWidth vg.Length = 30
	// minNameWidth is the least room for a category's name; with less, names are skipped.
	minNameWidth vg.Length = 42
)

// addBars returns the height that wrapped category names add to the plot.
func addBars(p *plot.Plot, chart figure.Chart, width vg.Length) vg.Length {
	style := labelStyle(typeset.Center)
	slot := width / vg.Length(len(chart.X))
	var widest vg.Length
	for _, name := range chart.X {
		widest = max(widest, style.Width(name))
	}
	const spacing = 4
	every := int(math.Ceil(float64((min(widest, minNameWidth) + spacing) / slot)))
	var ticks plot.ConstantTicks
	lines := 1
	for i := 0; i < len(chart.X); i += every {
		name := style.Wrap(chart.X[i], slot*vg.Length(every)-spacing)
		lines = max(lines, len(name))
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: strings.Join(name, "\n")})
	}
	p.X.Min, p.X.Max, p.X.Tick.Marker = -0.5, float64(len(chart.X))-0.5, ticks
	p.Add(bars{chart})
	return vg.Length(lines-1) * style.Leading()
}

// bars draws the series side by side in each category.
type bars struct{ chart figure.Chart }

func (b bars) Plot(c draw.Canvas, p *plot.Plot) {
	const visible = 0.3 // half the height of a bar of zero, which must differ from a gap
	toX, toY := p.Transforms(&c)
	count := vg.Length(len(b.chart.Series))
	width := min(maxBarWidth, 0.76*(toX(1)-toX(0))/count)
	for s, series := range b.chart.Series {
		c.SetColor(colorOf(series))
		for i := range b.chart.X {
			y, ok := Value(series, i)
			if !ok {
				continue
			}
			left := toX(float64(i)) + (vg.Length(s)-count/2)*width
			c.Fill(vg.Rectangle{
				Min: vg.Point{X: left + 0.05*width, Y: min(toY(y), toY(0)-visible)},
				Max: vg.Point{X: left + 0.95*width, Y: max(toY(y), toY(0)+visible)},
			}.Path())
		}
	}
}
