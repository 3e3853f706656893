package ingest_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tidings/core/ingest"
	"tidings/core/market"
)

func column(bars []market.Bar, field market.Field) (values []float64) {
	for _, bar := range bars {
		values = append(values, bar.Values[field])
	}
	return values
}

func TestOurOwnPriceColumnsAreAllRead(t *testing.T) {
	bars := readCSV(t, ingest.Prices, us(), "date,ticker,open,high,low,close,preclose,adj_close,adj_factor,volume,amount,"+
		"float_cap,total_cap,is_st,limit_up,limit_down,linked_preclose\n2021-03-04,NA,2,3,4,5,6,7,8,9,10,11,12,1,13,14,15\n").clean(t)
	assert.Equal(t, []market.Bar{{Date: march(4), Ticker: "NA", Values: [...]float64{2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 1, 13, 14, 15}}}, bars)
}

func TestEachBadPriceRowIsRejectedAndTheRestGoOn(t *testing.T) {
	r := readCSV(t, ingest.Prices, china(), `日期,代码,收盘,成交量
2021-03-01,1,10,--
2021-03-02,1,0,5
2021-03-03,1,-1,5
2021-03-04,1,inf,5
2021-03-05,1,null,5
2021-02-30,1,10,5
2021-03-08,AAPL,10,5
2021-03-09,1,10,lots
2021-03-10,1,1,000.5,5
2021-03-11,1,11,0
`)
	assert.Equal(t, map[int]string{
		3: "收盘: close is 0, and must be positive", 4: "收盘: close is -1, and must be positive",
		5: `收盘: "inf" is not a finite number`, 6: "收盘: the value is missing", 7: `日期: "2021-02-30" is not a day of the calendar`,
		8: `代码: "AAPL" is not a Chinese ticker; for US stocks use a workspace made with --market us, and for futures add the exchange, as in CU.SHF`, 9: `成交量: "lots" is not a number`,
		10: ": the row has 5 cells and the header 4; look for a lost cell or an unquoted separator",
	}, r.causes(t))
	assert.Equal(t, []float64{10, 11}, column(r.rows, market.Close))
	assert.Equal(t, "[NaN 0]", fmt.Sprint(column(r.rows, market.Volume)))
}

func TestAmountsAndCapsComeOutInYuan(t *testing.T) {
	for _, c := range []struct {
		headers, values string
		amount, cap     float64
	}{
		{"ts_code,trade_date,close,vol,amount,total_mv", "1,20210304,10,5,2,3", 2e3, 3e4},
		{"ticker,date,close,amount,total_cap", "1,20210304,10,2,3", 2, 3},
		{"代码,日期,收盘,成交额（万元）,总市值[单位:亿元]", "1,20210304,10,2,3", 2e4, 3e8},
		{"代码,日期,收盘,成交额(万),总市值", "1,20210304,10,2亿,3.5万", 2e8, 3.5e4},
		{"ticker,date,close,Amount (USD mn),total_mv(元)", "1,20210304,10,2,3", 2e6, 3},
	} {
		bar := readCSV(t, ingest.Prices, china(), c.headers+"\n"+c.values).clean(t)[0]
		assert.Equal(t, []float64{c.amount, c.cap}, []float64{bar.Values[market.Amount], bar.Values[market.TotalCap]}, c.headers)
	}
}

func TestASuspensionFlagBecomesVolumeZero(t *testing.T) {
	for header, want := range map[string]string{"tradestatus": "[NaN 0]", "paused": "[0 NaN]"} {
		bars := readCSV(t, ingest.Prices, china(), "date,code,close,"+header+"\n20210304,1,10,1\n20210305,1,10,0.0\n").clean(t)
		assert.Equal(t, want, fmt.Sprint(column(bars, market.Volume)), header)
	}
}

func TestPricesThatWouldBeMisreadStopTheImport(t *testing.T) {
	subtracted := "date,ticker,close\n" + strings.Repeat("20210304,1,-2\n", 5) + "20210305,1,0.5\n"
	require.ErrorContains(t, readCSV(t, ingest.Prices, china(), subtracted).err, "dividends were subtracted")
	const flags = "date,ticker,close,limit_up\n20210304,1,10,0\n20210305,1,11,1\n"
	require.ErrorContains(t, readCSV(t, ingest.Prices, china(), flags).err, "--column limit_up= ")
	assert.True(t, math.IsNaN(readCSV(t, ingest.Prices, chinaWith("limit_up", ""), flags).clean(t)[1].Values[market.LimitUp]))
}

func TestASingleSecurityIsNamedByTheFlagOrTheFile(t *testing.T) {
	const file = ",close\n2021-03-04,100\n"
	ticker := func(read reader[market.Bar], o ingest.Options, name string) string {
		return readPath(t, read, o, save(t, name, file)).clean(t)[0].Ticker
	}
	assert.Equal(t, "000300.SH", ticker(ingest.Index, china(), "index_000300.SH.csv"))
	assert.Equal(t, "000001.SH", ticker(ingest.Index, china(), "000001.csv"))
	assert.Equal(t, "000001.SZ", ticker(ingest.Prices, china(), "000001_20210304.csv"))
	assert.Equal(t, "BRK-A", ticker(ingest.Prices, us(), "daily_BRK.A.csv"))
	assert.Equal(t, "MSFT", ticker(ingest.Prices, ingest.Options{Market: market.US, Ticker: "msft"}, "AAPL.csv"))
	assert.ErrorContains(t, readPath(t, ingest.Prices, us(), save(t, "data.csv", file)).err, "--ticker")
}

func factorValues(t *testing.T, separator string, cells ...string) result[market.FactorValue] {
	t.Helper()
	file := "date|ticker|momentum\n"
	for _, cell := range cells {
		file += `20210304|1|"` + cell + "\"\n"
	}
	return readCSV(t, ingest.Factor, china(), strings.ReplaceAll(file, "|", separator))
}

func TestNumbersAreReadAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]float64{
		"1,234.5": 1234.5, "1,234": 1234, "1,234,567": 1234567, "1\u00a0234.5": 1234.5, "1.234,5": 1234.5, "0,125": 0.125,
		"-1e-3": -0.001, "−2": -2, "(2.5)": -2.5, "2.5-": -2.5, "$3": 3, "１２．５": 12.5, "7%": 0.07, "+.5": 0.5, "1.5M": 1.5e6,
	} {
		assert.Equal(t, want, factorValues(t, ",", text).clean(t)[0].Value, text)
	}
	for _, text := range []string{"1,23.5", "1_000", "0x10", "1.2.3", "5 apples", "--2", "1e999", "$", "12,5"} {
		assert.Len(t, factorValues(t, ",", "0.5", text).rejected, 1, text)
	}
}

func TestTheDecimalMarkIsTakenFromTheFileOrAskedAbout(t *testing.T) {
	assert.Equal(t, 1.234, factorValues(t, ";", "1,234", "2,5").clean(t)[0].Value)
	assert.Equal(t, 1234.0, factorValues(t, ";", "1,234", "2.5").clean(t)[0].Value)
	assert.ErrorContains(t, factorValues(t, ";", "1,234").err, `line 2, column momentum: the comma in "1,234" could mark decimals or thousands`)
}

func TestDecimalsMatchTheStandardLibraryToTheBit(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		texts := rapid.SliceOfN(rapid.StringMatching(`-?[0-9]{1,10}\.[0-9]{0,10}`), 20, 20).Draw(r, "texts")
		for i, row := range factorValues(t, ",", texts...).clean(t) {
			want, err := strconv.ParseFloat(texts[i], 64)
			require.NoError(r, err)
			require.Equal(r, want, row.Value)
		}
	})
}

func BenchmarkPrices(b *testing.B) {
	const days, stocks = 250, 1000
	var file strings.Builder
	file.WriteString("date,ticker,open,high,low,close,volume,amount\n")
	for i := range days * stocks {
		price := 10 + float64(i%997)/7
		fmt.Fprintf(&file, "%s,%d.SH,%.2f,%.2f,%.2f,%.2f,%d,%.1f\n", march(i/stocks), 600000+i%stocks, price, price+1, price-1, price, i, price*float64(i))
	}
	path := save(b, "prices.csv", file.String())
	b.ReportAllocs()
	for b.Loop() {
		_, err := ingest.Prices(b.Context(), path, china(), ingest.Sink[market.Bar]{Row: func(int, market.Bar) error { return nil }})
		require.NoError(b, err)
	}
	b.ReportMetric(float64(b.N*days*stocks)/b.Elapsed().Seconds(), "rows/s")
}
