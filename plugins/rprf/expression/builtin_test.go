package expression

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// Clauses written for these tests, between spaces; _ stands for a space inside one.
const (
	goodNews = `三季度利润增加两成 归母净利润同比+12% 净利润3亿元（ＹｏＹ＋８％） 营收及净利润均不断增长 同比增长_45.2% 业绩略超市场预期
		子公司亏损明显收窄 下半年实现扭亏 收入降幅逐月收窄 净利润同比减亏 利润下滑幅度收窄 单季收入创出新高 毛利率环比提升1.5pct 盈利能力逐年增强
		单位成本同比-6% 管理费用率继续下降 原材料价格高位回落 成本压力有所缓解 汇兑损失同比减少 二号产线如期达产 新产能陆续释放
		开工率回升至九成 在手订单十分饱满 新签合同额同比增长三成 中标两座电站 拿到两家车企定点 全年业绩预增 管理层上调收入指引
		终端需求逐月回暖 主力产品再度提价 市占率升至国内第一 份额稳步提升 两款新药获批 外销收入yoy+30% 经营现金流由负转正
		应收账款有所减少 资产负债率下降 董事会拟提高分红比例 控股股东宣布增持 落后产能加快出清 价差持续走阔 关税的影响总体可控
		Net_profit_rose_12% Results_beat_our_estimates Operating_costs_fell The_net_loss_narrowed Management_raised_its_guidance `
	badNews = `三季度利润减少两成 归母净利润同比-12% 净利润同比增长-5% 收入出现负增长 同比下滑_45.2% 业绩不及预期 收入略低于我们的预期
		子公司亏损继续扩大 下半年由盈转亏 收入增速放缓 利润增长有所放缓 收入增长乏力 净利润增速回落 增收不增利 毛利率同比-2.1pct
		营业成本增加 单位成本同比+6% 销售费用率明显上升 原材料价格持续上涨 折旧摊销增加 汇兑损失扩大 二期项目推迟 装置停车检修
		产能利用率不足六成 新接订单同比减少 部分订单被取消 设备验收延后 全年业绩预亏 管理层下调收入指引 未能完成全年目标 终端需求疲软
		产品售价同比下降 市场份额有所流失 出口明显下滑 经营现金流转负 应收账款快速增加 渠道库存偏高 大股东计划减持 同行竞争日趋激烈
		价差明显收窄 计提存货跌价准备 Net_profit_fell_12% Results_missed_consensus Labour_costs_rose Gross_margin_contracted `
	noNews = `利润未见下滑 收入没有增长 未出现净利润下滑 毛利率并未下降 订单不会减少 未超预期 业绩难以超预期 尚未扭亏 仍未能实现扭亏
		产线尚未投产 此次未中标 新药尚未获批 业绩符合预期 毛利率提升空间有限 收入占比提升 研发费用率上升 同比+1.2pct 确认递延所得税
		不受关税影响 未能中标 公司成立于上世纪 维持买入评级 上调盈利预测 上调目标价 Profit_has_not_increased Sales_did_not_beat_estimates `
)

func TestClausesGetTheSignOfTheirNews(t *testing.T) {
	expressions := parse(t, BuiltIn)
	m := compile(t, expressions)
	for clauses, want := range map[string][]int{goodNews: {+1}, badNews: {-1}, noNews: nil} {
		for clause := range strings.FieldsSeq(clauses) {
			names := map[int][]string{}
			for _, match := range m.Find("标题\n"+strings.ReplaceAll(clause, "_", " "), nil) {
				if e := expressions[match.Expression]; e.Sign != 0 {
					names[e.Sign] = append(names[e.Sign], e.Name)
				}
			}
			assert.Equal(t, want, slices.Sorted(maps.Keys(names)), "%s matches %v", clause, names)
		}
	}
}

func TestAMissIsNotInLine(t *testing.T) {
	expressions := parse(t, BuiltIn)
	for _, match := range compile(t, expressions).Find("业绩不及预期，收入不符合预期", nil) {
		assert.Equal(t, "不及预期", expressions[match.Expression].Name)
	}
}

func TestRiskParagraphIsNoNews(t *testing.T) {
	expressions := parse(t, BuiltIn)
	var names []string
	for _, match := range compile(t, expressions).Find("标题\n风险提示：终端需求下滑；汇率大起大落。", nil) {
		assert.Zero(t, expressions[match.Expression].Sign)
		names = append(names, expressions[match.Expression].Name)
	}
	assert.Equal(t, []string{"风险·需求", "风险·汇率"}, names)
}

func TestSevenThemesHoldAtLeast150Expressions(t *testing.T) {
	count, total := map[string]int{}, 0
	for _, e := range parse(t, BuiltIn) {
		count[e.Theme]++
	}
	for _, theme := range []string{"earnings", "margins", "capacity", "orders", "costs", "guidance", "risk"} {
		assert.GreaterOrEqual(t, count[theme], 10, theme)
		total += count[theme]
	}
	assert.GreaterOrEqual(t, total, 150)
}

func TestEveryBuiltInExpressionIsPrefilteredAndPortable(t *testing.T) {
	expressions := parse(t, BuiltIn)
	assert.Zero(t, slices.Max(compile(t, expressions).filter.always))
	notInPython := regexp.MustCompile(`\\[pPzQ]|\\x\{|\[\[:|(^|[^\\])\(\?[^:]`)
	for _, e := range expressions {
		assert.NotRegexp(t, notInPython, e.Pattern, e.Name)
	}
}
