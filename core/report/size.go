package report

import (
	"cmp"
	"fmt"

	"gonum.org/v1/plot/vg"

	"tidings/core/figure"
	"tidings/core/report/page"
)

// Size is that of a chart's picture. SVG and PDF get the layout of the PNG.
type Size struct {
	Width  int `json:"width,omitempty" doc:"In pixels; 2100 by default"`
	Height int `json:"height,omitempty" doc:"In pixels; by default, what the chart needs"`
	DPI    int `json:"dpi,omitempty" doc:"300 by default"`
}

// The default size is 17.8 cm across, the text of an A4 page.
const (
	DefaultWidth = 2100
	DefaultDPI   = 300
)

const (
	leastSide, greatestSide = 200, 10_000
	leastDPI, greatestDPI   = 36, 1200
	mostPixels              = 40_000_000
	// Between these widths on paper, type has its true size. Outside them the whole drawing is scaled.
	narrowest, widest = 12 * vg.Centimeter, 30 * vg.Centimeter
)

// Completed fills in the defaults, and refuses a size that cannot be drawn.
func (s Size) Completed() (Size, error) {
	s.Width, s.DPI = cmp.Or(s.Width, DefaultWidth), cmp.Or(s.DPI, DefaultDPI)
	for _, side := range []int{s.Width, cmp.Or(s.Height, leastSide)} {
		if side < leastSide || side > greatestSide {
			return s, fmt.Errorf("a picture's width and height must be between %d and %d pixels, not %d", leastSide, greatestSide, side)
		}
	}
	if s.DPI < leastDPI || s.DPI > greatestDPI {
		return s, fmt.Errorf("a picture's DPI must be between %d and %d, not %d", leastDPI, greatestDPI, s.DPI)
	}
	return s, checkPixels(s.Width, s.Height)
}

func checkPixels(width, height int) error {
	if width*height > mostPixels {
		return fmt.Errorf("a picture of %d by %d is over %d million pixels; choose a smaller size, or SVG or PDF at the default size", width, height, mostPixels/1_000_000)
	}
	return nil
}

// card lays a chart out to fill the size, and says how many pixels an inch of it takes. A chart too high for it is drawn smaller.
func (s Size) card(chart figure.Chart, synthetic bool) (card page.Page, pixelsPerInch int, err error) {
	const legible, rounding = 18, 1e-6
	across := func(width vg.Length) int { return int(vg.Length(s.Width) * vg.Inch / width) }
	pixelsPerInch = min(max(s.DPI, across(widest)), across(narrowest))
	for ; pixelsPerInch >= legible; pixelsPerInch = pixelsPerInch * 9 / 10 {
		pixel := vg.Inch / vg.Length(pixelsPerInch)
		height := vg.Length(s.Height) * pixel
		card, err = page.Card(chart, synthetic, vg.Length(s.Width)*pixel, height)
		if err != nil || s.Height == 0 || card.Height <= height+rounding {
			return card, pixelsPerInch, err
		}
	}
	return card, 0, fmt.Errorf("the chart does not fit in a height of %d pixels; raise the height or leave it out", s.Height)
}
