package forecast_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tidings/core/forecast"
)

func pick(t *rapid.T, choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }

func writeYears(t *rapid.T, first, n int) string {
	century := pick(t, "20", "")
	if n > 1 && rapid.Bool().Draw(t, "range") {
		return fmt.Sprint(century, first%100, pick(t, "-", "~", "—", "年-", "至"), pick(t, century, ""), (first+n-1)%100, "年")
	}
	var each []string
	for year := first; year < first+n; year++ {
		each = append(each, fmt.Sprint(century, year%100))
	}
	return strings.Join(each, pick(t, "/", "、", "年、", "E/")) + "年"
}

// writeAmounts writes millions of yuan in any unit.
func writeAmounts(t *rapid.T, millions []int) string {
	unit := pick(t, "亿元", "亿", "百万元", "万元")
	scale := map[string]float64{"亿元": 0.01, "亿": 0.01, "百万元": 1, "万元": 100}[unit]
	var each []string
	for _, m := range millions {
		each = append(each, fmt.Sprintf("%.2f", float64(m)*scale))
	}
	return strings.Join(each, pick(t, "", unit)+pick(t, "/", "、", "和")) + pick(t, "", " ") + unit
}

func TestKnownForecastsAreRecoveredFromAnyWording(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 3).Draw(t, "years")
		amounts := rapid.SliceOfN(rapid.IntRange(-900, 9000).Filter(func(m int) bool { return m != 0 }), n, n)
		now, old := amounts.Draw(t, "now"), amounts.Draw(t, "old")
		years, metric := writeYears(t, published, n), pick(t, "归母净利润", "净利润", "归母净利", "归属于上市公司股东的净利润")
		lead := pick(t, "", "盈利预测与投资建议：", "考虑到2024年Q4需求变化，", "根据业绩快报，")
		marker := pick(t, "前值", "原值为", "原预测：", "此前预测分别为", "上次为")
		sales := pick(t, "", "营收"+writeAmounts(t, old)+"（前值"+writeAmounts(t, now)+"），")
		forecasts := "我们预计公司" + years + sales + metric + pick(t, "", "为", "分别为") + writeAmounts(t, now) + pick(t, "", "，同比+12%")
		sentence := lead + pick(t,
			forecasts+"（"+marker+writeAmounts(t, old)+"）",
			forecasts+"，"+marker+writeAmounts(t, old),
			forecasts+"（"+years+marker+writeAmounts(t, old)+"）",
			forecasts+"("+marker+writeYears(t, published-1, n+1)+writeAmounts(t, append([]int{77}, old...))+")",
			"我们将"+years+metric+"预测由"+writeAmounts(t, old)+pick(t, "调整至", "调整为")+writeAmounts(t, now),
		) + pick(t, "。", "，对应PE为20/18/15倍，维持“买入”评级。", "，目标价30元（前值20元）。")
		const before, after = "2024年归母净利润3亿元，同比增长5%。", "风险提示：需求不及预期。"

		reading := forecast.Read(before+sentence+after, published)
		require.NotNil(t, reading.Revision, sentence)
		assert.InDelta(t, 100*float64(now[0]-old[0])/math.Abs(float64(old[0])), *reading.Revision, 1e-6, sentence)
		assert.Equal(t, published, reading.Year, sentence)
		want := map[int]float64{}
		for i, millions := range now {
			want[published+i] = float64(millions) * 1e6
		}
		assert.Equal(t, want, reading.Profits, sentence)
		assert.Equal(t, before+after, forecast.Mask(before+sentence+after))
	})
}

// requireInvariants checks what holds for every text, however garbled.
func requireInvariants(t require.TestingT, text string) {
	masked := forecast.Mask(text)
	require.Equal(t, masked, forecast.Mask(masked), "masking twice")
	require.Equal(t, forecast.Reading{}, forecast.Read(masked, published), "reading what is left")
	if utf8.ValidString(text) {
		require.True(t, utf8.ValidString(masked) && utf8.ValidString(forecast.MaskTitle(text)))
	}
	for _, spans := range [][][2]int{forecast.Spans(text), forecast.TitleSpans(text)} {
		at := 0
		for _, span := range spans {
			require.True(t, at <= span[0] && span[0] < span[1] && span[1] <= len(text), spans)
			at = span[1]
		}
	}
	reading := forecast.Read(text, published)
	if reading.Revision != nil {
		require.False(t, math.IsNaN(*reading.Revision) || math.IsInf(*reading.Revision, 0))
	}
	for year, profit := range reading.Profits {
		require.True(t, year >= published-1 && year < 2100 && !math.IsNaN(profit) && !math.IsInf(profit, 0), reading.Profits)
	}
}

var scraps = strings.Split("我们|预计|上调|下调|维持|新增|不变|盈利预测|预测|归母净利润|EPS|营收|目标价|PE|对应|前值|由|至|较上次|同比|亏损|"+
	"2025年|25-27年|今明两年|1/2/3|1.5|0|-|+|/|、|%|亿元|元|倍|（|）|，|：|。|。|！|”|.|. |\n|\r\n| |　|风险提示|业绩预告|订单|we raise |from |\xff|\xe4\xb8|"+
	"预计2025-2026年净利润为3/4亿元|（前值2/3亿元）", "|")

func TestNothingCanBeReadOrMaskedInAMaskedText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		requireInvariants(t, strings.Join(rapid.SliceOfN(rapid.SampledFrom(scraps), 8, 60).Draw(t, "scraps"), ""))
	})
}

func FuzzAnyTextKeepsTheInvariants(f *testing.F) {
	f.Add("订单饱满。下调25-26年EPS至0.9（-0.1）/1.3（原值1.4）元。\n对应PE 20/15倍。风险提示：需求。")
	f.Add("预计2025-2027年净利润-1/2,000/3万元（前值-/2/3亿元，上调5%/6%）")
	f.Add("Sales rose. We cut our FY25 EPS estimate to 1.2 from US$1.5. Risks remain.")
	f.Add(strings.Join(scraps, ""))
	f.Fuzz(func(t *testing.T, text string) { requireInvariants(t, text) })
}

func TestHugeRepetitiveTextsTakeLinearTime(t *testing.T) {
	for _, scrap := range []string{"（", "9", "1/", "1（", "2025/", " ", "，\n", "a.", "提高", "\xff", "维持盈利预测。", "预计25-26年净利润3/4亿元（前值2/3亿元）"} {
		text := "我们预计净利润" + strings.Repeat(scrap, 512<<10/len(scrap))
		start := time.Now()
		forecast.Read(text, published)
		forecast.MaskTitle(text)
		assert.Less(t, time.Since(start), 10*time.Second, scrap) // a quadratic pass takes minutes
	}
}

// typical is as long as a usual abstract, with one forecast sentence in ten.
var typical = strings.Repeat("公司三季度实现归母净利润2.4亿元，同比增长18%，毛利率环比提升。海外工厂按期投产，新客户导入顺利，明年订单有望继续放量。", 6) +
	"我们上调2025-2027年归母净利润至11/13/15亿元（前值10/12/14亿元），对应PE为20/17/15倍，维持“买入”评级。风险提示：需求不及预期。"

func TestMaskCopiesNothingWhenItDeletesNothing(t *testing.T) {
	text := forecast.Mask(typical)
	assert.Same(t, unsafe.StringData(text), unsafe.StringData(forecast.Mask(text)))
}

func BenchmarkReadAndMask(b *testing.B) {
	b.SetBytes(int64(len(typical)))
	for b.Loop() {
		forecast.Read(typical, published)
		forecast.Mask(typical)
	}
}
