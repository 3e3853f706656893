// Package surface paints laid-out pages into PDF, PNG and SVG files.
package surface

import (
	"io"
	"math"
	"strings"
	"sync"

	"github.com/tdewolff/canvas"
	"github.com/tdewolff/canvas/renderers"
	"github.com/tdewolff/canvas/renderers/pdf"
	"gonum.org/v1/plot/vg"

	"tidings/core/report/page"
	"tidings/core/report/typeset"
)

// PDF writes one or more pages, with selectable text in a subset of the font.
func PDF(w io.Writer, title string, pages ...page.Page) error {
	file := pdf.New(w, millimetres(pages[0].Width), millimetres(pages[0].Height), nil)
	// canvas leaves a byte 0x0D in the title unescaped, and readers would turn 不 into 上.
	if strings.ContainsFunc(title, func(r rune) bool { return byte(r) == '\r' }) {
		title = ""
	}
	file.SetInfo(title, "", "", "", "Tidings")
	painted := make(chan *canvas.Canvas, len(pages))
	var writer sync.WaitGroup
	writer.Go(func() { // while later pages are painted
		begun := false
		for sheet := range painted {
			if begun {
				file.NewPage(sheet.Size())
			}
			sheet.RenderTo(pdfPaths{file})
			begun = true
		}
	})
	err := paint(pages, painted)
	if writer.Wait(); err != nil {
		return err
	}
	return file.Close()
}

func paint(pages []page.Page, painted chan<- *canvas.Canvas) error {
	defer close(painted)
	// One adapter serves all pages, so that each font is parsed and embedded once.
	current := struct{ *canvas.Canvas }{canvas.New(0, 0)}
	adapter, err := typeset.WithSubset(renderers.NewGonumPlot(&current), func(c vg.Canvas) {
		for _, p := range pages {
			p.Paint(c)
		}
	})
	if err != nil {
		return err
	}
	for _, p := range pages {
		current.Canvas = canvas.New(millimetres(p.Width), millimetres(p.Height))
		p.Paint(adapter)
		painted <- current.Canvas
	}
	return nil
}

func millimetres(length vg.Length) float64 { return float64(length / vg.Millimeter) }

// pdfPaths makes paths look as they do in PNG and SVG, and drops digits that no eye can see.
type pdfPaths struct{ *pdf.PDF }

func (r pdfPaths) RenderPath(path *canvas.Path, style canvas.Style, m canvas.Matrix) {
	style.StrokeJoiner = canvas.RoundJoin
	if style.IsDashed() { // gonum gives dashes as lengths; canvas reads them as line widths
		style.DashOffset, style.Dashes = canvas.ScaleDash(1/style.StrokeWidth, style.DashOffset, style.Dashes)
	}
	r.PDF.RenderPath(rounded(path), style, m)
}

// rounded moves the corners of a path of straight lines to the nearest 0.01 mm.
func rounded(path *canvas.Path) *canvas.Path {
	result := &canvas.Path{}
	for segment := path.Scanner(); segment.Scan(); {
		end := segment.End()
		x, y := math.Round(100*end.X)/100, math.Round(100*end.Y)/100
		switch segment.Cmd() {
		case canvas.MoveToCmd:
			result.MoveTo(x, y)
		case canvas.LineToCmd:
			result.LineTo(x, y)
		case canvas.CloseCmd:
			result.Close()
		default:
			return path
		}
	}
	return result
}
