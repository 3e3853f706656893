package table_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"tidings/core/table"
)

func textAndNumber() []table.Column {
	return []table.Column{{Name: "text", Type: table.Text}, {Name: "label", Type: table.Number}}
}

func TestWhatIsWrittenReadsBackTheSame(t *testing.T) {
	pieces := []string{"=", "+", "-", "@", "'", `"`, ",", ";", "\t", "\n", "\r", " ", "a", "1", "利好", "😀", "_x000D_", "<&", "\ufffd"}
	texts := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 5), func(p []string) string { return strings.Join(p, "") })
	const fifteenDigits = 1e-14 // Excel's precision
	for name, tolerance := range map[string]float64{"a.csv": 0, "a.tsv": 0, "a.csv.gz": 0, "a.parquet": 0, "a.xlsx": fifteenDigits} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), name)
			rapid.Check(t, func(t *rapid.T) {
				var rows [][]any
				for _, text := range rapid.SliceOfN(texts, 1, 20).Draw(t, "texts") {
					rows = append(rows, []any{text, rapid.Float64Range(-1e30, 1e30).Draw(t, "number")})
				}
				require.NoError(t, table.Write(path, textAndNumber(), slices.Values(rows)))
				c, err := load(path, table.Options{})
				require.NoError(t, err)
				require.Equal(t, []string{"text", "label"}, c.header)
				require.Len(t, c.rows, len(rows))
				for i, row := range c.rows {
					number, err := strconv.ParseFloat(row[1], 64)
					require.NoError(t, err)
					require.Equal(t, rows[i][0], row[0])
					require.InDelta(t, rows[i][1], number, math.Abs(number)*tolerance)
				}
			})
		})
	}
}

func TestFormulasStayTextAndMissingValuesAreEmpty(t *testing.T) {
	rows := slices.Values([][]any{{"=1+1", -1.5}, {"@home", math.NaN()}, {"-1", nil}, {nil, 1e9}})
	dir := t.TempDir()
	require.NoError(t, table.Write(filepath.Join(dir, "a.csv"), textAndNumber(), rows))
	written, err := os.ReadFile(filepath.Join(dir, "a.csv"))
	require.NoError(t, err)
	assert.Equal(t, "text,label\n'=1+1,-1.5\n'@home,\n-1,\n,1000000000\n", string(written))

	require.NoError(t, table.Write(filepath.Join(dir, "a.xlsx"), textAndNumber(), rows))
	book, err := excelize.OpenFile(filepath.Join(dir, "a.xlsx"))
	require.NoError(t, err)
	kind, err := book.GetCellType("Sheet1", "A2")
	require.NoError(t, err)
	assert.Equal(t, excelize.CellTypeInlineString, kind)
}

func TestAFailedWriteLeavesTheOldFileAlone(t *testing.T) {
	for _, c := range []struct {
		name, cause string
		row         []any
	}{
		{"a.xlsx", "32767 characters", []any{strings.Repeat("字", 32768), 1.0}},
		{"a.xlsx", "control character", []any{"a\x01", 1.0}},
		{"a.xlsx", "infinite", []any{"a", math.Inf(1)}},
		{"a.csv", "column label cannot hold", []any{"a", "b"}},
		{"a.parquet", "1 cells for 2 columns", []any{"a"}},
		{"a.json", "unknown format", []any{"a", 1.0}},
	} {
		path := save(t, c.name, "old")
		require.ErrorContains(t, table.Write(path, textAndNumber(), slices.Values([][]any{{"good", 1.0}, c.row})), c.cause)
		kept, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, "old", string(kept))
		entries, err := os.ReadDir(filepath.Dir(path))
		require.NoError(t, err)
		assert.Len(t, entries, 1)
	}
}

func TestASheetRefusesMoreRowsThanExcelOpens(t *testing.T) {
	rows := slices.Values(slices.Repeat([][]any{{nil, nil}}, 1_048_576)) // one too many with the header
	assert.ErrorContains(t, table.Write(filepath.Join(t.TempDir(), "a.xlsx"), textAndNumber(), rows), "at most 1048576 rows")
}

func TestParquetKeepsEveryRowAcrossRowGroups(t *testing.T) {
	const count = 300_000
	path := filepath.Join(t.TempDir(), "a.parquet")
	require.NoError(t, table.Write(path, textAndNumber(), func(yield func([]any) bool) {
		row := make([]any, 2)
		for i := range count {
			if row[0], row[1] = strconv.Itoa(i), float64(i); !yield(row) {
				return
			}
		}
	}))
	c := mustLoad(t, path)
	require.Len(t, c.rows, count)
	for i, row := range c.rows {
		if want := strconv.Itoa(i); row[0] != want || row[1] != want {
			t.Fatalf("row %d is %q", i, row)
		}
	}
}
