package report_test

import (
	"bytes"
	"encoding/binary"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/figure"
	"tidings/core/report"
	"tidings/core/study"
)

func TestPNGHasTheChosenPixelsAndRecordsItsDPI(t *testing.T) {
	crowded := comparison(30, longName, "b", "c")
	for size, perMetre := range map[report.Size]uint32{
		{Width: 1600, Height: 900, DPI: 254}: 10_000,
		{Width: 200, Height: 200, DPI: 1200}: 47_244,
		{Width: 3001, Height: 203, DPI: 72}:  2835,
		{Width: 333, Height: 1999}:           11_811,
	} {
		for _, chart := range []figure.Chart{crowded.Charts[0], crowded.Charts[2], passage(study.Piece{Text: longName}).Charts[0]} {
			var file bytes.Buffer
			require.NoError(t, report.RenderChart(&file, "png", chart, true, size))
			_, chunk, found := bytes.Cut(file.Bytes(), []byte("pHYs"))
			require.True(t, found)
			assert.Equal(t, []uint32{perMetre, perMetre, 1}, []uint32{binary.BigEndian.Uint32(chunk), binary.BigEndian.Uint32(chunk[4:]), uint32(chunk[8])})
			picture, err := png.Decode(&file)
			require.NoError(t, err)
			assert.Equal(t, []int{size.Width, size.Height}, []int{picture.Bounds().Dx(), picture.Bounds().Dy()})
		}
	}
}

func TestAbsurdSizesAreRefusedWithTheLimit(t *testing.T) {
	chart := oneSeries(figure.Lines, values(1, 2))
	for size, cause := range map[report.Size]string{
		{Width: 1 << 40}: "between 200 and 10000 pixels", {Height: -5}: "not -5", {DPI: 100_000}: "between 36 and 1200",
		{Width: 10_000, Height: 10_000}: "over 40 million pixels",
	} {
		assert.ErrorContains(t, report.RenderChart(io.Discard, "png", chart, false, size), cause)
	}
	long := passage(study.Piece{Text: strings.Repeat("业绩增长\n", 400)}).Charts[0]
	assert.ErrorContains(t, report.RenderChart(io.Discard, "png", long, false, report.Size{}), "over 40 million pixels")
	assert.ErrorContains(t, report.RenderChart(io.Discard, "png", long, false, report.Size{Height: 200}), "raise the height")
}

func TestOneChartIsSavedByItsID(t *testing.T) {
	sheet, path := comparison(5, "a"), filepath.Join(t.TempDir(), "one.SVG")
	for _, id := range []string{"", "absent"} {
		_, err := report.Output{Path: path, Chart: id}.Write(sheet)
		assert.ErrorContains(t, err, "--chart: rank-ic, coverage, layer-means, layers-1")
	}
	_, err := report.Output{Path: path, Chart: "coverage", Size: report.Size{Width: 600, Height: 400, DPI: 100}}.Write(sheet)
	require.NoError(t, err)
	svg, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Contains(t, svgLines(t, svg), "Coverage")
	assert.Contains(t, string(svg), `width="432pt" height="288pt"`)
	assert.ErrorContains(t, report.Output{Path: "a.pdf", Size: report.Size{DPI: 96}}.Check(), "not to a whole report")
}
