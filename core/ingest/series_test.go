package ingest_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"

	"tidings/core/ingest"
	"tidings/core/series"
)

func twoColumns(ctx context.Context, path string, o ingest.Options, s ingest.Sink[series.Row]) (ingest.Summary, error) {
	return ingest.Columns(ctx, path, []string{"a", "b"}, o, s)
}

func TestDatesAndPeriodsAreFoundWhateverTheirHeader(t *testing.T) {
	for want, spellings := range map[string][][2]string{
		"2021-03-31": {{"2021-03-31", "2021-02-28"}, {"31/03/2021", "28/02/2021"}, {"2021-03", "2021-02"}, {"202103", "202102"}, {"2021年3月", "2021年2月"}, {"2021Q1", "2020Q4"}},
		"2021-12-31": {{"2021", "2020"}, {"20211231", "20211230"}},
	} {
		for _, dates := range spellings {
			file := "统计期,a,b\n" + dates[0] + ",1,2\n" + dates[1] + ",3,4\n"
			assert.Equal(t, want, readCSV(t, twoColumns, china(), file).clean(t)[0].Date.String(), dates)
			assert.Equal(t, want, readCSV(t, ingest.Series, china(), file).clean(t)[0].Date.String(), dates)
		}
	}
	prices := readCSV(t, ingest.Series, china(), "close,a\n44260,1\n44100,2\n44300,3\n")
	assert.ErrorContains(t, prices.err, "date", "prices that could be serial numbers are no dates")
}

func TestASeriesIsRefusedForAValueAfterTheCloseOrAnUnreadableOne(t *testing.T) {
	assert.ErrorContains(t, readCSV(t, ingest.Series, china(), "time,mood\n2021-03-04 23:00,1\n").err, "after the close")
	assert.ErrorContains(t, readCSV(t, ingest.Series, china(), "date,a\n2021-03-03,1\n2021-03-04,x1\n2021-03-05,2\n").err, "line 3")
}
