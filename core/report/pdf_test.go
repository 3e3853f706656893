package report_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/figure"
	"tidings/core/report"
)

const longName = "新闻情绪因子（金融领域预训练模型，十二个月滚动训练，行业与市值中性化处理后结果）"

func render(t *testing.T, format string, sheet figure.Sheet) []byte {
	t.Helper()
	var out bytes.Buffer
	require.NoError(t, report.Render(&out, format, sheet))
	return out.Bytes()
}

func pdftotext(t *testing.T, pdf []byte, mode string) string {
	t.Helper()
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("pdftotext is not installed (poppler-utils)")
	}
	var complaints bytes.Buffer
	command := exec.Command("pdftotext", mode, "-enc", "UTF-8", "-", "-")
	command.Stdin, command.Stderr = bytes.NewReader(pdf), &complaints
	text, err := command.Output()
	require.NoError(t, err)
	require.Empty(t, complaints.String())
	return string(text)
}

func pageTexts(t *testing.T, sheet figure.Sheet) []string {
	t.Helper()
	return strings.Split(strings.TrimSuffix(pdftotext(t, render(t, "pdf", sheet), "-raw"), "\f"), "\f")
}

func TestPDFTextCanBeCopiedAsWritten(t *testing.T) {
	names := []string{"词典情绪", "喆镕堃／臺灣～", `<b>$\alpha$</b>`, "profit–β≥0"}
	text := strings.Join(pageTexts(t, comparison(30, names...)), "")
	for i, name := range names {
		assert.Contains(t, text, fmt.Sprintf("Figure %d Layers: %s", 4+i, name))
	}
	assert.Contains(t, text, "行业分类只有最新快照，中性化结果可能含有未来信息。")
	assert.Contains(t, text, "Table 2 Runs")
}

func TestEveryPageIsNumberedAndMarkedSynthetic(t *testing.T) {
	sheet := comparison(30, "a")
	sheet.Conventions = strings.Fields(strings.Repeat("convention ", 100)) // pages without a chart
	pages := pageTexts(t, sheet)
	require.Greater(t, len(pages), 3)
	for i, text := range pages {
		assert.Contains(t, text, "SYNTHETIC DATA · 模拟数据")
		assert.Contains(t, text, fmt.Sprintf("Page %d of %d", i+1, len(pages)))
	}

	sheet.Synthetic = false
	assert.NotContains(t, strings.Join(pageTexts(t, sheet), ""), "SYNTHETIC")
}

func TestLongTableRepeatsItsHeadingAndLosesNothing(t *testing.T) {
	table := figure.Table{Title: "Left out", Columns: []figure.Column{{Name: "Reason"}, {Name: "Detail"}}}
	for i := range 100 {
		table.Rows = append(table.Rows, []string{fmt.Sprintf("<%d>", i)})
	}
	table.Rows[50] = append(table.Rows[50], strings.Repeat("Z", 9000)) // taller than a page
	pages := pageTexts(t, figure.Sheet{Appendix: []figure.Table{table}})
	require.Greater(t, len(pages), 3)
	for _, text := range pages[1:] {
		assert.Contains(t, text, "Table 1 Left out (continued)\nReason Detail")
	}
	whole := strings.Join(pages, "")
	assert.Equal(t, 9000, strings.Count(whole, "Z"))
	for _, row := range table.Rows {
		assert.Equal(t, 1, strings.Count(whole, row[0]), row[0])
	}
}

func TestWideTableContinuesBesideItsRowNames(t *testing.T) {
	table := figure.Table{Columns: []figure.Column{{Name: "Metric"}}, Rows: [][]string{{"Interval"}}}
	for i := range 20 {
		table.Columns = append(table.Columns, figure.Column{Name: "factor", Numeric: true})
		table.Rows[0] = append(table.Rows[0], fmt.Sprintf("[-0.012, 0.%03d]", i))
	}
	var cells []string
	for line := range strings.Lines(pageTexts(t, figure.Sheet{Summary: []figure.Table{table}})[0]) {
		if rest, ok := strings.CutPrefix(line, "Interval "); ok {
			cells = append(cells, strings.TrimSpace(rest))
		}
	}
	assert.Greater(t, len(cells), 1)
	assert.Equal(t, strings.Join(table.Rows[0][1:], " "), strings.Join(cells, " "))
}

func TestCrowdedPDFIsSmallWithNoWordClippedOrOverlapping(t *testing.T) {
	sheet := comparison(4000, longName, longName, strings.Repeat("W", 40), "a", "b", "c", "d", longName)
	sheet.Title = strings.Repeat(longName, 3)
	for _, days := range []int{1, 2, 9, 17, 70, 75, 190, 400, 1100} {
		sheet.Charts = append(sheet.Charts, comparison(days, "a").Charts[0])
	}
	for _, categories := range []int{8, 60} {
		bars := oneSeries(figure.Bars, values(make([]float64, categories)...))
		bars.X[0] = longName
		sheet.Charts = append(sheet.Charts, bars)
	}
	pdf := render(t, "pdf", sheet)
	assert.Less(t, len(pdf), 500_000)

	var document struct {
		Pages []struct {
			Width  float64 `xml:"width,attr"`
			Height float64 `xml:"height,attr"`
			Words  []struct {
				Text   string  `xml:",chardata"`
				Left   float64 `xml:"xMin,attr"`
				Right  float64 `xml:"xMax,attr"`
				Top    float64 `xml:"yMin,attr"`
				Bottom float64 `xml:"yMax,attr"`
			} `xml:"word"`
		} `xml:"body>doc>page"`
	}
	require.NoError(t, xml.Unmarshal([]byte(pdftotext(t, pdf, "-bbox")), &document))
	require.NotEmpty(t, document.Pages)
	const margin, slack = 50, 0.5 // points
	for _, page := range document.Pages {
		assert.InDelta(t, 595.3, page.Width, 0.1)
		assert.InDelta(t, 841.9, page.Height, 0.1)
		require.NotEmpty(t, page.Words)
		for i, a := range page.Words {
			assert.True(t, a.Left > margin && a.Right < page.Width-margin && a.Top > 20 && a.Bottom < page.Height-20, "%v leaves the margins", a)
			for _, b := range page.Words[:i] {
				if min(a.Right, b.Right)-max(a.Left, b.Left) > slack && min(a.Bottom, b.Bottom)-max(a.Top, b.Top) > slack {
					t.Errorf("%v overlaps %v", a, b)
				}
			}
		}
	}
}
