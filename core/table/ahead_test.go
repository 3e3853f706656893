package table_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/table"
)

// longTable has faulty, blank and quoted rows throughout.
func longTable() string {
	var content strings.Builder
	content.WriteString("date,text,label\n")
	for i := range 30_000 {
		fmt.Fprintf(&content, []string{"%d,plain,1\n", "%d,short\n", "%d,\"two\nlines\",0\n", "\n%d,,\n"}[i%7%4], i)
	}
	return content.String()
}

func openTable(t *testing.T, path string) *table.Reader {
	t.Helper()
	r, err := table.Open(path, table.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, r.Close()) })
	return r
}

func TestRowsReadAheadAreThoseReadOneByOne(t *testing.T) {
	for ending, fails := range map[string]bool{"": false, "1,\xff,1\n2,unread,1\n": true} {
		path := save(t, "long.csv", longTable()+ending)
		ahead, plain := openTable(t, path), openTable(t, path)
		var last error
		for row, err := range ahead.Rows() {
			want, wantErr := plain.Next()
			require.Equal(t, wantErr, err)
			if last = err; err == nil {
				require.Equal(t, fmt.Sprint(want), fmt.Sprint(row))
			}
		}
		if require.Equal(t, fails, last != nil); !fails {
			_, err := plain.Next()
			assert.Equal(t, io.EOF, err)
			assert.InDelta(t, 1, ahead.Share(), 0)
		}
	}
}

func TestLeavingTheRowsEarlyStopsTheReading(t *testing.T) {
	r := openTable(t, save(t, "long.csv", longTable()+longTable()))
	for row, err := range r.Rows() {
		if require.NoError(t, err); row.Line > 12_000 {
			break
		}
	}
	_, err := r.Next()
	assert.NoError(t, err, "the end was not reached")
}
