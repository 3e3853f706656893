package report_test

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/png"
	"io"
	"math"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/figure"
	"tidings/core/report"
)

func renderChart(t *testing.T, format string, chart figure.Chart, synthetic bool) []byte {
	t.Helper()
	var out bytes.Buffer
	require.NoError(t, report.RenderChart(&out, format, chart, synthetic, report.Size{}))
	return out.Bytes()
}

// svgLines parses an SVG strictly and returns the lines of text that it draws.
func svgLines(t *testing.T, svg []byte) []string {
	t.Helper()
	var document struct {
		Groups []struct {
			Label string `xml:"aria-label,attr"`
		} `xml:"g"`
	}
	require.NoError(t, xml.Unmarshal(svg, &document))
	var lines []string
	for _, group := range document.Groups {
		lines = append(lines, group.Label)
	}
	return lines
}

// redMarks returns the bounds of each horizontally separate patch of pure red above the legend.
func redMarks(t *testing.T, chart figure.Chart) []image.Rectangle {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(renderChart(t, "png", chart, false)))
	require.NoError(t, err)
	var marks []image.Rectangle
	for x := range picture.Bounds().Dx() {
		for y := range picture.Bounds().Dy() * 80 / 100 {
			if r, g, _, _ := picture.At(x, y).RGBA(); r < 0xf000 || g > 0x4000 {
				continue
			}
			pixel := image.Rect(x, y, x+1, y+1)
			if len(marks) == 0 || marks[len(marks)-1].Max.X < x {
				marks = append(marks, pixel)
			}
			marks[len(marks)-1] = marks[len(marks)-1].Union(pixel)
		}
	}
	return marks
}

func TestLineBreaksAtGapsAndIsolatedPointsShow(t *testing.T) {
	ys := make([]*float64, 4000)
	copy(ys[500:], values(1))
	copy(ys[1000:], values(2, 2))
	copy(ys[2000:], values(make([]float64, 1000)...))
	marks := redMarks(t, oneSeries(figure.Lines, ys))
	require.Len(t, marks, 3)
	assert.Greater(t, marks[0].Dx(), 6)
	assert.Greater(t, marks[1].Dx(), 6)
	assert.Greater(t, marks[2].Dx(), 400)
}

func TestOneDaySpikeSurvivesInALongLine(t *testing.T) {
	ys := make([]float64, 4000)
	ys[1234] = 1
	marks := redMarks(t, oneSeries(figure.Lines, values(ys...)))
	require.Len(t, marks, 1)
	assert.Greater(t, marks[0].Dy(), 400)
}

func TestBarsGrowFromZeroInProportion(t *testing.T) {
	marks := redMarks(t, oneSeries(figure.Bars, values(4, math.NaN(), 2, -1)))
	require.Len(t, marks, 3)
	assert.InEpsilon(t, 2*marks[1].Dy(), marks[0].Dy(), 0.02)
	assert.InDelta(t, marks[0].Max.Y, marks[2].Min.Y, 3)
}

func TestDegenerateSeriesPrintNoNaN(t *testing.T) {
	for name, ys := range map[string][]*float64{
		"no dates": nil, "all null": {nil, nil}, "single": values(3), "zero": values(0, 0), "constant": values(-2, -2),
		"non-finite": values(math.NaN(), math.Inf(1), 1, math.Inf(-1)),
		"extreme":    values(-math.MaxFloat64, -1e300, 1e300), "tiny": values(5e-324, 1e-320),
	} {
		t.Run(name, func(t *testing.T) {
			charts := []figure.Chart{oneSeries(figure.Lines, ys), oneSeries(figure.Bars, ys)}
			for _, chart := range charts {
				assert.NotRegexp(t, "NaN|Inf", string(renderChart(t, "svg", chart, false)))
				assert.NotRegexp(t, "NaN|Inf", string(renderChart(t, "csv", chart, false)))
			}
			assert.NotRegexp(t, "NaN|Inf", pageTexts(t, figure.Sheet{Charts: charts})[0])
		})
	}
}

func TestEmptyChartShowsItsSentenceInsteadOfAxes(t *testing.T) {
	chart := oneSeries(figure.Lines, values(1, 2))
	chart.Empty = "Too few stocks."
	lines := svgLines(t, renderChart(t, "svg", chart, false))
	assert.Contains(t, lines, "Too few stocks.")
	assert.NotContains(t, lines, "2010-01-04")
}

func TestFirstDateStaysInsideTheChartBesideNarrowValues(t *testing.T) {
	chart := oneSeries(figure.Lines, values(0, 1, 2))
	chart.Unit = figure.Count
	match := regexp.MustCompile(`"2010-01-04"[^>]*translate\((\S+)`).FindSubmatch(renderChart(t, "svg", chart, false))
	require.NotNil(t, match)
	left, err := strconv.ParseFloat(string(match[1]), 64)
	require.NoError(t, err)
	assert.GreaterOrEqual(t, left, 12.0, "the card's margin")
}

func TestExportedChartCarriesTitleLegendNoteAndMark(t *testing.T) {
	chart := comparison(30, "词典情绪").Charts[0]
	want := []string{chart.Title, chart.YLabel, "词典情绪", chart.Note, "SYNTHETIC DATA · 模拟数据"}
	svg := renderChart(t, "svg", chart, true)
	assert.Subset(t, svgLines(t, svg), want)
	assert.Less(t, len(svg), 60_000)
	assert.NotEqual(t, renderChart(t, "png", chart, false), renderChart(t, "png", chart, true))
	text := pdftotext(t, renderChart(t, "pdf", chart, true), "-raw")
	for _, line := range want {
		assert.Contains(t, text, line)
	}
}

func TestMarkupStaysTextInSVG(t *testing.T) {
	const name = `"/><script>a&b</script>$x^2$`
	chart := oneSeries(figure.Lines, values(1, 2))
	chart.Title, chart.Series[0].Name, chart.Series[0].Color = name+"\x00", name, name
	svg := renderChart(t, "svg", chart, false)
	assert.Contains(t, svgLines(t, svg), name)
	assert.NotContains(t, string(svg), "<script")
}

func TestCSVKeepsNumbersGapsAndFormulasAsText(t *testing.T) {
	chart := figure.Chart{Kind: figure.Bars, Unit: figure.Percent, X: []string{"@SUM(A1)", "第二层"}, Series: []figure.Series{
		{Name: "=1+1", Y: values(-0.05, math.Inf(1))},
		{Name: "short", Y: values(1.25)},
	}}
	assert.Equal(t, "\ufeffcategory,'=1+1,short,SYNTHETIC DATA · 模拟数据\n'@SUM(A1),-0.05,1.25,synthetic\n第二层,,,synthetic\n",
		string(renderChart(t, "csv", chart, true)))
}

func TestMalformedChartIsRefusedWithTheCause(t *testing.T) {
	chart := oneSeries(figure.Lines, values(1, 2))
	assert.ErrorContains(t, report.RenderChart(io.Discard, "gif", chart, false, report.Size{}), "png, svg, pdf or csv")
	chart.X[1] = "Tuesday"
	assert.ErrorContains(t, report.RenderChart(io.Discard, "svg", chart, false, report.Size{}), `"Tuesday" is not a date`)
	chart.X[1] = "2009-01-01"
	assert.ErrorContains(t, report.RenderChart(io.Discard, "svg", chart, false, report.Size{}), "dates must rise")
}
