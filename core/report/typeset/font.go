// Package typeset measures, wraps and stacks text in the embedded font, on any
// gonum canvas. Text is always literal: nothing in it is read as markup.
package typeset

import (
	_ "embed"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"

	fontfile "github.com/tdewolff/font"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

var (
	//go:embed fonts/NotoSansSC-Regular.ttf
	regularFile []byte
	//go:embed fonts/NotoSansSC-Bold.ttf
	boldFile []byte
	//go:embed fonts/NotoEmoji-Regular.ttf
	emojiFile []byte

	regular = lazyFace("NotoSansSC", regularFile)
	bold    = lazyFace("NotoSansSCBold", boldFile)
	emoji   = lazyFace("NotoEmoji", emojiFile)
)

// lazyFace parses a font on first use. Each weight is its own typeface, or the
// PDF renderer would embolden the bold one a second time.
func lazyFace(name font.Typeface, file []byte) func() font.Face {
	return sync.OnceValue(func() font.Face {
		parsed, err := sfnt.Parse(file)
		if err != nil {
			panic(fmt.Errorf("embedded font %s: %w", name, err))
		}
		return font.Face{Font: font.Font{Typeface: name}, Face: parsed}
	})
}

// FontFile returns the regular font as TrueType. The caller must not change it.
func FontFile() []byte { return regularFile }

// FontSubsets returns the regular font and that of emoji as TrueType, cut down to the characters of text.
func FontSubsets(text string) (letters, pictures []byte, err error) {
	letters, err = subset(regularFile, text)
	if err == nil {
		pictures, err = subset(emojiFile, text)
	}
	return letters, pictures, err
}

func subset(file []byte, text string) ([]byte, error) {
	whole, err := fontfile.ParseSFNT(file, 0)
	if err != nil {
		return nil, err
	}
	glyphs := []uint16{0} // a font starts with its missing-character glyph
	letters := []rune(text)
	slices.Sort(letters)
	for _, r := range slices.Compact(letters) {
		glyphs = append(glyphs, whole.GlyphIndex(r))
	}
	slices.Sort(glyphs)
	part, err := whole.Subset(slices.Compact(glyphs), fontfile.SubsetOptions{Tables: fontfile.KeepMinTables})
	if err != nil {
		return nil, err
	}
	return part.Write(), nil
}

func covers(face font.Face, r rune) bool {
	glyph, err := face.Face.GlyphIndex(nil, r)
	return err == nil && glyph != 0
}

// typeface is a face that leaves emoji to their own font.
type typeface struct{ face font.Face }

// typefaceOf picks the face for a whole text. The bold font is Latin only, so for other text a PDF thickens the regular one.
func typefaceOf(text string, size vg.Length, isBold bool) typeface {
	face := regular()
	if isBold && strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !covers(bold(), r) }) {
		face.Font.Weight = xfont.WeightBold
	} else if isBold {
		face = bold()
	}
	face.Font.Size = size
	return typeface{face}
}

// runs yields the stretches of a printable line that share a font.
func (t typeface) runs(line string) iter.Seq2[font.Face, string] {
	const firstEmoji = 0x2190
	isEmoji := func(r rune) bool { return r >= firstEmoji && !covers(t.face, r) }
	pictures := emoji()
	pictures.Font.Size = t.face.Font.Size * 0.85 // its glyphs overfill their size
	return func(yield func(font.Face, string) bool) {
		for inEmoji := false; line != ""; inEmoji = !inEmoji {
			end := strings.IndexFunc(line, func(r rune) bool { return isEmoji(r) != inEmoji })
			if end < 0 {
				end = len(line)
			}
			face := t.face
			if inEmoji {
				face = pictures
			}
			if end > 0 && !yield(face, line[:end]) {
				return
			}
			line = line[end:]
		}
	}
}

func (t typeface) Width(line string) (width vg.Length) {
	for face, run := range t.runs(line) {
		width += face.Width(run)
	}
	return width
}

func (t typeface) fill(c vg.Canvas, at vg.Point, line string) {
	for face, run := range t.runs(line) {
		c.FillString(face, at, run)
		at.X += face.Width(run)
	}
}
