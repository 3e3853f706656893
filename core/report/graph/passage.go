package graph

import (
	"math"
	"strings"

	"github.com/rivo/uniseg"
	"gonum.org/v1/plot/vg"

	"tidings/core/figure"
	"tidings/core/report/typeset"
)

// PassageLines lays a shaded text out as blocks between which a page may end.
func PassageLines(chart figure.Chart, synthetic bool, width vg.Length) []typeset.Block {
	style := typeset.Style{Size: 11, Color: typeset.Ink}
	lines := []typeset.Block{topLine("", synthetic, width)}
	var line []typeset.Block
	var x vg.Length
	endLine := func() {
		lines, line, x = append(lines, typeset.Overlay(append(line, typeset.Gap(style.Leading()+2))...)), nil, 0
	}
	for _, piece := range chart.Pieces {
		for _, part := range parts(piece.Text, style, width) {
			partWidth := style.Width(part)
			if x+partWidth > width {
				endLine()
			}
			text := style.Label(strings.TrimSuffix(part, "\n"))
			if piece.Shade != 0 {
				text = text.On(Shade(chart, piece.Shade), partWidth)
			}
			if line, x = append(line, text.Indent(x)), x+partWidth; strings.HasSuffix(part, "\n") {
				endLine()
			}
		}
	}
	endLine()
	return append(lines, typeset.Stack(typeset.Gap(3), legend(chart, width)))
}

// parts divides a piece where a line may break, and anywhere in a word that is wider than a line.
func parts(text string, style typeset.Style, width vg.Length) []string {
	var parts []string
	for state := -1; text != ""; {
		var word string
		if word, text, _, state = uniseg.FirstLineSegmentInString(text, state); style.Width(word) > width {
			parts = append(parts, strings.Split(word, "")...)
		} else {
			parts = append(parts, word)
		}
	}
	return parts
}

// Shade is the background of a passage's piece. Even the deepest leaves the text readable.
func Shade(chart figure.Chart, shade float64) typeset.RGB {
	const deepest = 0.55
	var series figure.Series
	if len(chart.Series) > 0 && shade > 0 {
		series = chart.Series[0]
	} else if len(chart.Series) > 1 {
		series = chart.Series[1]
	}
	return colorOf(series).Tint(deepest * math.Abs(shade))
}
