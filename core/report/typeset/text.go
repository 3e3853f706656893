package typeset

import (
	"image/color"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// Align is the share of a line's spare width that goes to its left.
type Align float64

// The alignments of a line.
const (
	Left   Align = 0
	Center Align = 0.5
	Right  Align = 1
)

// Style is how a piece of text looks.
type Style struct {
	Size  vg.Length
	Color color.Color
	Align Align
	// Bold applies to Latin text only.
	Bold bool
}

// Leading is the height of one line.
func (s Style) Leading() vg.Length { return 1.45 * s.Size }

// Width is the width of the widest line of text, unwrapped.
func (s Style) Width(text string) vg.Length {
	text = printable(text)
	face := s.face(text)
	var widest vg.Length
	for line := range strings.Lines(text) {
		widest = max(widest, face.Width(strings.TrimSuffix(line, "\n")))
	}
	return widest
}

// WordWidth is the least width at which text wraps without splitting a word.
func (s Style) WordWidth(text string) vg.Length {
	var widest vg.Length
	for _, word := range words(text) {
		widest = max(widest, s.Width(strings.TrimSpace(word)))
	}
	return widest
}

// Wrap breaks text into lines no wider than width.
func (s Style) Wrap(text string, width vg.Length) []string {
	text = printable(text)
	return wrap(s.face(text), text, width)
}

// Lines wraps text to width and returns a block for each line.
func (s Style) Lines(text string, width vg.Length) []Block {
	text = printable(text)
	face := s.face(text)
	var blocks []Block
	for _, line := range wrap(face, text, width) {
		blocks = append(blocks, Block{Height: s.Leading(), paint: func(c vg.Canvas, at vg.Point) {
			if line == "" {
				return
			}
			at.X += vg.Length(s.Align) * (width - face.Width(line))
			at.Y -= s.Leading()/2 + 0.37*s.Size // centres capitals and Chinese characters
			c.SetColor(s.Color)
			c.FillString(face, at, line)
		}})
	}
	return blocks
}

// Paragraph wraps text to width.
func (s Style) Paragraph(text string, width vg.Length) Block {
	return Stack(s.Lines(text, width)...)
}

// Label sets text unwrapped, aligned on the point where the block is drawn.
func (s Style) Label(text string) Block {
	width := s.Width(text)
	return s.Paragraph(text, width).Indent(-vg.Length(s.Align) * width)
}

// Shorten cuts text to one line of at most width, marking the cut with an ellipsis.
func (s Style) Shorten(text string, width vg.Length) string {
	text = printable(strings.ReplaceAll(text, "\n", " "))
	if s.Width(text) <= width {
		return text
	}
	return s.Wrap(text, width-s.Size)[0] + "…"
}

func (s Style) face(text string) font.Face {
	face := regular()
	if s.Bold && !strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !covers(bold(), r) }) {
		face = bold()
	}
	face.Font.Size = s.Size
	return face
}

// printable drops invisible characters and shows those the font lacks as boxes.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n':
			return r
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector):
			return -1
		case !covers(regular(), r):
			return '□'
		}
		return r
	}, text)
}

// words splits text wherever Unicode allows a line to break.
func words(text string) []string {
	var words []string
	for state := -1; text != ""; {
		var word string
		word, text, _, state = uniseg.FirstLineSegmentInString(text, state)
		words = append(words, word)
	}
	return words
}

// wrap fills lines greedily. A word wider than a line, such as a hash, breaks anywhere.
func wrap(face font.Face, text string, width vg.Length) []string {
	const rounding = 1e-6
	var lines []string
	for paragraph := range strings.Lines(text) {
		line, used := "", vg.Length(0)
		add := func(part string) {
			ink := face.Width(strings.TrimRight(part, " "))
			if line != "" && ink > 0 && used+ink > width+rounding {
				lines = append(lines, strings.TrimRight(line, " "))
				line, used = "", 0
			}
			line += part
			used += face.Width(part)
		}
		for _, word := range words(strings.TrimSuffix(paragraph, "\n")) {
			if face.Width(strings.TrimRight(word, " ")) <= width+rounding {
				add(word)
				continue
			}
			for _, r := range word {
				add(string(r))
			}
		}
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return lines
}
