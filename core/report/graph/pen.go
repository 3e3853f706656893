package graph

import (
	"slices"
	"strconv"
	"strings"

	"tidings/core/figure"
	"tidings/core/report/typeset"
)

// patterns is how many markers there are, and how many hatchings.
const patterns = 20

// pen is a series with its look. The pattern tells it from the others where there is no colour.
type pen struct {
	figure.Series
	color   typeset.RGB
	pattern int
	// alone is set if no other series shares the plot, so that a line needs no markers and a bar no hatching.
	alone bool
}

// pens gives a factor's colour the pattern of its place in the palette, so that a factor looks the
// same in every figure. Other colours take the patterns that are left, in order.
func pens(all []figure.Series) []pen {
	var palette []typeset.RGB
	for i := range patterns {
		palette = append(palette, colorOf(figure.Series{Color: figure.FactorColor(i)}))
	}
	list, taken := make([]pen, len(all)), map[int]bool{}
	for i, series := range all {
		list[i] = pen{Series: series, color: colorOf(series), pattern: slices.Index(palette, colorOf(series)), alone: len(all) == 1}
		taken[list[i].pattern] = true
	}
	free := 0
	for i, p := range list {
		isTwin := func(q pen) bool { return q.color == p.color && q.Dashed == p.Dashed && q.Dots == p.Dots }
		if p.pattern >= 0 && !slices.ContainsFunc(list[:i], isTwin) {
			continue
		}
		for taken[free] {
			free++
		}
		list[i].pattern, taken[free] = free%patterns, true
	}
	return list
}

// colorOf falls back to grey where a series has no #rrggbb colour.
func colorOf(series figure.Series) typeset.RGB {
	rgb, err := strconv.ParseUint(strings.TrimPrefix(series.Color, "#"), 16, 24)
	if err != nil {
		return typeset.Muted
	}
	return typeset.RGB(rgb)
}
