package table

import (
	"encoding/csv"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"
)

// records splits all of a text. With trickle it arrives in the smallest blocks.
func records(t *testing.T, text string, width int, trickle bool) (rows []Row) {
	t.Helper()
	d := delimited{text: iotest.HalfReader(strings.NewReader(text)), splitter: splitter{separator: ',', newline: "\n", width: width}}
	var all strings.Builder
	for fed := 0; ; {
		if trickle && fed < len(text) {
			if size, _ := d.split(d.pending); size == 0 {
				d.pending, fed = d.pending+text[fed:fed+1], fed+1
				d.atEOF = fed == len(text)
				continue
			}
		}
		row, raw, err := d.record()
		if errors.Is(err, io.EOF) {
			require.Equal(t, text, all.String(), "every byte belongs to one record")
			return rows
		}
		require.NoError(t, err)
		all.WriteString(raw)
		row.Cells = append([]Cell{}, row.Cells...)
		rows = append(rows, row)
	}
}

func FuzzSplittingLosesNothingWhereverABlockEnds(f *testing.F) {
	for _, seed := range []string{"a,b\n1,2\n", "\"a\"\"b\",\"c\nd\"\n", "1,\"open\n2,x\n3,y\"\n", "\"Buy,\" he said,1", " \"a\" , '=1\r\n"} {
		f.Add(seed, uint8(2))
	}
	f.Fuzz(func(t *testing.T, text string, width uint8) {
		text = text[:min(len(text), 2000)]
		require.Equal(t, records(t, text, int(width%4), false), records(t, text, int(width%4), true))
	})
}

func FuzzWhatEncodingCSVQuotesIsReadBack(f *testing.F) {
	f.Add("a \"b\"", "two\nlines,")
	f.Add(" padded", "\"")
	f.Fuzz(func(t *testing.T, a, b string) {
		var text strings.Builder
		require.NoError(t, csv.NewWriter(&text).WriteAll([][]string{{guard(a), guard(b), "end"}}))
		rows := records(t, text.String(), 0, false)
		require.Len(t, rows, 1)
		require.Equal(t, Row{Cells: []Cell{{Text: a}, {Text: b}, {Text: "end"}}}.Texts(), rows[0].Texts())
	})
}
