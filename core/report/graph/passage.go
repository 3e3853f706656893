package graph

import (
	"math"
	"strings"

	"github.com/rivo/uniseg"
	"gonum.org/v1/plot/vg"

	"tidings/core/figure"
	"tidings/core/report/typeset"
)

const (
	// deepestShade leaves the text on it readable.
	deepestShade = 0.55
	// underlined is the series of a passage or a cloud whose words are underlined, so that a sign shows in grey.
	underlined = 1
)

func underline(width vg.Length, color typeset.RGB) typeset.Block {
	return typeset.Box(width, 0.8, color)
}

// PassageLines lays a shaded text out as blocks between which a page may end.
func PassageLines(chart figure.Chart, frame Frame) []typeset.Block {
	width := frame.Width
	style := typeset.Style{Size: 11, Color: typeset.Ink}
	lines := []typeset.Block{topLine("", frame)}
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
			if piece.Shade < 0 {
				text = typeset.Stack(text, underline(partWidth, Shade(chart, 2*piece.Shade)))
			}
			if line, x = append(line, text.Indent(x)), x+partWidth; strings.HasSuffix(part, "\n") {
				endLine()
			}
		}
	}
	endLine()
	return append(lines, legend(chart.Kind, pens(chart.Series), width))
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

// Shade is the background of a passage's piece.
func Shade(chart figure.Chart, shade float64) typeset.RGB {
	var series figure.Series
	if len(chart.Series) > 0 && shade > 0 {
		series = chart.Series[0]
	} else if len(chart.Series) > 1 {
		series = chart.Series[1]
	}
	return colorOf(series).Tint(deepestShade * math.Abs(shade))
}
