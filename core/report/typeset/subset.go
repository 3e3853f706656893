package typeset

import (
	"strings"

	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// WithSubset returns c with the regular font cut down to the characters that paint writes.
// It suits a canvas that parses every glyph of a font, which takes longer than painting twice.
func WithSubset(c vg.Canvas, paint func(vg.Canvas)) (vg.Canvas, error) {
	var text strings.Builder
	paint(lettering{vg.MultiCanvas(), func(_ font.Face, _ vg.Point, run string) { text.WriteString(run) }})
	file, err := subset(regularFile, text.String())
	if err != nil {
		return nil, err
	}
	cut, err := sfnt.Parse(file)
	return lettering{c, func(face font.Face, at vg.Point, run string) {
		if face.Face == regular().Face {
			face.Face = cut
		}
		c.FillString(face, at, run)
	}}, err
}

// lettering is a canvas with its own way to write text.
type lettering struct {
	vg.Canvas
	fill func(font.Face, vg.Point, string)
}

func (l lettering) FillString(face font.Face, at vg.Point, run string) { l.fill(face, at, run) }
