package ingest

import (
	"context"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tidings/core/market"
	"tidings/core/table"
)

func FuzzADateOrTimeReadsBackAsItself(f *testing.F) {
	for _, seed := range []string{"2021-03-04", "20210304150000", "2021年3月4日 下午3时05分", "4-Mar-21", "44259.5", "1614816000000",
		"Wed Jan 01 03:59:03 +0000 2014", "25/03/2021 3:00 PM EST", "2.0180502E+07", "20180502T093000Z"} {
		f.Add(seed)
	}
	parser := stampParser{market.China, dayFirst, time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)}
	f.Fuzz(func(t *testing.T, text string) {
		periodEnd(table.Cell{Text: text})
		s, err := parser.parse(text)
		if err != nil {
			return
		}
		require.True(t, s.clock >= 0 && s.clock < 24*time.Hour, s.clock)
		if at := s.in(time.UTC).UTC(); s.hasDate && checkEra(s) == nil {
			again, err := parser.parse(at.Format(time.RFC3339Nano))
			require.NoError(t, err)
			require.True(t, at.Equal(again.in(nil)))
		}
	})
}

func FuzzANumberIsFiniteAndAgreesWithStrconv(f *testing.F) {
	for _, seed := range []string{"10.5", "1,234.5", "(7%)", "1.5亿", "-$3 mn", "1e308万", "１２", "--", "0.1234567890123456", "Infinity"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		cell := table.Cell{Text: text}
		wholeNumber(cell)
		for _, decimal := range []byte(".,") {
			value, err := notation{decimal: decimal, units: vendors().Units}.parse(cell)
			if want, plainErr := strconv.ParseFloat(text, 64); plainErr == nil && decimal == '.' && strings.Trim(text, "0123456789.eE+-") == "" && !strings.ContainsAny(text, "_xX") {
				require.NoError(t, err)
				require.Equal(t, want, value)
			}
			require.False(t, err == nil && (math.IsInf(value, 0) || math.IsNaN(value) != isMissing(cell)), value)
		}
	})
}

func FuzzAnyFileIsReadOrRefusedAsEveryKind(f *testing.F) {
	for _, seed := range []string{
		"title\ndate,ticker,收盘价(元)\n2021-03-04,1,10\n数据来源：Wind\n",
		"Price,Close,Close\nTicker,AAPL,LOW\nDate,,\n2021-03-04,1,2\n",
		"Ticker,AAPL,AAPL\nPrice,Close,Low\nDate,,\n2021-03-04,1,2\n",
		",20210304,20210305\n600519,1,\n000001,2,3\n",
		"Stkcd;Trddt;Clsprc\n没有单位;没有单位;元\n1;04/03/21;1,5\n",
		"time\tdate\ttext\tlabel\tticker\tfy\trevision\n0930\t44259\tgood\t1\t[1, 2]\t2025E\t5%\n",
		"code,in_date,out_date,is_open\n1,20210304,0,1\n", "good@positive\n", ",1,2\n\"open\n",
		`{"date":"2021-03-04","a":{"b":[1,2]},"close":NaN,"ticker":1}` + "\n",
	} {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	folder := f.TempDir()
	f.Fuzz(func(t *testing.T, content string, isUS bool) { requireReadOrRefused(t, folder, content, isUS) })
}

func TestAnyTableOfTellingCellsIsReadOrRefused(t *testing.T) {
	cell := rapid.SampledFrom(strings.Split(`|||date|Date|ticker|STOCK|Price|close|Volume|LOW|AAPL|600519|000001|sh.000001|2021-03-04|20210305|`+
		`1|-2.5|3500|元|单位|名称|text|"|('Close', 'AAPL')|数据来源：Wind|__index_level_0__`, "|"))
	folder := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		width, content := rapid.IntRange(1, 4).Draw(t, "width"), ""
		for _, row := range rapid.SliceOfN(rapid.SliceOfN(cell, width, width), 1, 5).Draw(t, "rows") {
			content += strings.Join(row, "\t") + "\n"
		}
		requireReadOrRefused(t, folder, content, rapid.Bool().Draw(t, "us"))
	})
}

func requireReadOrRefused(t require.TestingT, folder, content string, isUS bool) {
	path, o := filepath.Join(folder, "file.csv"), Options{Market: market.China}
	if strings.HasPrefix(content, "{") {
		path = filepath.Join(folder, "file.jsonl")
	}
	if isUS {
		o.Market = market.US
	}
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	if kind, err := GuessKind(path, o); err == nil {
		require.Contains(t, Kinds(), kind)
	}
	for _, kind := range Kinds() {
		if p := Look(context.Background(), kind, path, o); p.Problem != "" {
			require.Contains(t, p.Problem, path)
		}
	}
}
