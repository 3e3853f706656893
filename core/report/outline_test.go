package report_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/figure"
)

func TestAReportOpensWithItsSummaryAndCitesItsSourceUnderEachExhibit(t *testing.T) {
	sheet := comparison(30, "a")
	sheet.Abstract, sheet.Sources = []string{"Stocks rose 📈 on news."}, []string{"prices.csv"}
	whole := strings.Join(pageTexts(t, sheet), "")
	assert.Regexp(t, `(?s)research \d+ \w+ 20\d\d\nFactor comparison.*Summary.*Stocks rose ?📈 ?on news.*Read this first.*1\. Results`, whole)
	assert.Equal(t, 6, strings.Count(whole, "Source: prices.csv; computed by Tidings"))
}

func TestAChineseReportAddsNoEnglish(t *testing.T) {
	chart := oneSeries(figure.Curve, values(1, 2))
	chart.Title, chart.Series[0].Name, chart.Mark = "标题", "因子", chart.X[0]
	long := figure.Table{Title: "明细", Columns: []figure.Column{{Name: "名称"}}, Rows: make([][]string, 80)}
	sheet := figure.Sheet{
		Language: figure.Chinese, Title: "因子对比", Abstract: []string{"结论。"}, Warnings: []string{"注意。"}, Conventions: []string{"口径。"},
		Summary: []figure.Table{long}, Appendix: make([]figure.Table, 12), Charts: []figure.Chart{chart, {}},
	}
	whole := strings.Join(pageTexts(t, sheet), "")
	assert.NotRegexp(t, "[A-Za-z]", strings.ReplaceAll(whole, "Tidings", ""))
	for _, words := range []string{"核心观点", "图表目录", "表 1 明细（续）", "图 1 标题", "资料来源：", "第 1 页"} {
		assert.Contains(t, whole, words)
	}
	assert.Contains(t, string(render(t, "html", sheet)), `<html lang="zh-CN">`)
}

func TestContentsGiveThePageOfEachExhibit(t *testing.T) {
	pages := pageTexts(t, comparison(30, strings.Fields("a b c d e f g h")...))
	entries := regexp.MustCompile(`((?:Table|Figure) \d+ [A-Za-z: ]+?) (\d+)\s`).FindAllStringSubmatch(pages[0], -1)
	require.Len(t, entries, 13)
	for _, entry := range entries {
		page, _ := strconv.Atoi(entry[2])
		assert.Contains(t, pages[page-1], entry[1]+"\n")
	}
}

func TestTwentyFactorsGetARowEach(t *testing.T) {
	table := figure.Table{Columns: []figure.Column{{}}, Rows: [][]string{{"Mean"}, {"Dates"}}}
	for i := range 20 {
		table.Columns = append(table.Columns, figure.Column{Name: fmt.Sprint("factor", i), Numeric: true})
		table.Rows[0], table.Rows[1] = append(table.Rows[0], fmt.Sprint("0.", i)), append(table.Rows[1], fmt.Sprint(100+i))
	}
	text := pageTexts(t, figure.Sheet{Summary: []figure.Table{table}})[0]
	assert.Contains(t, text, "Mean Dates\nfactor0 0.0 100\nfactor1 0.1 101\n")
	assert.Contains(t, text, "factor19 0.19 119\n")
}

func TestDotsAreNotJoined(t *testing.T) {
	chart := oneSeries(figure.Lines, values(1, 3, 2))
	chart.Series[0].Dots = true
	assert.Len(t, redMarks(t, chart), 3)
}

func TestManyLinesAreNamedInTheOrderOfTheirEnds(t *testing.T) {
	chart := oneSeries(figure.Lines, values(0, 1))
	chart.Series = nil
	for name, last := range map[string]float64{"middle": 2, "lowest": 1, "highest": 2.001} {
		chart.Series = append(chart.Series, figure.Series{Name: name, Y: values(0, last)})
	}
	assert.Contains(t, strings.Join(svgLines(t, renderChart(t, "svg", chart, false)), " "), "highest middle lowest")
}
