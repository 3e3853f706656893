package report_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"tidings/core/figure"
)

func openBook(t *testing.T, sheet figure.Sheet) *excelize.File {
	t.Helper()
	book, err := excelize.OpenReader(bytes.NewReader(render(t, "xlsx", sheet)))
	require.NoError(t, err)
	return book
}

// typed returns the rows under a sheet's headings, with a float64 for each cell that is a number.
func typed(t *testing.T, book *excelize.File, name string) (rows [][]any) {
	t.Helper()
	raw, err := book.GetRows(name, excelize.Options{RawCellValue: true})
	require.NoError(t, err)
	for r, row := range raw[4:] {
		var cells []any
		for c, text := range row {
			place := fmt.Sprintf("%c%d", 'A'+c, r+5)
			formula, _ := book.GetCellFormula(name, place)
			require.Empty(t, formula)
			cells = append(cells, text)
			if kind, _ := book.GetCellType(name, place); kind == excelize.CellTypeUnset && text != "" {
				cells[c], err = strconv.ParseFloat(text, 64)
				require.NoError(t, err)
			}
		}
		rows = append(rows, cells)
	}
	return rows
}

func TestWorkbookHoldsNumbersAsNumbersAndFormulasAsText(t *testing.T) {
	table := figure.Table{Title: "=a/b: [c]'", Verbatim: []int{2}, Columns: []figure.Column{{Name: "=Name"}, {Name: "IC", Numeric: true}, {Name: "Own", Numeric: true}}, Rows: [][]string{
		{"=1+1", "-0.0312 (-2.5)", "-5"}, {"+1", "-12.5%", "@x"}, {"-2", "1,234,567"}, {"@SUM(A1)", "-1+2"}, {"600519", "000001"}, {"2010-01-04", figure.Missing}, {"range", "-0.5 to 0.25"},
	}}
	chart := oneSeries(figure.Lines, values(-0.123456789012, math.NaN()))
	book := openBook(t, figure.Sheet{Title: "=Title", Summary: []figure.Table{table}, Charts: []figure.Chart{chart}, Conventions: []string{"-No text is missing."}})
	require.Equal(t, []string{"Summary", "Table 1 =a b c", "Figure 1 Title"}, book.GetSheetList())
	assert.Equal(t, [][]any{
		{"=1+1", -0.0312, -2.5, "-5"}, {"+1", -0.125, "", "@x"}, {"-2", 1234567.0}, {"@SUM(A1)", "-1+2"}, {"600519", "000001"}, {40182.0}, {"range", -0.5, 0.25},
	}, typed(t, book, "Table 1 =a b c"))
	assert.Equal(t, [][]any{{40182.0, -0.123456789012}, {40183.0}}, typed(t, book, "Figure 1 Title"), "2010-01-04 is Excel's day 40182")
	cover, err := book.GetCols("Summary")
	require.NoError(t, err)
	assert.Subset(t, cover[0], []string{"=Title", "Conventions", "-No text is missing."})
}

func TestWorkbookShowsEachNumberAsTheReportPrintsIt(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	number := func() string {
		return figure.Decimal(new(random.NormFloat64()*math.Pow10(random.IntN(5)-1)), random.IntN(5)) + []string{"", "%"}[random.IntN(2)]
	}
	table := figure.Table{Columns: []figure.Column{{Numeric: true}}, Rows: [][]string{{"+1.5%"}, {"-12,345.60"}}}
	for range 300 {
		table.Rows = append(table.Rows, []string{number() + []string{"", " (" + number() + ")", " to " + number(), " ± " + number()}[random.IntN(4)]})
	}
	book := openBook(t, figure.Sheet{Summary: []figure.Table{table}})
	shown, err := book.GetRows("Table 1")
	require.NoError(t, err)
	for r, cells := range typed(t, book, "Table 1") {
		assert.Equal(t, table.Rows[r][0], strings.Join(shown[4+r], " "))
		assert.IsType(t, 0.0, cells[len(cells)-1])
	}
}
