package ingest_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/ingest"
	"tidings/core/market"
)

type reader[T any] func(context.Context, string, ingest.Options, ingest.Sink[T]) (ingest.Summary, error)

// result is everything that one read gave.
type result[T any] struct {
	ingest.Summary
	rows     []T
	rejected []ingest.Rejection
	err      error
}

func china() ingest.Options { return ingest.Options{Market: market.China} }
func us() ingest.Options    { return ingest.Options{Market: market.US} }

func chinaWith(ours, theirs string) ingest.Options {
	return ingest.Options{Market: market.China, Columns: map[string]string{ours: theirs}}
}

func save(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func readPath[T any](t *testing.T, read reader[T], o ingest.Options, path string) (r result[T]) {
	r.Summary, r.err = read(t.Context(), path, o, ingest.Sink[T]{
		Row:    func(_ int, row T) error { r.rows = append(r.rows, row); return nil },
		Reject: func(rejection ingest.Rejection) { r.rejected = append(r.rejected, rejection) },
	})
	return r
}

func readCSV[T any](t *testing.T, read reader[T], o ingest.Options, content string) result[T] {
	t.Helper()
	return readPath(t, read, o, save(t, "file.csv", content))
}

// clean returns the rows of a read that must have had no fault.
func (r result[T]) clean(t *testing.T) []T {
	t.Helper()
	require.NoError(t, r.err)
	require.Empty(t, r.rejected)
	return r.rows
}

// causes returns "column: cause" by line.
func (r result[T]) causes(t *testing.T) map[int]string {
	t.Helper()
	require.NoError(t, r.err)
	causes := map[int]string{}
	for _, rejection := range r.rejected {
		causes[rejection.Line] = rejection.Column + ": " + rejection.Cause
	}
	return causes
}

func march(day int) market.Date { return market.NewDate(2021, 3, day) }

func TestHeadersAreRecognisedWhateverTheirCaseSpacingOrUnit(t *testing.T) {
	r := readCSV(t, ingest.Prices, china(), "\ufeff Trade Date ,symbol,TS_CODE,收盘价（元）,收盘价(后复权),close %,adjustflag\n20210304,2,000001.SZ,10,30,1.5,2\n")
	require.Len(t, r.clean(t), 1)
	assert.Equal(t, map[string]string{"date": "Trade Date", "ticker": "TS_CODE", "close": "收盘价（元）", "adj_close": "收盘价(后复权)"}, r.Columns)
	assert.Equal(t, []string{"symbol", "close %", "adjustflag"}, r.Ignored)
}

func TestEqualHeadersAreLeftToTheUser(t *testing.T) {
	const file = "date,ticker,收盘,收盘价\n2021-03-04,1,10,20\n"
	require.ErrorContains(t, readCSV(t, ingest.Prices, china(), file).err, `both "收盘" and "收盘价" could be the close column; choose with --column close=`)
	assert.Equal(t, 20.0, readCSV(t, ingest.Prices, chinaWith("close", "收盘价"), file).clean(t)[0].Values[market.Close])
}

func TestAFileThatCannotBeReadNamesTheCauseAndTheFix(t *testing.T) {
	const good = "date,ticker,close\n2021-03-04,1,10\n"
	for _, c := range []struct {
		content string
		options ingest.Options
		message string
	}{
		{"date,ticker,px\n2021-03-04,1,10\n", china(), `no close column among the headers "date", "ticker", "px"; name it with --column close=HEADER`},
		{"a;b;c\n1;2;3;4\n", china(), `headers "a", "b", "c";`},
		{"date,close\n2021-03-04,10\n", china(), "--ticker"},
		{"date,ticker,close,close\n2021-03-04,1,10,11\n", china(), `two columns are headed "close"`},
		{"date,ticker,close\n\n", china(), "no rows below the header"},
		{"", china(), "file.csv: the file is empty"},
		{good, chinaWith("close", "px"), `--column close=px: there is no such header; the file has "date"`},
		{good, chinaWith("price", "close"), "prices has no such column; use one of adj_close,"},
		{good, ingest.Options{Market: market.China, DateOrder: "dym"}, "use dmy, mdy or ymd"},
		{good, ingest.Options{Market: market.China, Encoding: "chinese!"}, "unknown encoding"},
	} {
		assert.ErrorContains(t, readCSV(t, ingest.Prices, c.options, c.content).err, c.message)
	}
	assert.ErrorIs(t, readPath(t, ingest.Prices, china(), "absent.csv").err, os.ErrNotExist)
}

func TestARejectionReadsAsOneLine(t *testing.T) {
	assert.Equal(t, "news.csv, line 7, column 代码: bad", ingest.Rejection{File: "news.csv", Line: 7, Column: "代码", Cause: "bad"}.String())
	assert.Equal(t, "news.csv, line 7: bad", ingest.Rejection{File: "news.csv", Line: 7, Cause: "bad"}.String())
}

func TestTheSinkOrTheContextStopsARead(t *testing.T) {
	path, full := save(t, "days.csv", "date\n\n2021-03-04\n2021-03-05\n"), errors.New("disk full")
	var lines []int
	sink := ingest.Sink[market.CalendarDay]{Row: func(line int, _ market.CalendarDay) error { lines = append(lines, line); return full }}
	_, err := ingest.Calendar(t.Context(), path, china(), sink)
	require.ErrorIs(t, err, full)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = ingest.Calendar(ctx, path, china(), sink)
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, []int{3}, lines)
}
