// Package typeset measures, wraps and stacks text in the embedded font, on any
// gonum canvas. Text is always literal: nothing in it is read as markup.
package typeset

import (
	_ "embed"
	"fmt"
	"slices"
	"sync"

	fontfile "github.com/tdewolff/font"
	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot/font"
)

var (
	//go:embed fonts/NotoSansSC-Regular.ttf
	regularFile []byte
	//go:embed fonts/NotoSansSC-Bold.ttf
	boldFile []byte

	regular = lazyFace("NotoSansSC", regularFile)
	bold    = lazyFace("NotoSansSCBold", boldFile)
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

// FontSubset returns the regular font as TrueType, cut down to the characters of text.
func FontSubset(text string) ([]byte, error) {
	whole, err := fontfile.ParseSFNT(regularFile, 0)
	if err != nil {
		return nil, err
	}
	glyphs := []uint16{0} // a font starts with its missing-character glyph
	for _, r := range text {
		glyphs = append(glyphs, whole.GlyphIndex(r))
	}
	slices.Sort(glyphs)
	subset, err := whole.Subset(slices.Compact(glyphs), fontfile.SubsetOptions{Tables: fontfile.KeepMinTables})
	if err != nil {
		return nil, err
	}
	return subset.Write(), nil
}

func covers(face font.Face, r rune) bool {
	glyph, err := face.Face.GlyphIndex(nil, r)
	return err == nil && glyph != 0
}
