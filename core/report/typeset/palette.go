package typeset

import (
	"fmt"
	"image/color"
)

// RGB is an opaque colour, written 0xRRGGBB.
type RGB uint32

// The colours that all figures and pages share.
const (
	Ink       RGB = 0x1d2430
	Muted     RGB = 0x5b6573
	Hairline  RGB = 0xd9dee5
	Shade     RGB = 0xf3f5f8
	Paper     RGB = 0xffffff
	Accent    RGB = 0x17365d
	Alert     RGB = 0xa8420b
	AlertTint RGB = 0xfdf3e4
)

// RGBA implements color.Color.
func (c RGB) RGBA() (r, g, b, a uint32) {
	return color.RGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: 0xff}.RGBA()
}

// Tint mixes a share of the colour, from 0 to 1, into white.
func (c RGB) Tint(share float64) RGB {
	var tint RGB
	for _, shift := range []int{16, 8, 0} {
		tint |= RGB(255.5-min(share, 1)*float64(255-c>>shift&0xff)) << shift
	}
	return tint
}

// Hex writes an opaque colour as #rrggbb.
func Hex(c color.Color) string {
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
