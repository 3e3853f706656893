package forecast_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"tidings/core/forecast"
)

func ExampleMask() {
	const abstract = "新厂已经投产。我们上调2025年净利润至5亿元（前值4亿元）。风险提示：需求转弱。"
	fmt.Println(*forecast.Read(abstract, 2025).Revision, forecast.Mask(abstract))
	// Output: 25 新厂已经投产。风险提示：需求转弱。
}

// Each text marks what must go with «».
func TestMaskDeletesWholeForecastSentences(t *testing.T) {
	for _, marked := range []string{
		"订单饱满。«因此我们上调盈利预测，维持“买入”评级。»产能充足。",
		"订单饱满！«盈利预测有所下调！»产能充足。",
		"订单饱满。«我们小幅降低盈利预测。»",
		"订单饱满。«我们下调毛利率假设。»",
		"订单饱满。«预计2025-2026年营收为30/40亿元。»«对应EPS为1/2元。»«现价对应PE为20/10倍。»看好长期发展。",
		"«预计2025-2026年净利润为3/4亿元。»«（前值2/3亿元）»",
		"«预计2025-2026年净利润为3/4亿元。»«给予20倍PE，目标价30元（前值25元）。»",
		"«下调目标价至30元。»订单饱满。«目标价上调10%。»",
		"«我们预计2025年净利润同比增长三成至4-5亿元。»",
		"«预计2025-2026年营收和净利润分别为30/40亿元和3/4亿元。»",
		"«预计2025-2026年净亏损3/1亿元。»",
		"«预计2025-2027年归母净利润增速为10%/20%/30%。»",
		"«公司预计2025-2027年归母净利润为3/4/5亿元。»",
		"需求旺盛。«盈利预测：上调。»«我们上修全年利润。»产能充足。«因此调高盈利预估。»",
		"«给予30倍估值，目标价调整至15元。»产能充足。«上调公司估值。»",
		"«预计明年营收为30亿元（前值为28亿元）。»",
		"经营稳健\r\n　　«上调盈利预测»\r\n　　订单饱满。",
		"«上调盈利预测，维持“买入”评级 »风险提示：盈利预测下调。",
		"«风险提示：需求转弱 投资建议：预计2025-2026年净利润为3/4亿元。»",
		"Orders grew 2.5% at Acme Co. in May. «We raise our FY25 EPS estimate to 1.20 from 1.10.» Demand is firm.",
	} {
		var text, kept strings.Builder
		var spans [][2]int
		for piece := range strings.SplitSeq(marked, "»") {
			before, deleted, found := strings.Cut(piece, "«")
			kept.WriteString(before)
			text.WriteString(before + deleted)
			if found {
				spans = append(spans, [2]int{text.Len() - len(deleted), text.Len()})
			}
		}
		assert.Equal(t, kept.String(), forecast.Mask(text.String()), marked)
		assert.Equal(t, spans, forecast.Spans(text.String()), marked)
	}
}

func TestMaskLeavesResultsGuidanceRatingsAndRisks(t *testing.T) {
	for _, text := range []string{
		"",
		"2024年实现归母净利润3亿元，同比增长20%，超出我们预期。",
		"2022-2024年归母净利润分别为1/2/3亿元。",
		"公司发布业绩预告，预计2024年归母净利润3-4亿元，同比增长20%-60%。",
		"激励计划考核目标为2025-2027年净利润不低于3/4/5亿元。",
		"公司上调产品价格，利润有望改善。",
		"客户上调全年收入指引。",
		"需求旺盛，上调全年业绩指引。",
		"我们维持“买入”评级。",
		"我们上调评级至“买入”。",
		"风险提示：盈利预测不及预期；我们下调盈利预测的风险。",
		"存在盈利预测下调的风险。",
		"The company raised its EPS guidance. Net profit rose 8%.",
	} {
		assert.Equal(t, text, forecast.Mask(text))
		assert.Empty(t, forecast.Spans(text))
	}
}

func TestMaskTitleDeletesOnlyTheRevisingClauses(t *testing.T) {
	for title, want := range map[string]string{
		"甲股份(300000)：订单饱满 上调盈利预测":              "甲股份(300000)：订单饱满",
		"甲股份(300000)：上调盈利预测，订单饱满":              "甲股份(300000)：订单饱满",
		"甲股份(300000)：下调盈利预测 下调目标价":             "甲股份(300000)",
		"收入增长30% 上调2025 年盈利预测 维持买入评级":          "收入增长30% 维持买入评级",
		"订单饱满；维持盈利预测":                          "订单饱满",
		"订单饱满 上调全年业绩预期":                        "订单饱满",
		"订单饱满，上调全年预期":                          "订单饱满",
		"订单饱满 盈利预测上修":                          "订单饱满",
		"Strong orders; raising EPS estimates": "Strong orders",
		"上调盈利预测":                               "",
		"产品报价上调 客户上调全年指引":                      "产品报价上调 客户上调全年指引",
		"净利润维持高增 维持买入评级":                       "净利润维持高增 维持买入评级",
	} {
		assert.Equal(t, want, forecast.MaskTitle(title))
		assert.Equal(t, want == title, forecast.TitleSpans(title) == nil, title)
	}
}
