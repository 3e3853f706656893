package table_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"tidings/core/table"
)

func save(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func encode(t *testing.T, e encoding.Encoding, text string) string {
	t.Helper()
	encoded, err := e.NewEncoder().String(text)
	require.NoError(t, err)
	return encoded
}

// contents is a whole table: the good rows with their lines, and the faulty lines.
type contents struct {
	header        []string
	rows          [][]string
	lines, faults []int
}

func load(path string, o table.Options) (contents, error) {
	o.Known = func(name string) bool { return slices.Contains([]string{"date", "text", "label"}, name) }
	r, err := table.Open(path, o)
	if err != nil {
		return contents{}, err
	}
	c := contents{header: r.Header}
	for {
		row, err := r.Next()
		switch {
		case errors.Is(err, io.EOF):
			return c, r.Close()
		case err != nil:
			return c, errors.Join(err, r.Close())
		case row.Fault != "":
			c.faults = append(c.faults, row.Line)
			continue
		}
		var cells []string
		for _, cell := range row.Cells {
			cells = append(cells, cell.String())
		}
		c.rows, c.lines = append(c.rows, cells), append(c.lines, row.Line)
	}
}

func mustLoad(t *testing.T, path string) contents {
	t.Helper()
	c, err := load(path, table.Options{})
	require.NoError(t, err)
	return c
}

func TestSavedFormsReadLikeTheCleanFile(t *testing.T) {
	const news = "公司发布公告，上半年的净利润大幅增长"
	const clean = "date,text\n2021-03-04," + news + "\n2021-03-05,\"two\nlines\"\n"
	for name, content := range map[string]string{
		"clean":          clean,
		"BOM":            "\ufeff" + clean,
		"CRLF":           strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":             strings.ReplaceAll(clean, "\n", "\r"),
		"no last ending": strings.TrimSpace(clean),
		"semicolons":     "sep=;\n" + strings.ReplaceAll(clean, ",", ";"),
		"tabs":           strings.ReplaceAll(clean, ",", "\t"),
		"padding":        strings.ReplaceAll(clean, ",", " , "),
		"titles":         "News, as exported, today\n\n" + clean,
		"blank rows":     strings.Replace(clean, "\n", "\n\n,\n", 2) + "\n",
		"header again":   strings.Replace(clean, "\n2021-03-05", "\ndate,text\n2021-03-05", 1),
		"spare commas":   strings.Replace(clean, "\n", ",,\n", 2),
		"GBK":            encode(t, simplifiedchinese.GBK, clean),
		"UTF-16":         encode(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), clean),
	} {
		t.Run(name, func(t *testing.T) {
			c := mustLoad(t, save(t, "news.csv", content))
			assert.Equal(t, []string{"date", "text"}, c.header)
			assert.Equal(t, [][]string{{"2021-03-04", news}, {"2021-03-05", "two\nlines"}}, c.rows)
			assert.Empty(t, c.faults)
		})
	}
}

func TestAnUnclosedQuoteCostsOnlyItsOwnRow(t *testing.T) {
	for name, last := range map[string]string{
		"no later quote":       "third",
		"a later quoted cell":  `"third"`,
		"a later stray quote":  `a screen of 5"`,
		"a later quoted comma": `",third"`,
	} {
		t.Run(name, func(t *testing.T) {
			c := mustLoad(t, save(t, "news.csv", "date,text\n2021-03-04,\"first\n2021-03-05,second\n2021-03-08,"+last+"\n"))
			assert.Equal(t, []int{2}, c.faults)
			assert.Equal(t, []int{3, 4}, c.lines)
		})
	}
}

func TestQuotesInsideTextAreKept(t *testing.T) {
	c := mustLoad(t, save(t, "news.tsv", "text\tlabel\n\"Buy,\" he said\t1\nrated \"buy\"\t0\n\"a \"\"b\"\"\"\t1\n"))
	assert.Equal(t, [][]string{{`"Buy," he said`, "1"}, {`rated "buy"`, "0"}, {`a "b"`, "1"}}, c.rows)
}

func TestLinesStayTrueAcrossBlocksAndLongCells(t *testing.T) {
	const records = 6000
	text := strings.Repeat("字", 30) + "\n\"end\""
	var file strings.Builder
	file.WriteString("label,text\r\n")
	for i := range records {
		fmt.Fprintf(&file, "%d,\"%s\"\r\n", i, strings.NewReplacer(`"`, `""`, "\n", "\r\n").Replace(text))
	}
	long := strings.Repeat("x", 1<<20)
	c := mustLoad(t, save(t, "long.csv", file.String()+"short\r\n1,2,3\r\n7,"+long))
	require.Len(t, c.rows, records+1)
	for i, row := range c.rows[:records] {
		require.Equal(t, []string{fmt.Sprint(i), text}, row)
		require.Equal(t, 2+2*i, c.lines[i])
	}
	assert.Equal(t, []int{2*records + 2, 2*records + 3}, c.faults)
	assert.Len(t, c.rows[records][1], len(long))
}

func TestAnEncodingThatCannotBeToldIsAskedFor(t *testing.T) {
	for name, e := range map[string]encoding.Encoding{"latin1": charmap.ISO8859_1, "gbk": simplifiedchinese.GBK} {
		path := save(t, "news.csv", encode(t, e, "text,label\nNestlé rises,1\n"))
		_, err := load(path, table.Options{})
		require.ErrorContains(t, err, "line 2")
		require.ErrorContains(t, err, "--encoding")
		c, err := load(path, table.Options{Encoding: name})
		require.NoError(t, err)
		assert.Equal(t, [][]string{{"Nestlé rises", "1"}}, c.rows)
	}
}

func TestAnAccentAfterMuchPlainEnglishSurvives(t *testing.T) {
	c := mustLoad(t, save(t, "news.csv", "text\n"+strings.Repeat("the shares of the company rose in the morning\n", 1000)+"Nestlé\n"))
	assert.Equal(t, []string{"Nestlé"}, c.rows[1000])
}

func TestBadBytesInAKnownEncodingCostOnlyTheirRow(t *testing.T) {
	c, err := load(save(t, "news.csv", "text\ngood\nba\xe4\nfine\n"), table.Options{Encoding: "utf-8"})
	require.NoError(t, err)
	assert.Equal(t, []int{3}, c.faults)
	assert.Equal(t, []int{2, 4}, c.lines)
}

func TestAnUnreadableFileNamesItsCause(t *testing.T) {
	var zipped bytes.Buffer
	zip := gzip.NewWriter(&zipped)
	_, err := io.WriteString(zip, "text\n"+strings.Repeat("news\n", 100))
	require.NoError(t, errors.Join(err, zip.Close()))
	for _, c := range []struct{ name, content, cause string }{
		{"a.csv", "", "empty"},
		{"a.csv", "\n \n", "empty"},
		{"a.xlsx", "", "empty"},
		{"a.ods", "x", "unknown format"},
		{"a.csv", "PK\x03\x04\x14\x00\x00\x00", "not plain text"},
		{"a.csv.gz", "text\nnews and more\n", "not a gzip file"},
		{"a.csv.gz", zipped.String()[:zipped.Len()-9], "cut short"},
		{"a.xlsx", "text\nnews\n", "workbook"},
		{"a.parquet", "text\nnews and more\n", "Parquet"},
	} {
		_, err := load(save(t, c.name, c.content), table.Options{})
		assert.ErrorContains(t, err, c.cause, c.name)
	}
}

func TestTheSheetIsTheOneWithTheHeaderOrIsAskedFor(t *testing.T) {
	book, path := excelize.NewFile(), filepath.Join(t.TempDir(), "book.xlsx")
	require.NoError(t, book.SetCellValue("Sheet1", "A1", "Read me first"))
	addSheet := func(name string) {
		_, err := book.NewSheet(name)
		require.NoError(t, errors.Join(err, book.SetSheetRow(name, "A3", &[]any{"text", "label"}),
			book.SetSheetRow(name, "A5", &[]any{name}), book.SaveAs(path)))
	}
	addSheet("2020")
	assert.Equal(t, contents{header: []string{"text", "label"}, rows: [][]string{{"2020", ""}}, lines: []int{5}}, mustLoad(t, path))

	addSheet("2021")
	_, err := load(path, table.Options{})
	require.ErrorContains(t, err, `["2020" "2021"]; pass --sheet`)
	c, err := load(path, table.Options{Sheet: "2021"})
	require.NoError(t, err)
	assert.Equal(t, [][]string{{"2021", ""}}, c.rows)
}
