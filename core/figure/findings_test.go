package figure_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/figure"
	"tidings/core/study"
	"tidings/plugins/sdk"
)

func TestACloudsWordsStayInTheBoxAndClearOfEachOther(t *testing.T) {
	var names []string
	var weights []float64
	for i := range 120 {
		names, weights = append(names, fmt.Sprint([]string{"涨停", "downgrade", "业绩预增"}[i%3], i)), append(weights, math.Cos(float64(i))/float64(1+i/10))
	}
	names[0] = strings.Repeat("长", 300)
	words := figure.WordCloud(names, weights).Words
	require.Greater(t, len(words), 90)
	for i, w := range words {
		assert.Equal(t, w.Weight < 0, w.Series == 1)
		assert.True(t, w.X >= w.Width/2 && w.X+w.Width/2 <= figure.CloudWidth && w.Y >= w.Size/2 && w.Y+w.Size/2 <= figure.CloudHeight, w)
		for _, o := range words[:i] {
			assert.GreaterOrEqual(t, o.Size, w.Size)
			assert.True(t, 2*math.Abs(w.X-o.X) >= w.Width+o.Width || 2*math.Abs(w.Y-o.Y) >= w.Size+o.Size, "%v touches %v", w, o)
		}
	}
	pair := figure.WordCloud([]string{"利好", "利空", "无关"}, []float64{1, -4, 0}).Words
	require.Len(t, pair, 2)
	assert.InDelta(t, 2*pair[1].Size, pair[0].Size, 1e-9, "four times the weight has four times the area")
	assert.InDelta(t, 2*pair[0].Size, pair[0].Width, 0.01, "a Chinese character is square")
}

func lesson(fold int, mark, names string, weights ...float64) study.Lesson {
	return study.Lesson{Fold: fold, TestFrom: fmt.Sprint("day ", fold), Findings: []sdk.Finding{
		{Title: "Words", Chart: sdk.ChartCloud, Labels: strings.Fields(names), Columns: []sdk.Column{{Name: "weight", Values: weights}}},
		{Title: "Scree", Chart: sdk.ChartLines, Labels: []string{"1", "2"}, Mark: mark, Columns: []sdk.Column{{Name: "value", Values: []float64{12345.6}}}},
	}}
}

func TestFindingsAreFollowedAcrossFolds(t *testing.T) {
	all := []study.Lesson{lesson(1, "1", "a b c d", 4, 3, -2, -1), lesson(3, "2", "e a c b", 1, 2, -3, -4), lesson(4, "", "")}
	sheet := figure.RunFindingsSheet(study.Record{Name: "run"}, all[1], all)
	assert.Equal(t, [][]string{
		{"1", "day 1", "–", "a, b", "c, d"},
		{"3", "day 3", "50.0%", "a, e", "b, c"}, // b is still there, but has changed its sign
		{"4", "day 4", "–", "–", "–"},
	}, sheet.Summary[0].Rows)
	assert.Equal(t, [][]string{{"1", "day 1", "1"}, {"3", "day 3", "2"}, {"4", "day 4", "–"}}, sheet.Summary[1].Rows)
	assert.Equal(t, []string{"b", "c", "a", "e"}, sheet.Charts[0].X)
	assert.Equal(t, "2", sheet.Charts[1].Mark)
	assert.Equal(t, [][]string{{"1", "12346"}, {"2 (chosen)", "–"}}, sheet.Appendix[1].Rows)
	assert.NotEmpty(t, figure.RunFindingsSheet(study.Record{}, all[2], all).Charts[0].Empty)
}

func TestWeightsWithoutADirectionAreNotCalledPositiveAndLongTablesComeLast(t *testing.T) {
	all := []study.Lesson{lesson(1, "", "a b", 2, 1), lesson(2, "", "b a", 2, 1)}
	all[1].Findings = append(all[1].Findings, sdk.Finding{Title: "Long", Labels: make([]string, 30)})
	sheet := figure.RunFindingsSheet(study.Record{}, all[1], all)
	require.Len(t, sheet.Summary, 1)
	assert.Equal(t, "Heaviest", sheet.Summary[0].Columns[3].Name)
	assert.Equal(t, "Long", sheet.Appendix[2].Title)
}

func TestATableOfPeriodsTakesEachFromTheFoldThatHasMostOfIt(t *testing.T) {
	fold := func(number int, columns ...sdk.Column) study.Lesson {
		return study.Lesson{Fold: number, Findings: []sdk.Finding{{Title: "Coverage", Chart: sdk.ChartPeriods, Labels: []string{"texts", "share"}, Columns: columns}}}
	}
	all := []study.Lesson{
		fold(1, sdk.Column{Name: "2021", Values: []float64{90, 0.5}}, sdk.Column{Name: "2022", Values: []float64{10, 0.9}}),
		fold(2, sdk.Column{Name: "2022", Values: []float64{80, 0.6}}),
	}
	assert.Equal(t, [][]string{{"texts", "90", "80"}, {"share", "0.5", "0.6"}}, figure.RunFindingsSheet(study.Record{}, all[1], all).Summary[0].Rows)
}
