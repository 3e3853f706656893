// Package report draws a figure.Sheet into files: a PDF or HTML report, or
// each chart as PNG, SVG and CSV. It needs no browser and no installed font.
package report

import (
	"errors"
	"io"

	"tidings/core/figure"
)

// Write saves the sheet atomically and returns the files written.
func Write(path string, sheet figure.Sheet) ([]string, error) { return nil, errors.ErrUnsupported }

// Render writes the whole sheet as "pdf" or "html".
func Render(w io.Writer, format string, sheet figure.Sheet) error { return errors.ErrUnsupported }

// RenderChart writes one chart as "png", "svg", "pdf" or "csv".
func RenderChart(w io.Writer, format string, chart figure.Chart, synthetic bool) error {
	return errors.ErrUnsupported
}

// Font returns the embedded regular font file.
func Font() []byte { return nil }
