package typeset

import (
	"image/color"
	"sort"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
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
	Bold  bool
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
			face.fill(c, at, line)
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

// Shorten cuts text to one line of at most width, with an ellipsis in its middle.
func (s Style) Shorten(text string, width vg.Length) string {
	text = printable(strings.ReplaceAll(text, "\n", " "))
	if s.Width(text) <= width {
		return text
	}
	// Names that differ often do so at their end, so the middle goes.
	letters := []rune(text)
	cut := func(kept int) string {
		return string(letters[:(kept+1)/2]) + "…" + string(letters[len(letters)-kept/2:])
	}
	return cut(max(0, sort.Search(len(letters), func(kept int) bool { return s.Width(cut(kept)) > width })-1))
}

func (s Style) face(text string) typeface { return typefaceOf(text, s.Size, s.Bold) }

// printable drops invisible characters and shows those the fonts lack as boxes.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n', ' ' <= r && r <= '~':
			return r
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector), 0x1F3FB <= r && r <= 0x1F3FF: // the last are skin tones
			return -1
		case !covers(regular(), r) && !covers(emoji(), r):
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
func wrap(face typeface, text string, width vg.Length) []string {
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
