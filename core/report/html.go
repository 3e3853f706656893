package report

import (
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"

	"tidings/core/figure"
	"tidings/core/report/graph"
	"tidings/core/report/outline"
	"tidings/core/report/page"
	"tidings/core/report/surface"
	"tidings/core/report/typeset"
)

//go:embed report.html.tmpl
var templates embed.FS

// htmlReport is what the template prints.
type htmlReport struct {
	outline.Report
	Mark string
	// Plots holds each figure's picture by its label.
	Plots       map[string]template.URL
	Font, Emoji template.URL
}

// cellClass styles a cell of column i: numbers go right, and long text may break inside a word.
func cellClass(t *figure.Table, i int, cell string) string {
	var classes []string
	if i < len(t.Columns) && t.Columns[i].Numeric {
		classes = append(classes, "numeric")
	}
	if len(cell) > 24 {
		classes = append(classes, "long")
	}
	return strings.Join(classes, " ")
}

func writeHTML(w io.Writer, r outline.Report) error {
	layout, err := template.New("").Funcs(template.FuncMap{
		"anchor": func(label string) string { return strings.ReplaceAll(label, " ", "-") },
		"class":  cellClass,
		"shade":  func(chart *figure.Chart, shade float64) string { return typeset.Hex(graph.Shade(*chart, shade)) },
	}).ParseFS(templates, "*.tmpl")
	if err != nil {
		return err
	}
	data := htmlReport{Report: r, Mark: graph.SyntheticMark, Plots: map[string]template.URL{}}

	// A first pass, without the plots, finds the characters that the font must hold.
	var text strings.Builder
	if err := layout.ExecuteTemplate(&text, "report", data); err != nil {
		return err
	}
	font, emoji, err := typeset.FontSubsets(text.String() + `<>&'"+📈`) // escaping hides these, and a font may not be empty
	if err != nil {
		return err
	}
	data.Font, data.Emoji = dataURL("font/ttf", font), dataURL("font/ttf", emoji)

	for _, e := range r.Exhibits() {
		if e.Chart == nil || len(e.Chart.Pieces) > 0 { // the template sets a passage as text
			continue
		}
		plot, err := graph.Block(*e.Chart, graph.Frame{Width: page.TextWidth, Synthetic: r.Synthetic})
		if err != nil {
			return err
		}
		var svg strings.Builder
		if err := surface.SVG(&svg, e.Title, page.Page{Block: plot, Width: page.TextWidth}); err != nil {
			return err
		}
		data.Plots[e.Label] = dataURL("image/svg+xml", []byte(svg.String()))
	}
	return layout.ExecuteTemplate(w, "report", data)
}

func dataURL(mediaType string, content []byte) template.URL {
	return template.URL("data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(content))
}
