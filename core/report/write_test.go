package report_test

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/figure"
	"tidings/core/report"
)

func smallSheet() figure.Sheet {
	return figure.Sheet{Title: "Report", Charts: []figure.Chart{oneSeries(figure.Lines, values(1, 2))}}
}

func contentType(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return http.DetectContentType(content)
}

func TestExtensionChoosesTheFormatAndParentsAreCreated(t *testing.T) {
	for name, want := range map[string]string{"报告.PDF": "application/pdf", "a.html": "text/html; charset=utf-8"} {
		path := filepath.Join(t.TempDir(), "new", "folder", name)
		written, err := report.Write(path, smallSheet())
		require.NoError(t, err)
		assert.Equal(t, []string{path}, written)
		assert.Equal(t, want, contentType(t, path))
	}
}

func TestFolderGetsEachChartThreeWays(t *testing.T) {
	existing := filepath.Join(t.TempDir(), "old.pdf")
	require.NoError(t, os.Mkdir(existing, 0o777))
	for _, folder := range []string{existing, filepath.Join(t.TempDir(), "charts"), filepath.Join(t.TempDir(), "v1.2") + "/"} {
		written, err := report.Write(folder, smallSheet())
		require.NoError(t, err)
		stem := filepath.Join(folder, "chart")
		assert.Equal(t, []string{stem + ".png", stem + ".svg", stem + ".csv"}, written)
		assert.Equal(t, "image/png", contentType(t, stem+".png"))
		entries, err := os.ReadDir(folder)
		require.NoError(t, err)
		assert.Len(t, entries, 3)
	}
}

func TestRefusedReportLeavesNothingBehind(t *testing.T) {
	root := t.TempDir()
	_, err := report.Write(filepath.Join(root, "new", "a.docx"), smallSheet())
	assert.ErrorContains(t, err, "name a .pdf, .html or .xlsx file")
	for _, id := range []string{"../outside", "CHART", ""} {
		sheet := smallSheet()
		sheet.Charts = append(sheet.Charts, sheet.Charts[0])
		sheet.Charts[1].ID = id
		_, err = report.Write(filepath.Join(root, "charts"), sheet)
		assert.ErrorContains(t, err, "not a unique file name")
	}
	entries, err := os.ReadDir(root)
	require.NoError(t, err)
	assert.Empty(t, entries)
}

func TestFailedReportKeepsTheEarlierFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.pdf")
	require.NoError(t, os.WriteFile(path, []byte("earlier"), 0o666))
	sheet := smallSheet()
	sheet.Charts[0].Kind = "pie"
	_, err := report.Write(path, sheet)
	assert.ErrorContains(t, err, "lines, curve, bars")
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "earlier", string(content))
}
