package report

import (
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"

	"tidings/core/figure"
	"tidings/core/report/graph"
	"tidings/core/report/page"
	"tidings/core/report/surface"
	"tidings/core/report/typeset"
)

//go:embed report.html.tmpl
var templates embed.FS

// htmlSheet is what the template prints.
type htmlSheet struct {
	figure.Sheet
	Mark  string
	Plots []template.URL
	Font  template.URL
}

// htmlTable is a table with its number in the report.
type htmlTable struct {
	figure.Table
	Number int
}

// Class styles a cell of column i: numbers go right, and long text may break inside a word.
func (t htmlTable) Class(i int, cell string) string {
	var classes []string
	if i < len(t.Columns) && t.Columns[i].Numeric {
		classes = append(classes, "numeric")
	}
	if len(cell) > 24 {
		classes = append(classes, "long")
	}
	return strings.Join(classes, " ")
}

func writeHTML(w io.Writer, sheet figure.Sheet) error {
	layout, err := template.New("").Funcs(template.FuncMap{
		"next":     func(i int) int { return i + 1 },
		"shade":    func(chart figure.Chart, shade float64) string { return typeset.Hex(graph.Shade(chart, shade)) },
		"numbered": func(table figure.Table, before, i int) htmlTable { return htmlTable{table, before + i + 1} },
	}).ParseFS(templates, "*.tmpl")
	if err != nil {
		return err
	}
	data := htmlSheet{Sheet: sheet, Mark: graph.SyntheticMark, Plots: make([]template.URL, len(sheet.Charts))}

	// A first pass, without the plots, finds the characters that the font must hold.
	var text strings.Builder
	if err := layout.ExecuteTemplate(&text, "sheet", data); err != nil {
		return err
	}
	font, err := typeset.FontSubset(text.String() + `<>&'"+`) // escaping hides these
	if err != nil {
		return err
	}
	data.Font = dataURL("font/ttf", font)

	for i, chart := range sheet.Charts {
		if len(chart.Pieces) > 0 { // the template sets a passage as text, so that the browser can show its emoji
			continue
		}
		plot, err := graph.Block(chart, sheet.Synthetic, page.TextWidth)
		if err != nil {
			return err
		}
		var svg strings.Builder
		if err := surface.SVG(&svg, chart.Title, page.Page{Block: plot, Width: page.TextWidth}); err != nil {
			return err
		}
		data.Plots[i] = dataURL("image/svg+xml", []byte(svg.String()))
	}
	return layout.ExecuteTemplate(w, "sheet", data)
}

func dataURL(mediaType string, content []byte) template.URL {
	return template.URL("data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(content))
}
