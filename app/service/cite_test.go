package service

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/evaluate"
	"tidings/core/figure"
	"tidings/core/host"
	"tidings/core/locale"
	"tidings/core/study"
)

func TestASheetCitesTheFilesBehindItAndNoOthers(t *testing.T) {
	s, err := Open(t.Context(), t.TempDir(), host.Default())
	require.NoError(t, err)
	defer func() { require.NoError(t, s.Close()) }()
	for _, file := range [][4]string{
		{"prices", "", "march.csv", "date,ticker,close\n2024-03-04,600519.SH,10\n2024-03-05,600519.SH,11\n2024-03-06,600519.SH,oops\n"},
		{"prices", "", "january.csv", "date,ticker,close\n2024-01-02,600519.SH,9\n"},
		{"texts", "news", "新闻.csv", "time,ticker,title\n2024-03-04 09:00,600519.SH,利好\n2024-02-01 07:00,600519.SH,利空\n"},
		{"texts", "unused", "unused.csv", "time,ticker,title\n2024-03-04 09:00,600519.SH,无关\n"},
		{"factor", "own", "own.csv", "date,ticker,value\n2024-03-05,600519.SH,1\n"},
		{"series", "macro", "macro.csv", "date,cpi\n2020-01-31,1\n2020-02-29,2\n"},
	} {
		path := filepath.Join(t.TempDir(), file[2])
		require.NoError(t, os.WriteFile(path, []byte(file[3]), 0o666))
		_, err := s.Import(t.Context(), ImportRequest{Kind: file[0], Name: file[1], Files: []string{path}})
		require.NoError(t, err)
	}
	b := bench{candidates: []evaluate.Candidate{{Name: "mix"}}, stored: map[string]*study.Record{
		"mix": {Blend: &study.BlendSpec{Factors: []string{"run", "own", "mix"}}}, "run": {Spec: study.Spec{Texts: "news"}},
	}}
	from := b.sources()
	from.series = []string{"macro.cpi"}
	sheet, err := s.cite(t.Context(), figure.Sheet{Charts: make([]figure.Chart, 1)}, from)
	require.NoError(t, err)

	assert.Equal(t, []string{"march.csv", "january.csv", "新闻.csv", "own.csv", "macro.csv"}, sheet.Charts[0].Sources)
	assert.Empty(t, locale.Missing(sheet))
	rows := sheet.Appendix[0].Rows
	require.Len(t, rows, 4)
	assert.Regexp(t, `^20\d\d-\d\d-\d\d \d\d:\d\d`, rows[0][3])
	assert.Equal(t, []string{"2024-01-02 to 2024-03-05", "3", "1"}, rows[0][4:])
	assert.Equal(t, []string{"2024-02-01 to 2024-03-04", "2024-03-05", "2020-01-31 to 2020-02-29"}, []string{rows[1][4], rows[2][4], rows[3][4]})
}
