package e2e_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
)

const mebibyte = 1 << 20

// oversized writes a file in pieces, since the peak memory of this process counts towards that of its children.
type oversized func(t *testing.T, w io.Writer)

func repeated(start, piece string, times int) oversized {
	return func(t *testing.T, w io.Writer) {
		t.Helper()
		_, err := io.WriteString(w, start)
		for i := 0; i < times && err == nil; i++ {
			_, err = io.WriteString(w, piece)
		}
		require.NoError(t, err)
	}
}

func gzipped(t *testing.T, text string) string {
	t.Helper()
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	repeated(text, "", 0)(t, packer)
	require.NoError(t, packer.Close())
	return packed.String()
}

// zipped adds a member to the parts of another archive, in place of any of that name.
func zipped(others []*zip.File, name string, content oversized) oversized {
	return func(t *testing.T, w io.Writer) {
		t.Helper()
		packer := zip.NewWriter(w)
		for _, other := range others {
			if other.Name != name {
				require.NoError(t, packer.Copy(other))
			}
		}
		member, err := packer.Create(name)
		require.NoError(t, err)
		content(t, member)
		require.NoError(t, packer.Close())
	}
}

func sheet(t *testing.T, rows oversized) oversized {
	t.Helper()
	empty, err := excelize.NewFile().WriteToBuffer()
	require.NoError(t, err)
	parts, err := zip.NewReader(bytes.NewReader(empty.Bytes()), int64(empty.Len()))
	require.NoError(t, err)
	return zipped(parts.File, "xl/worksheets/sheet1.xml", func(t *testing.T, w io.Writer) {
		t.Helper()
		repeated(`<worksheet><sheetData><row r="1"><c t="inlineStr"><is><t>text</t></is></c><c r="XFD1"><v>1</v></c></row>`, "", 0)(t, w)
		rows(t, w)
		repeated(`</sheetData></worksheet>`, "", 0)(t, w)
	})
}

func parquetOf(text string, rows, groups int) oversized {
	return func(t *testing.T, w io.Writer) {
		t.Helper()
		type row struct {
			Text string `parquet:"text,dict,zstd"`
		}
		writer := parquet.NewGenericWriter[row](w, parquet.DataPageStatistics(false), parquet.SkipPageBounds("text"), parquet.SkipPageStatistics("text"))
		for range groups {
			_, err := writer.Write(slices.Repeat([]row{{text}}, rows))
			require.NoError(t, err)
			require.NoError(t, writer.Flush())
		}
		require.NoError(t, writer.Close())
	}
}

func TestOversizedFilesAreRefusedUnderAMemoryCap(t *testing.T) {
	const capKiB, bomb = 1 << 20, "unpacks to more than 250 times"
	letters := strings.Repeat("x", mebibyte)
	for _, c := range []struct {
		name, kind, cause string
		write             oversized
	}{
		{"10-GiB-of-rows.csv.gz", "texts", bomb, repeated(gzipped(t, "text\n"), gzipped(t, strings.Repeat(letters[:1023]+"\n", 1024)), 10<<10)},
		{"bad-rows.csv.gz", "prices", "rejected, and nearly all", repeated(gzipped(t, "date,ticker,close\n"), gzipped(t, strings.Repeat("x\n", mebibyte)), 100)},
		{"one-line.csv", "texts", "row of more than 32 MiB", repeated("text\n", letters, 80)},
		{"one-line.jsonl", "texts", "row of more than 32 MiB", repeated(`{"text":"`, letters, 80)},
		{"open-quote.csv", "texts", "row of more than 32 MiB", repeated("text\n\"", strings.Repeat(letters[:1023]+"\n", 1024), 80)},
		{"commas.csv", "texts", "more than 65536 columns", repeated("text,label\n", strings.Repeat(",", mebibyte), 30)},
		{"cell.csv", "texts", "cell has more than 4 MiB", repeated("text\n", letters, 5)},
		{"document.csv", "texts", "over the limit of 2097152", repeated("text\n", letters, 3)},
		{"bomb.zip", "texts", bomb, zipped(nil, "news.csv", repeated("text\n", letters, 64))},
		{"bomb.xlsx", "texts", bomb, sheet(t, repeated("", strings.Repeat("<row/>", mebibyte), 11))},
		{"far-corner.xlsx", "texts", "the text is empty", sheet(t, repeated(`<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>`, "", 0))},
		{"far-column.xlsx", "texts", "spans more than", sheet(t, repeated("", `<row><c><v>1</v></c></row>`, 100_000))},
		{"pages.parquet", "texts", bomb, parquetOf(letters, 1, 64)},
		{"repeats.parquet", "texts", bomb, parquetOf(letters[:64<<10], 10_000, 1)},
	} {
		t.Run(c.name, func(t *testing.T) {
			file, err := os.Create(filepath.Join(t.TempDir(), c.name))
			require.NoError(t, err)
			c.write(t, file)
			require.NoError(t, file.Close())
			command := newWorkspace(t).command("import", c.kind, file.Name())
			capped := exec.CommandContext(t.Context(), "sh", append([]string{"-c", fmt.Sprintf(`ulimit -d %d && exec "$@"`, capKiB), "sh"}, command.Args...)...)
			capped.Env = command.Env
			said, err := capped.CombinedOutput()
			require.Error(t, err)
			assert.Contains(t, string(said[:min(len(said), 2000)]), c.cause)
			used := capped.ProcessState
			t.Logf("%.2f s of CPU, %d MiB", (used.UserTime() + used.SystemTime()).Seconds(), used.SysUsage().(*syscall.Rusage).Maxrss>>10)
		})
	}
}
