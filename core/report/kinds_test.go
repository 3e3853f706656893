package report_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/figure"
	"tidings/core/report"
	"tidings/core/report/outline"
	"tidings/core/report/page"
	"tidings/core/study"
)

func TestAScatterPutsEachDotAtItsPlace(t *testing.T) {
	chart := figure.Chart{Kind: figure.Scatter, XLabel: "First", Series: []figure.Series{{Name: "up", Color: "#ff0000", Points: []figure.Point{
		{X: -1, Y: 1, Label: "=利好"}, {X: 0, Y: 3}, {X: 2, Y: 2},
	}}}}
	dots := redMarks(t, chart)
	require.Len(t, dots, 3)
	assert.InDelta(t, 2*(dots[1].Min.X-dots[0].Min.X), dots[2].Min.X-dots[1].Min.X, 3)
	assert.InDelta(t, dots[0].Min.Y+dots[1].Min.Y, 2*dots[2].Min.Y, 3)
	assert.Less(t, dots[1].Min.Y, dots[0].Min.Y)
	assert.Contains(t, svgLines(t, renderChart(t, "svg", chart, false)), "First")
	assert.Contains(t, string(renderChart(t, "csv", chart, false)), "up,-1,1,'=利好")
}

func TestAHeatMapShadesCellsByTheirShareOfTheLargest(t *testing.T) {
	chart := figure.Chart{Kind: figure.Heat, X: []string{"利", "好"}, Series: []figure.Series{
		{Name: "one", Color: "#0000ff", Y: values(4, 0)}, {Name: "two", Color: "#0000ff", Y: values(1, 3)},
	}}
	svg := renderChart(t, "svg", chart, false)
	assert.Subset(t, svgLines(t, svg), []string{"one", "two", "利", "好"})
	assert.Regexp(t, `(?s)#0000FF.*#BFBFFF.*#4040FF`, string(svg))
}

func passage(pieces ...study.Piece) figure.Sheet {
	return figure.Sheet{Charts: []figure.Chart{{
		Kind: figure.Passage, Pieces: pieces, Series: []figure.Series{{Name: "raises", Color: "#0000ff"}, {Name: "lowers", Color: "#ff0000"}},
	}}}
}

func TestAPassageStaysTextInHTML(t *testing.T) {
	var html bytes.Buffer
	require.NoError(t, report.Render(&html, "html", passage(study.Piece{Text: "<b>"}, study.Piece{Text: "📉", Weight: -2, Shade: -1})))
	assert.Contains(t, html.String(), `&lt;b&gt;<mark class="lowers" title="-2" style="background: #ff7373">📉</mark>`)
}

func TestALongPassageRunsOverPages(t *testing.T) {
	pages, err := page.Report(outline.New(passage(study.Piece{Text: strings.Repeat("业绩增长", 1000)}), time.Time{}))
	require.NoError(t, err)
	assert.Greater(t, len(pages), 2) // 44 characters to a line, and 41 lines to a page
}
