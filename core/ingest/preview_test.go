package ingest_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/ingest"
	"tidings/core/market"
)

func TestTheKindIsGuessed(t *testing.T) {
	for _, c := range []struct{ kind, name, content string }{
		{"prices", "a.csv", "日线行情\n日期,代码,名称,收盘价\n2024-01-02,600519,贵州茅台,1"},
		{"prices", "600519.csv", "date,open,high,low,end\n2024-01-02,1,1,1,1"},
		{"index", "a.csv", "trade_date,ts_code,close\n20240102,000300.SH,1"},
		{"index", "index_000001.csv", "date,close\n2024-01-02,1"},
		{"securities", "a.csv", "ts_code,name,industry,list_date\n600519.SH,贵州茅台,白酒,20010827"},
		{"securities", "a.csv", "代码,简称\n600519,贵州茅台"},
		{"members", "a.csv", "symbol,name,opt-in,opt-out\nSH600519,贵州茅台,2005-04-08,"},
		{"members", "a.csv", "code\n600519"},
		{"calendar", "a.csv", "exchange,cal_date,is_open\nSSE,20240102,1"},
		{"calendar", "a.csv", "date\n2024-01-02"},
		{"texts", "a.csv", "date,code,name,text_a,close\n2024-01-02,600519,贵州茅台,利好,1"},
		{"texts", "a.csv", "date,code,gist\n2024-01-02,600519,公司预计全年净利润大幅增长"},
		{"texts", "a.txt", "Profit rose@positive\nProfit fell@negative"},
		{"factor", "a.csv", "date,ticker,momentum\n2024-01-02,600519,0.123456789"},
		{"series", "a.csv", "date,cpi,ppi\n2024-01-02,1,2"},
	} {
		kind, err := ingest.GuessKind(save(t, c.name, c.content), china())
		require.NoError(t, err)
		assert.Equal(t, c.kind, kind, c.content)
	}
}

func TestAPreviewShowsRowsAsWrittenAndAsStored(t *testing.T) {
	path := save(t, "a.csv", "日期,代码,收盘,成交额(万元),备注\n2024/1/2,1,9.5,2,x\n2024/1/3,1,,2,y\n"+strings.Repeat("2024/1/4,1,9,2,z\n", 5000))
	p := ingest.Look(t.Context(), "prices", path, ingest.Options{Market: market.China, ShownAs: "mine.csv"})
	assert.Empty(t, p.Problem)
	assert.Equal(t, []string{"2024/1/2", "1", "9.5", "2", "x"}, p.Written.Rows[0])
	assert.Equal(t, []string{"date", "ticker", "close", "amount"}, p.Read.Header)
	assert.Equal(t, []string{"2024-01-02", "000001.SZ", "9.5", "20000"}, p.Read.Rows[0])
	assert.Equal(t, []string{"备注"}, p.Ignored)
	assert.Equal(t, [2]int{2000, 1}, [2]int{p.Checked, p.Rejected})
	assert.Contains(t, p.Rejections[0].String(), "mine.csv, line 3, column 收盘")
}

func TestAPreviewOfADoubtfulFileStillShowsWhatIsSure(t *testing.T) {
	path, options := save(t, "a.csv", "date,code,symbol,close\n2024-01-02,1,600519,9\n"), china()
	p := ingest.Look(t.Context(), "prices", path, options)
	assert.Contains(t, p.Problem, "could be the ticker column")
	assert.Equal(t, map[string]string{"date": "date", "close": "close"}, p.Columns)
	assert.Len(t, p.Written.Rows, 1)

	options.Columns = map[string]string{"ticker": "symbol"}
	p = ingest.Look(t.Context(), "prices", path, options)
	assert.Empty(t, p.Problem)
	assert.Equal(t, [][]string{{"2024-01-02", "600519.SH", "9"}}, p.Read.Rows)
}
