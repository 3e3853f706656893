// Package report draws a figure.Sheet into files: a PDF or HTML report, or
// each chart as PNG, SVG and CSV. It needs no browser and no installed font.
package report

import (
	"fmt"
	"io"

	"tidings/core/figure"
	"tidings/core/report/page"
	"tidings/core/report/surface"
	"tidings/core/report/typeset"
)

// Render writes the whole sheet as "pdf" or "html".
func Render(w io.Writer, format string, sheet figure.Sheet) error {
	switch format {
	case "html":
		return writeHTML(w, sheet)
	case "pdf":
		pages, err := page.Sheet(sheet)
		if err != nil {
			return err
		}
		return surface.PDF(w, sheet.Title, pages...)
	}
	return fmt.Errorf("cannot write a report as %q; choose pdf or html", format)
}

// RenderChart writes one chart as "png", "svg" or "pdf", with its title, legend
// and note, or its values as "csv".
func RenderChart(w io.Writer, format string, chart figure.Chart, synthetic bool) error {
	if format == "csv" {
		return writeCSV(w, chart, synthetic)
	}
	card, err := page.Card(chart, synthetic)
	if err != nil {
		return err
	}
	switch format {
	case "png":
		return surface.PNG(w, card)
	case "svg":
		return surface.SVG(w, chart.Title, card)
	case "pdf":
		return surface.PDF(w, chart.Title, card)
	}
	return fmt.Errorf("cannot write a chart as %q; choose png, svg, pdf or csv", format)
}

// Font returns the embedded regular font as TrueType. The caller must not change it.
func Font() []byte { return typeset.FontFile() }
