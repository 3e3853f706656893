package surface

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"io"
	"strings"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"

	"tidings/core/report/page"
	"tidings/core/report/typeset"
)

// SVG writes the page with its text as outlines, which every viewer and office
// program shows alike. Each line keeps its words in an aria-label.
func SVG(w io.Writer, title string, p page.Page) error {
	c := &outlineCanvas{Canvas: vgsvg.New(p.Width, p.Height), height: p.Height, defined: map[string]bool{}}
	page.Page{Block: p.On(typeset.Paper, p.Width), Width: p.Width}.Paint(c)
	if c.err != nil {
		return c.err
	}
	var drawn strings.Builder
	if _, err := c.WriteTo(&drawn); err != nil {
		return err
	}
	// vgsvg cannot add elements, so they are spliced into its root.
	_, element, _ := strings.Cut(drawn.String(), "<svg")
	attributes, shapes, _ := strings.Cut(strings.TrimSuffix(element, "</svg>\n"), ">")
	_, err := fmt.Fprintf(w, "<svg%s stroke-linejoin=\"round\">\n<title>%s</title>\n<defs>\n%s</defs>%s%s</svg>\n",
		attributes, escape(title), &c.glyphs, shapes, &c.lines)
	return err
}

// outlineCanvas collects upright text in a layer above the shapes, defining each glyph once.
type outlineCanvas struct {
	*vgsvg.Canvas
	height        vg.Length
	ink           color.Color
	defined       map[string]bool
	glyphs, lines bytes.Buffer
	err           error
}

func (c *outlineCanvas) SetColor(ink color.Color) {
	c.ink = ink
	c.Canvas.SetColor(ink)
}

func (c *outlineCanvas) FillString(face font.Face, at vg.Point, text string) {
	scale := face.Font.Size / vg.Length(face.Face.UnitsPerEm())
	fmt.Fprintf(&c.lines, `<g aria-label="%s" fill="%s" transform="translate(%.2f %.2f) scale(%.4g)">`,
		escape(text), typeset.Hex(c.ink), at.X, c.height-at.Y, scale)
	var x vg.Length
	for _, r := range text {
		id := fmt.Sprintf("%s-%x", face.Font.Typeface, r)
		if !c.defined[id] && c.err == nil {
			c.defined[id] = true
			c.err = c.define(id, face.Face, r)
		}
		fmt.Fprintf(&c.lines, `<use xlink:href="#%s" x="%.0f"/>`, id, x/scale)
		x += face.Width(string(r))
	}
	c.lines.WriteString("</g>\n")
}

// define adds the outline of a character, in font units.
func (c *outlineCanvas) define(id string, face *sfnt.Font, r rune) error {
	glyph, err := face.GlyphIndex(nil, r)
	if err != nil {
		return err
	}
	segments, err := face.LoadGlyph(nil, glyph, fixed.Int26_6(face.UnitsPerEm()), nil)
	if err != nil {
		return err
	}
	fmt.Fprintf(&c.glyphs, `<path id="%s" d="`, id)
	for _, s := range segments {
		switch p := s.Args; s.Op {
		case sfnt.SegmentOpMoveTo:
			fmt.Fprintf(&c.glyphs, "M%d %d", p[0].X, p[0].Y)
		case sfnt.SegmentOpLineTo:
			fmt.Fprintf(&c.glyphs, "L%d %d", p[0].X, p[0].Y)
		default: // TrueType curves are all quadratic
			fmt.Fprintf(&c.glyphs, "Q%d %d %d %d", p[0].X, p[0].Y, p[1].X, p[1].Y)
		}
	}
	c.glyphs.WriteString("\"/>\n")
	return nil
}

// escape also replaces the characters that XML forbids.
func escape(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder never fails
	return escaped.String()
}
