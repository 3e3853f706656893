package surface

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image/png"
	"io"
	"math"
	"slices"

	"gonum.org/v1/plot/vg/vgimg"

	"tidings/core/report/page"
)

// PNG draws the page with so many pixels to each of its inches, and records the DPI at which to print it.
func PNG(w io.Writer, p page.Page, pixelsPerInch, dpi int) error {
	c := vgimg.NewWith(vgimg.UseWH(p.Width, p.Height), vgimg.UseDPI(pixelsPerInch))
	p.Paint(c)
	var file bytes.Buffer
	if err := png.Encode(&file, c.Image()); err != nil {
		return err
	}
	const afterHeader = 33 // the signature and the IHDR chunk
	_, err := w.Write(slices.Insert(file.Bytes(), afterHeader, resolution(dpi)...))
	return err
}

// resolution is a pHYs chunk, which package png does not write.
func resolution(dpi int) []byte {
	const metresPerInch, inMetres = 0.0254, 1
	perMetre := binary.BigEndian.AppendUint32(nil, uint32(math.Round(float64(dpi)/metresPerInch)))
	data := slices.Concat(perMetre, perMetre, []byte{inMetres})
	chunk := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(data))), []byte("pHYs"), data)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}
