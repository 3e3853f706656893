package graph

import (
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"tidings/core/report/typeset"
)

// minNameWidth is the least room for a category's name; with less, names are skipped.
const minNameWidth vg.Length = 42

// addCategories names the places 0, 1, ... and returns the height that wrapped names add to the plot.
func addCategories(p *plot.Plot, names []string, width vg.Length) vg.Length {
	style := labelStyle(typeset.Center)
	slot := width / vg.Length(len(names))
	var widest vg.Length
	for _, name := range names {
		widest = max(widest, style.Width(name))
	}
	const spacing = 4
	every := int(math.Ceil(float64((min(widest, minNameWidth) + spacing) / slot)))
	var ticks plot.ConstantTicks
	lines := 1
	for i := 0; i < len(names); i += every {
		name := style.Wrap(names[i], slot*vg.Length(every)-spacing)
		lines = max(lines, len(name))
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: strings.Join(name, "\n")})
	}
	p.X.Min, p.X.Max, p.X.Tick.Marker = -0.5, float64(len(names))-0.5, ticks
	return vg.Length(lines-1) * style.Leading()
}
