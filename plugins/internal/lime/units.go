package lime

import (
	"slices"
	"strings"
	"sync"

	"github.com/rivo/uniseg"

	"tidings/plugins/internal/segment"
)

// Unit is a stretch of a text, in bytes, that is kept or deleted whole.
type Unit struct{ Start, End int }

// Characters returns each character as a reader sees it, so an emoji of several code points is one. Spaces are none.
func Characters(text string) []Unit {
	var units []Unit
	for characters := uniseg.NewGraphemes(text); characters.Next(); {
		if start, end := characters.Positions(); strings.TrimSpace(characters.Str()) != "" {
			units = append(units, Unit{start, end})
		}
	}
	return units
}

var segmenter = sync.OnceValue(func() *segment.Segmenter { return segment.New() })

// Words joins the Characters of each word. Chinese is segmented by dictionary, since it has no spaces.
func Words(text string) []Unit {
	inside := make([]bool, len(text))
	for word := range segmenter().Words(text) {
		for at := word.Offset + 1; at < word.End; at++ {
			inside[at] = true
		}
	}
	var units []Unit
	for _, character := range Characters(text) {
		if inside[character.Start] && len(units) > 0 {
			units[len(units)-1].End = character.End
		} else {
			units = append(units, character)
		}
	}
	return units
}

// Grouped joins each run of size units into one.
func Grouped(units []Unit, size int) []Unit {
	var groups []Unit
	for run := range slices.Chunk(units, size) {
		groups = append(groups, Unit{run[0].Start, run[len(run)-1].End})
	}
	return groups
}

// Delete returns the part of a text that within covers, without the units that are not kept.
func Delete(text string, within Unit, units []Unit, kept []bool) string {
	var left strings.Builder
	at := within.Start
	for i, unit := range units {
		if !kept[i] && unit.End > at && unit.Start < within.End {
			left.WriteString(text[at:max(at, unit.Start)])
			at = min(unit.End, within.End)
		}
	}
	return left.String() + text[at:within.End]
}
