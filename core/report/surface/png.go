package surface

import (
	"io"

	"gonum.org/v1/plot/vg/vgimg"

	"tidings/core/report/page"
)

const dotsPerInch = 288

// PNG writes the page as an image fine enough to print.
func PNG(w io.Writer, p page.Page) error {
	c := vgimg.NewWith(vgimg.UseWH(p.Width, p.Height), vgimg.UseDPI(dotsPerInch))
	p.Paint(c)
	_, err := vgimg.PngCanvas{Canvas: c}.WriteTo(w)
	return err
}
