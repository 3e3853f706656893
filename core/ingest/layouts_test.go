package ingest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/simplifiedchinese"
	"pgregory.net/rapid"

	"tidings/core/ingest"
	"tidings/core/market"
)

// spell writes each bar as its day of the month, its ticker and the chosen fields.
func spell(bars []market.Bar, fields ...market.Field) (lines []string) {
	for _, bar := range bars {
		line := fmt.Sprint(bar.Date.Time().Day(), " ", bar.Ticker)
		for _, field := range fields {
			line += fmt.Sprintf(" %.10g", bar.Values[field])
		}
		lines = append(lines, line)
	}
	return lines
}

func gbk(t *testing.T, text string) string {
	t.Helper()
	encoded, err := simplifiedchinese.GBK.NewEncoder().String(text)
	require.NoError(t, err)
	return encoded
}

func guess(t *testing.T, path string, o ingest.Options) string {
	t.Helper()
	kind, err := ingest.GuessKind(path, o)
	require.NoError(t, err)
	return kind
}

// Each file says that 200 shares of 600000.SH were traded for 2,100 yuan on 4 March 2021, and closed at 10.5.
func TestVendorsLayoutsGiveTheSameBar(t *testing.T) {
	const tdxHeader = "      日期\t    开盘\t    最高\t    最低\t    收盘\t    成交量\t    成交额\r\n"
	for name, content := range map[string]string{
		"tushare.csv":  "ts_code,trade_date,close,vol,amount\n600000.SH,20210304,10.5,2,2.1\n",
		"akshare.csv":  ",日期,股票代码,开盘,收盘,成交量,成交额,振幅,涨跌额,换手率\n0,2021-03-04,600000,10,10.5,2,2100,1,1,1\n",
		"netease.csv":  "日期,股票代码,名称,收盘价,涨跌额,换手率,成交量,成交金额\n2021-03-04,'600000,浦发银行,10.5,1,1,200,2100\n",
		"wind_db.csv":  "S_INFO_WINDCODE,TRADE_DT,S_DQ_CLOSE,S_DQ_VOLUME,S_DQ_AMOUNT\n600000.SH,20210304,10.5,2,2.1\n",
		"wind.csv":     "代码,日期,收盘价(元),成交量(万股),成交额(百万)\n600000.SH,2021-03-04,10.5,0.02,0.0021\n,,,,\n数据来源：Wind,,,,\n",
		"ifind.csv":    "证券代码,日期,收盘价,成交量,\"成交额\n[交易日期] 最新\n[单位] 万元\"\n600000.SH,2021-03-04,10.5,200,0.21\n数据来源：同花顺iFinD\n",
		"csmar.csv":    "Stkcd,Trddt,Clsprc,Dnshrtrd,Dnvaltrd\n证券代码,交易日期,日收盘价,日个股交易股数,日个股交易金额\n没有单位,没有单位,元/股,股,千元\n600000,2021-03-04,10.5,200,2.1\n",
		"jq.csv":       ",time,code,close,volume,money\n0,2021-03-04,600000.XSHG,10.5,200,2100\n",
		"renamed.txt":  gbk(t, "600000 浦发银行 日线 不复权\r\n"+tdxHeader+"2021/03/04,10,11,9,10.5,200,2100\r\n#数据来源:通达信\r\n"),
		"terminal.xls": gbk(t, "   浦发银行 (600000)\r\n\r\n"+tdxHeader+"2021/03/04\t10\t11\t9\t10.5\t200\t2100\r\n数据来源:通达信\r\n"),

		"SH#600000.txt": "20210304 10 11 9 10.5 200 2100\r\n",
		"lines.jsonl":   `{"code":"sh.600000","date":"2021-03-04","close":10.5,"volume":200,"amount":"0.21万","turn":NaN}`,
	} {
		t.Run(name, func(t *testing.T) {
			path := save(t, name, content)
			assert.Equal(t, []string{"4 600000.SH 10.5 200 2100"}, spell(readPath(t, ingest.Prices, china(), path).clean(t), market.Close, market.Volume, market.Amount))
			assert.Equal(t, "prices", guess(t, path, china()))
		})
	}
}

func TestYahoosLayoutsGiveTheSameBars(t *testing.T) {
	const rows = "2021-03-04,10,20,100,200\n2021-03-05,11,,110,\n"
	for name, content := range map[string]string{
		"by field":       "Price,Close,Close,Volume,Volume\nTicker,AAPL,LOW,AAPL,LOW\nDate,,,,\n" + rows,
		"unnamed levels": ",Close,Close,Volume,Volume\n,AAPL,LOW,AAPL,LOW\nDate,,,,\n" + rows,
		"index reset":    "Date,Close,Close,Volume,Volume\n,AAPL,LOW,AAPL,LOW\n" + rows,
		"merged cells":   "Price,Close,,Volume,Volume\nTicker,AAPL,LOW,AAPL,LOW\nDate,,,,\n" + rows,
		"pairs":          `Date,"('Close', 'AAPL')","('Close', 'LOW')","('Volume', 'AAPL')","('Volume', 'LOW')"` + "\n" + rows,
		"numbered rows":  "Price,Date,Close,Close,Volume,Volume\nTicker,,AAPL,LOW,AAPL,LOW\n0,2021-03-04,10,20,100,200\n1,2021-03-05,11,,110,\n",
		"dates last":     "Close,Close,Volume,Volume,Price\nAAPL,LOW,AAPL,LOW,Ticker\n,,,,Date\n10,20,100,200,2021-03-04\n11,,110,,2021-03-05\n",
		"merged tickers": "Ticker,AAPL,,LOW\nPrice,Close,Volume,Close,Volume\nDate,,,,\n2021-03-04,10,100,20,200\n2021-03-05,11,110,,\n",
		"by ticker":      "Ticker,AAPL,AAPL,LOW,LOW\nPrice,Close,Volume,Close,Volume\nDate,,,,\n2021-03-04,10,100,20,200\n2021-03-05,11,110,,\n",
	} {
		t.Run(name, func(t *testing.T) {
			path := save(t, "download.csv", content)
			assert.Equal(t, []string{"4 AAPL 10 100", "4 LOW 20 200", "5 AAPL 11 110"}, spell(readPath(t, ingest.Prices, us(), path).clean(t), market.Close, market.Volume))
			assert.Equal(t, "prices", guess(t, path, us()))
		})
	}
	for name, content := range map[string]string{
		"one.csv":  "Price,Close,High,Volume\nTicker,LOW,LOW,LOW\nDate,,,\n2021-03-04,20,21,200\n",
		"LOW.csv":  "Date,Open,High,Low,Close,Adj Close,Volume\n2021-03-04,19,21,18,20,15,200\n",
		"LOW_.csv": "DATE,OPEN,HIGH,LOW,CLOSE,VOLUME,PE,PB\n2021-03-04 00:00:00-05:00,19,21,18,20,200,1,1\n",
	} {
		assert.Equal(t, []string{"4 LOW 20 200"}, spell(readPath(t, ingest.Prices, us(), save(t, name, content)).clean(t), market.Close, market.Volume), name)
	}
}

func TestAWideTableEitherWayRoundEqualsTheLongOne(t *testing.T) {
	path := filepath.Join(t.TempDir(), "table.csv")
	rapid.Check(t, func(rt *rapid.T) {
		o, pool := china(), []string{"600519.SH", "000001", "sz.000002", "300750.XSHE", "688981"}
		if rapid.Bool().Draw(rt, "us") {
			o, pool = us(), []string{"AAPL", "LOW", "BRK-B", "DAY", "NA"}
		}
		tickers := rapid.SliceOfNDistinct(rapid.SampledFrom(pool), 3, 5, rapid.ID).Draw(rt, "tickers")
		layout, named := rapid.SampledFrom([]string{"2006-01-02", "20060102", "2006/1/2"}).Draw(rt, "dates"), rapid.Bool().Draw(rt, "named")
		grid, want := [][]string{append([]string{""}, tickers...)}, []market.FactorValue{}
		for day := 1; day <= 3; day++ {
			row := []string{march(day).Time().Format(layout)}
			for i, written := range tickers {
				value := float64(rapid.IntRange(-999, 999).Draw(rt, "value")) / 8
				if row = append(row, ""); i == 0 || rapid.Bool().Draw(rt, "filled") {
					ticker, _ := o.Market.Ticker(written)
					row[i+1], want = fmt.Sprint(value), append(want, market.FactorValue{Date: march(day), Ticker: ticker, Value: value})
				}
			}
			grid = append(grid, row)
		}
		turned := make([][]string, len(grid[0]))
		for _, row := range grid {
			for i, cell := range row {
				turned[i] = append(turned[i], cell)
			}
		}
		if named {
			grid[0][0], turned[0][0] = "date", "ticker"
		}
		for _, rows := range [][][]string{grid, turned} {
			var text strings.Builder
			for _, row := range rows {
				text.WriteString(strings.Join(row, ",") + "\n")
			}
			require.NoError(rt, os.WriteFile(path, []byte(text.String()), 0o600))
			r := readPath(t, ingest.Factor, o, path)
			require.NoError(rt, r.err, text.String())
			require.ElementsMatch(rt, want, r.rows, text.String())
		}
	})
}

func TestAWideTableOfPricesHoldsClosesOrIsRefused(t *testing.T) {
	const table = "日期,600519.SH,000001.SH,000001.SZ\n名称,贵州茅台,上证指数,平安银行\n2021-03-04,2000,3500,20\n2021-03-05,oops,3501,--\n"
	r := readPath(t, ingest.Prices, china(), save(t, "收盘价.csv", table))
	assert.Equal(t, []string{"4 600519.SH 2000", "4 000001.SZ 20"}, spell(r.rows, market.Close))
	assert.Equal(t, map[int]string{4: `600519.SH: "oops" is not a number`}, r.causes(t))
	assert.Contains(t, strings.Join(r.Notes, "\n"), `"000001.SH" is an index`)
	assert.Equal(t, []string{"4 000001.SH 3500", "5 000001.SH 3501"}, spell(readCSV(t, ingest.Index, china(), table).clean(t), market.Close))
	for _, name := range []string{"volume.csv", "stock_open.csv", "pre_close_2021.csv", "成交额.csv"} {
		assert.ErrorContains(t, readPath(t, ingest.Prices, china(), save(t, name, table)).err, "must hold closes", name)
	}
	assert.Equal(t, "prices", guess(t, save(t, "close.csv", table), china()))
	assert.Equal(t, "factor", guess(t, save(t, "alpha_7.csv", table), china()))
	_, err := ingest.GuessKind(save(t, "table.csv", table), china())
	assert.ErrorContains(t, err, "name the kind")
}

func TestSubtractedPricesAreFoundAmongOtherStocks(t *testing.T) {
	table := "date,600519,600000\n"
	for day := 1; day <= 5; day++ {
		table += fmt.Sprintf("%s,-1,10\n", march(day))
	}
	assert.ErrorContains(t, readCSV(t, ingest.Prices, china(), table).err, "subtracted")
}

func TestAnIndexIsNeverStoredAsItsTwinStock(t *testing.T) {
	const levels = "date,close\n2021-03-04,3500\n"
	for name, content := range map[string]string{
		"000001.SH.csv": levels, "sh.000300.csv": levels, "399001.csv": levels, "SH#999999.txt": levels, "SH#880301.txt": levels,
		"000905.csv": levels, "index_000015.csv": levels, "801010.csv": levels,
		"titled.csv":    "上证指数 (000001)\n" + levels,
		"named.csv":     "日期,股票代码,名称,收盘价\n2021-03-04,'000001,上证指数,3500\n",
		"column.csv":    "date,code,close\n2021-03-04,300,5200\n",
		"sh.000016.csv": "date,code,close\n2021-03-04,sh.000016,3500\n",
	} {
		path := save(t, name, content)
		r := readPath(t, ingest.Prices, china(), path)
		assert.Empty(t, r.rows, name)
		assert.ErrorContains(t, r.err, "import it as index", name)
		assert.Equal(t, "index", guess(t, path, china()), name)
		assert.Len(t, readPath(t, ingest.Index, china(), path).clean(t), 1, name)
	}
	doubtful, settled := save(t, "000001.csv", levels), ingest.Options{Market: market.China, Ticker: "000001.SZ"}
	require.ErrorContains(t, readPath(t, ingest.Prices, china(), doubtful).err, "--ticker 000001.SZ")
	assert.Equal(t, []string{"4 000001.SZ"}, spell(readPath(t, ingest.Prices, settled, doubtful).clean(t)))
	assert.Equal(t, []string{"4 000001.SZ"}, spell(readCSV(t, ingest.Prices, china(), "日期,股票代码,收盘\n2021-03-04,000001,3500\n").clean(t)))
	assert.ErrorContains(t, readCSV(t, ingest.Index, china(), "date,code,close\n2021-03-04,000001,20\n").err, "import it as prices")
}

func TestVendorsTablesOfOtherKindsAreRecognised(t *testing.T) {
	path := save(t, "all.csv", ",display_name,name,start_date,end_date,type\n000001.XSHE,平安银行,PAYH,2021-03-04,2200-01-01,stock\n")
	assert.Equal(t, "securities", guess(t, path, china()))
	assert.Equal(t, []market.Security{{Ticker: "000001.SZ", Name: "平安银行", AsOf: market.Always, Listed: march(4), Delisted: market.Never}},
		readPath(t, ingest.Securities, china(), path).clean(t))

	path = save(t, "TRD_Cale.csv", "Markettype,Clddt,Daywk,State\n1,2021-03-05,5,O\n1,2021-03-06,6,C\n")
	assert.Equal(t, "calendar", guess(t, path, china()))
	assert.Equal(t, []market.CalendarDay{{Date: march(5), Open: true}, {Date: march(6)}}, readPath(t, ingest.Calendar, china(), path).clean(t))

	path = save(t, "IDX_Idxtrd.csv", "Indexcd,Idxtrd01,Idxtrd05\n000300,2021-03-04,5200\n")
	assert.Equal(t, "index", guess(t, path, china()))
	assert.Equal(t, []string{"4 000300.SH 5200"}, spell(readPath(t, ingest.Index, china(), path).clean(t), market.Close))

	path = save(t, "edb.csv", "Wind\n指标名称,库存\n频率,日\n单位,万元\n指标ID,S0031550\n2021-03-04,1.5\n数据来源：Wind\n")
	assert.Equal(t, "series", guess(t, path, china()))
	assert.Equal(t, []float64{15000}, readPath(t, ingest.Series, china(), path).clean(t)[0].Values)

	const news = "关键词,新闻标题,发布时间\n%s,业绩增长,2021-03-04 10:00:00\n"
	assert.Equal(t, []string{"603777.SH"}, readCSV(t, ingest.Texts, china(), fmt.Sprintf(news, "603777")).clean(t)[0].Tickers)
	assert.Empty(t, readCSV(t, ingest.Texts, china(), fmt.Sprintf(news, "宁德时代")).clean(t)[0].Tickers)
}
