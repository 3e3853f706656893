package graph

import (
	"gonum.org/v1/plot/vg"

	"tidings/core/figure"
	"tidings/core/report/typeset"
)

// cloud draws each word where package figure placed it.
func cloud(chart figure.Chart, width vg.Length) typeset.Block {
	scale := width / figure.CloudWidth
	layers := []typeset.Block{typeset.Gap(figure.CloudHeight * scale)}
	for _, word := range chart.Words {
		style := typeset.Style{Size: vg.Length(word.Size) * scale, Color: typeset.Muted, Align: typeset.Center}
		if word.Series >= 0 && word.Series < len(chart.Series) {
			style.Color = colorOf(chart.Series[word.Series])
		}
		above := typeset.Gap(vg.Length(word.Y)*scale - style.Leading()/2)
		text := style.Label(word.Text)
		if width := style.Width(word.Text); word.Series == underlined && len(chart.Series) > underlined {
			rule := underline(width, colorOf(chart.Series[underlined])).Indent(-width / 2)
			text = typeset.Overlay(text, typeset.Stack(typeset.Gap((style.Leading()+style.Size)/2), rule))
		}
		layers = append(layers, typeset.Stack(above, text).Indent(vg.Length(word.X)*scale))
	}
	return typeset.Area(width, figure.CloudHeight*scale, func(c vg.Canvas, r vg.Rectangle) {
		typeset.Overlay(layers...).Draw(c, vg.Point{X: r.Min.X, Y: r.Max.Y})
	})
}
