package ingest_test

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"tidings/core/corpus"
	"tidings/core/ingest"
)

// The moments of most tests: Shanghai's close on 4 March, and the bare date 5 March.
const (
	atClose  = "2021-03-04T07:00:00Z"
	bareDate = "2021-03-05T15:59:59Z, date only"
)

func moments(texts []corpus.Text) (all []string) {
	for _, text := range texts {
		moment := text.Published.UTC().Format(time.RFC3339Nano)
		if text.DateOnly {
			moment += ", date only"
		}
		all = append(all, moment)
	}
	return all
}

func readTimes(t *testing.T, o ingest.Options, times ...string) result[corpus.Text] {
	t.Helper()
	file := "time,title\n"
	for _, text := range times {
		file += `"` + text + "\",news\n"
	}
	return readCSV(t, ingest.Texts, o, file)
}

func TestOneColumnMayMixLocalTimesZonedTimesAndBareDates(t *testing.T) {
	var texts, want []string
	for moment, spellings := range map[string][]string{
		atClose: {
			"2021-03-04 15:00:00", "2021-03-04T15:00", "2021/3/4 3:00 PM", "2021年3月4日 15时00分", "2021年3月4日 下午3:00", "20210304150000",
			"20210304T070000Z", "2021-03-04T07:00:00.000Z", "2021-03-04 02:00:00-05:00", "2021-03-04 15:00 GMT+8", "2021-03-04 2:00 EST",
			"Thu, 04 Mar 2021 07:00:00 GMT", "Thu Mar 04 07:00:00 +0000 2021", "2021-03-04 15:00:00 +0800 CST", "1614841200", "1614841200000", "44259.625",
		},
		bareDate: {
			"2021-03-05", "20210305", "20210305.0", "2.0210305E+07", "2021年3月5日", "2021年03月05日 星期五", "2021/3/5", "2021.3.5", "5-Mar-21",
			"March 5th, 2021", "44260", "2021-03-05 00:00:00", "2021/3/5 12:00 AM", "2021-03-05T00:00:00+08:00", "２０２１－０３－０５",
		},
		"2021-03-04T16:00:01Z":   {"2021-03-05 00:00:01"},
		"2021-03-05T00:00:00Z":   {"2021-03-05T00:00:00Z"},
		"2021-03-04T07:00:00.5Z": {"2021-03-04 15:00:00.5"},
	} {
		for _, spelling := range spellings {
			texts, want = append(texts, spelling), append(want, moment)
		}
	}
	for i, got := range moments(readTimes(t, china(), texts...).clean(t)) {
		assert.Equal(t, want[i], got, texts[i])
	}
}

func TestBareDatesConvertedToInstantsDoNotLookAhead(t *testing.T) {
	for _, text := range []string{"2021-03-05T00:00:00Z", "2021-03-04 16:00:00+00:00", "1614902400000"} {
		assert.Equal(t, []string{bareDate}, moments(readTimes(t, china(), text).clean(t)), text)
	}
	assert.Equal(t, []string{"2021-03-06T04:59:59Z, date only"}, moments(readTimes(t, us(), "2021-03-05T00:00:00Z").clean(t)))
}

func TestUSLocalTimesFollowDaylightSaving(t *testing.T) {
	texts := readTimes(t, us(), "2021-03-12 16:00:00", "2021-03-14 16:00:00").clean(t)
	assert.Equal(t, []string{"2021-03-12T21:00:00Z", "2021-03-14T20:00:00Z"}, moments(texts))
}

func TestAZoneInTheHeaderIsHonoured(t *testing.T) {
	for _, header := range []string{"Time (UTC)", "created_utc"} {
		assert.Equal(t, []string{atClose, bareDate}, moments(readCSV(t, ingest.Texts, china(), header+",title\n2021-03-04 07:00,a\n2021-03-05,b\n").clean(t)))
	}
}

func TestDayAndMonthAreNeverGuessed(t *testing.T) {
	require.ErrorContains(t, readTimes(t, china(), "2021-03-01", "03/04/21").err,
		`line 3, column time: "03/04/21" could be March or April; pass --date-order`)
	require.ErrorContains(t, readTimes(t, china(), "21/03/05").err, "--date-order ymd")
	require.ErrorContains(t, readTimes(t, china(), "25/03/2021", "03/25/2021", "05/03/2021").err, "--date-order")
	for order, text := range map[string]string{"dmy": "05/03/21", "mdy": "3/5/2021", "ymd": "21/03/05"} {
		o := china()
		o.DateOrder = order
		assert.Equal(t, []string{bareDate}, moments(readTimes(t, o, text).clean(t)), order)
	}
	assert.Equal(t, bareDate, moments(readTimes(t, china(), "05/03/2021", "25/03/2021").clean(t))[0], "25/03 proves the order")
}

func TestABadOrBlankTimeIsRejected(t *testing.T) {
	bad := []string{"", "NaT", "15:00", "2021-03-04 25:00", "2021-03", "2021", "202103", "yesterday", "2021-03-04 9:00 CST", "9999-12-31", "2.02103E+07"}
	r := readTimes(t, us(), append(bad, "2021-03-05")...)
	assert.Len(t, r.causes(t), len(bad))
	assert.Len(t, r.rows, 1)
}

func TestSeparateDateAndTimeColumnsAreCombined(t *testing.T) {
	texts := readCSV(t, ingest.Texts, china(), `日期,时间,received_date,received_time,标题
2021-03-04,15:00,2021-03-04,16:30,a
20210304,150000,2021-03-05,,b
2021-03-04,2021-03-04 15:00:00,,,c
2021-03-05,,,,d
44260,44260,,,e
`).clean(t)
	assert.Equal(t, []string{atClose, atClose, atClose, bareDate, bareDate}, moments(texts))
	assert.Equal(t, time.Date(2021, 3, 4, 8, 30, 0, 0, time.UTC), texts[0].Received.UTC())
	assert.Equal(t, time.Date(2021, 3, 5, 15, 59, 59, 0, time.UTC), texts[1].Received.UTC())
	assert.Zero(t, texts[2].Received)
}

func TestTypedTimesFromPandasAndExcelKeepTheirMeaning(t *testing.T) {
	for name, headers := range map[string][]string{
		"texts.parquet": {"naive_ns", "naive_ms", "zoned_us", "clock"}, "int96.parquet": {"time"},
		"texts.xlsx": {"moment", "clock"}, "texts1904.xlsx": {"moment", "clock"},
	} {
		for _, header := range headers {
			texts := readPath(t, ingest.Texts, chinaWith("time", header), "testdata/"+name).clean(t)
			assert.Equal(t, []string{atClose, bareDate}, moments(texts), "%s of %s", header, name)
		}
	}
}

func TestParquetListsDecimalsAndNaNsAreRead(t *testing.T) {
	texts := readPath(t, ingest.Texts, china(), "testdata/texts.parquet").clean(t)
	assert.Equal(t, [][]string{{"600519.SH", "000001.SZ"}, nil}, [][]string{texts[0].Tickers, texts[1].Tickers})
	assert.Equal(t, []string{"1", ""}, []string{texts[0].Label, texts[1].Label})
	assert.Equal(t, []*float64{new(-12.34), nil}, []*float64{texts[0].Report.Forecast, texts[1].Report.Forecast})
}

func TestUndatedTextsNeedNoTimeOrTicker(t *testing.T) {
	for _, file := range []string{"text,label\nNA,1.0\n涨,-0.5\n", "time,ticker,body,label\n,,NA,1\n,,涨,-0.5\n"} {
		assert.Equal(t, []corpus.Text{{Body: "NA", Label: "1"}, {Body: "涨", Label: "-0.5"}}, readCSV(t, ingest.Texts, china(), file).clean(t))
	}
}

func TestOurOwnTextColumnsAreAllRead(t *testing.T) {
	text := readCSV(t, ingest.Texts, china(), "time,ticker,title,body,label,source,received_at,broker,fiscal_year,forecast,revision\n"+
		"2021-03-04 15:00,1,'=title,body,利好,wire,2021-03-04 16:00,中信,2022E,1.5,-2%\n").clean(t)[0]
	text.Published, text.Received = text.Published.UTC(), text.Received.UTC()
	assert.Equal(t, corpus.Text{
		Published: time.Date(2021, 3, 4, 7, 0, 0, 0, time.UTC), Received: time.Date(2021, 3, 4, 8, 0, 0, 0, time.UTC),
		Tickers: []string{"000001.SZ"}, Title: "=title", Body: "body", Label: "利好", Source: "wire",
		Report: corpus.Report{Broker: "中信", FiscalYear: 2022, Forecast: new(1.5), Revision: new(-2.0)},
	}, text)
}

func TestATickerCellMayHoldSeveral(t *testing.T) {
	for _, cell := range []string{"600519,1", "600519.SH; 000001.SZ; sh600519", "600519、000001", "['600519', '000001']", "600519 000001"} {
		texts := readCSV(t, ingest.Texts, china(), "ticker,title\n\""+cell+"\",news\n").clean(t)
		assert.Equal(t, []string{"600519.SH", "000001.SZ"}, texts[0].Tickers, cell)
	}
	r := readCSV(t, ingest.Texts, us(), "ticker,title\n$AAPL $BRK.B,news\nAAPL US Equity,news\nAAPL|600519,news\nAAPL,\nApple Inc,news\n")
	assert.Equal(t, [][]string{{"AAPL", "BRK-B"}, {"AAPL"}}, [][]string{r.rows[0].Tickers, r.rows[1].Tickers})
	assert.Contains(t, r.causes(t)[4], "--market cn")
	assert.Equal(t, "title: the text is empty", r.causes(t)[5])
	assert.Contains(t, r.causes(t)[6], `"Apple Inc" is not a US ticker`)
}

func TestReportsWithoutATickerColumnTakeItFromTheirTitles(t *testing.T) {
	r := readCSV(t, ingest.Texts, china(), "入库日期,研报标题,报告期,利润调整(%)\n"+
		"2021-03-05,甲公司(600519)：收购乙公司(000002),20211231,5\n"+
		"2021-03-05,丙公司（000001.SZ）点评,2022-12-31,-2.5%\n"+
		"2021-03-05,白酒行业周报(202103期),,\n")
	texts := r.clean(t)
	assert.Equal(t, [][]string{{"600519.SH"}, {"000001.SZ"}, nil}, [][]string{texts[0].Tickers, texts[1].Tickers, texts[2].Tickers})
	assert.Equal(t, []string{bareDate, bareDate, bareDate}, moments(texts))
	assert.Equal(t, corpus.Report{FiscalYear: 2021, Revision: new(5.0)}, texts[0].Report)
	assert.Equal(t, corpus.Report{FiscalYear: 2022, Revision: new(-2.5)}, texts[1].Report)

	news := readCSV(t, ingest.Texts, china(), "title\n甲公司(600519)公告\n大盘收涨\n央行降息\n").clean(t)
	assert.Empty(t, news[0].Tickers, "a stray code does not make a file one of reports")
}

func TestAWorkbooksPercentCellsAreRevisionsInPercentAndActualsAreNoForecasts(t *testing.T) {
	book, path := excelize.NewFile(), filepath.Join(t.TempDir(), "reports.xlsx")
	for i, row := range [][]any{{"title", "fiscal_year", "revision"}, {"a", 2025, 0.07}, {"b", 2025, 0.07}, {"c", 2025, "7%"}, {"d", "2024A", 3}} {
		require.NoError(t, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	percent, err := book.NewStyle(&excelize.Style{NumFmt: 10})
	require.NoError(t, err)
	require.NoError(t, book.SetCellStyle("Sheet1", "C3", "C4", percent))
	require.NoError(t, book.SaveAs(path))
	var revisions []*float64
	for _, text := range readPath(t, ingest.Texts, china(), path).clean(t) {
		revisions = append(revisions, text.Report.Revision)
	}
	assert.Equal(t, []*float64{new(0.07), new(7.0), new(7.0), nil}, revisions)
}

func TestLinesOfTextAtLabelNeedNoHeader(t *testing.T) {
	lines := "\"Sales rose , time , source , said ir@acme.fi .@positive\r\n\r\nP\xe4iv\xe4 ; closed@negative\r\n"
	o := us()
	o.Encoding = "latin1"
	for _, header := range []string{"", "text@label\r\n"} {
		r := readPath(t, ingest.Texts, o, save(t, "phrases.txt", header+lines))
		require.NoError(t, r.err)
		assert.Equal(t, []corpus.Text{{Body: `"Sales rose , time , source , said ir@acme.fi .`, Label: "positive"}, {Body: "Päivä ; closed", Label: "negative"}}, r.rows)
	}
	tweets := readCSV(t, ingest.Texts, us(), "text\nthanks @bob\nhello @bob\n")
	assert.Equal(t, []corpus.Text{{Body: "thanks @bob"}, {Body: "hello @bob"}}, tweets.rows)
}
