package revision

import (
	"cmp"
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"tidings/core/corpus"
	"tidings/core/forecast"
)

// Prose is what a report's own words say of its forecasts.
type Prose struct {
	forecast.Reading
	// Unread means that it states a forecast which could not be read.
	Unread bool
}

// ProseOf reads a report's abstract, or else its title.
func ProseOf(d *corpus.Document) Prose {
	text, year := cmp.Or(d.Body, d.Title), 0
	if !d.Published.IsZero() {
		year = d.Published.Year()
	}
	reading := forecast.Read(text, year)
	return Prose{reading, reading.Profits == nil && reading.Revision == nil && forecast.Spans(text) != nil}
}

// A stored Prose is a list of figures, each of a kind, a year and a value.
const (
	unreadFigure byte = iota
	revisionFigure
	profitFigure

	figureSize = 1 + 2 + 8
)

// AppendTo adds the form that ReadProse reads.
func (p Prose) AppendTo(stored []byte) []byte {
	add := func(kind byte, year int, value float64) {
		stored = binary.LittleEndian.AppendUint16(append(stored, kind), uint16(year))
		stored = binary.LittleEndian.AppendUint64(stored, math.Float64bits(value))
	}
	if p.Unread {
		add(unreadFigure, 0, 0)
	}
	if p.Revision != nil {
		add(revisionFigure, p.Year, *p.Revision)
	}
	for _, year := range slices.Sorted(maps.Keys(p.Profits)) {
		add(profitFigure, year, p.Profits[year])
	}
	return stored
}

// ReadProse undoes AppendTo.
func ReadProse(stored string) (p Prose) {
	for ; len(stored) >= figureSize; stored = stored[figureSize:] {
		figure := []byte(stored[:figureSize])
		year, value := int(binary.LittleEndian.Uint16(figure[1:])), math.Float64frombits(binary.LittleEndian.Uint64(figure[3:]))
		switch figure[0] {
		case unreadFigure:
			p.Unread = true
		case revisionFigure:
			p.Year, p.Revision = year, &value
		case profitFigure:
			if p.Profits == nil {
				p.Profits = map[int]float64{}
			}
			p.Profits[year] = value
		}
	}
	return p
}
