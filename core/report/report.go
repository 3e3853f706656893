// Package report draws a figure.Sheet into files: a PDF, HTML or xlsx report, or
// each chart as PNG, SVG, PDF and CSV. It needs no browser and no installed font.
package report

import (
	"fmt"
	"io"
	"time"

	"tidings/core/figure"
	"tidings/core/report/outline"
	"tidings/core/report/page"
	"tidings/core/report/surface"
	"tidings/core/report/typeset"
	"tidings/core/report/workbook"
)

// Render writes the whole sheet as "pdf", "html" or "xlsx", dated today.
func Render(w io.Writer, format string, sheet figure.Sheet) error {
	r := outline.New(sheet, time.Now())
	switch format {
	case "html":
		return writeHTML(w, r)
	case "xlsx":
		return workbook.Write(w, r)
	case "pdf":
		pages, err := page.Report(r)
		if err != nil {
			return err
		}
		return surface.PDF(w, sheet.Title, pages...)
	}
	return fmt.Errorf("cannot write a report as %q; choose pdf, html or xlsx", format)
}

// RenderChart writes one chart as "png", "svg" or "pdf", with its title, legend,
// note and source, or its values as "csv".
func RenderChart(w io.Writer, format string, chart figure.Chart, synthetic bool, size Size) error {
	if format == "csv" {
		return writeCSV(w, chart, synthetic)
	}
	size, err := size.Completed()
	if err != nil {
		return err
	}
	card, pixelsPerInch, err := size.card(chart, synthetic)
	if err != nil {
		return err
	}
	switch format {
	case "png":
		if err := checkPixels(size.Width, int(card.Height.Dots(float64(pixelsPerInch)))); err != nil {
			return err
		}
		return surface.PNG(w, card, pixelsPerInch, size.DPI)
	case "svg":
		return surface.SVG(w, chart.Title, card)
	case "pdf":
		return surface.PDF(w, chart.Title, card)
	}
	return fmt.Errorf("cannot write a chart as %q; choose png, svg, pdf or csv", format)
}

// Font returns the embedded regular font as TrueType. The caller must not change it.
func Font() []byte { return typeset.FontFile() }
