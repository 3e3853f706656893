package forecast

import (
	"cmp"
	"slices"
	"strings"
)

// A kind is the part a token plays.
type kind uint8

const (
	unknown    kind = iota // text outside the lexicon
	filler                 // dropped by the lexer
	number                 // 1.25
	measure                // 亿元
	fiscal                 // 2025-2027年
	period                 // Q3, 上半年
	wholeYear              // 全年
	subject                // 归母净利润, 营收, 目标价
	growth                 // 同比
	we                     // 我们
	expect                 // 预计
	hope                   // 有望: a cue for its own clause only
	noun                   // 预测
	verb                   // 上调, 维持
	softVerb               // 提高: a verb only beside a forecast
	unchanged              // 不变
	earlier                // 前值, 此前
	versus                 // 较上次, 调整幅度
	from                   // 由
	to                     // 至
	loss                   // 亏损
	gain                   // 盈利
	quote                  // 业绩预告: someone else's figures
	theyExpect             // 公司预计
	pledge                 // 承诺, 考核
	scenario               // 若, 乐观
	part                   // 业务, 子公司
	reason                 // 由于
	heading                // 投资建议
	risk                   // 风险
	implies                // 对应
	and                    // / 、 和
	dash                   // - ~
	plus
	comma
	colon
	semicolon
	opening
	closing
)

// A metric is what figures measure. Profits come first, the preferred before the rest.
type metric uint8

const (
	noMetric  metric = iota
	parent           // 归母净利润
	net              // 净利润
	earnings         // 盈利预测, which names no line
	adjusted         // 扣非, 经调整
	perShare         // EPS
	revenue          // 营收, and other lines that are masked but not read
	target           // 目标价
	valuation        // PE
	rating           // 买入
	other            // 毛利率
)

func (m metric) isProfit() bool { return m >= parent && m <= perShare }

// isNetProfit tells whether analysts use m for the profit attributable to the parent.
func (m metric) isNetProfit() bool { return m >= parent && m <= earnings }

// An action is what a verb does to a forecast.
type action uint8

const (
	noAction action = iota
	raise
	cut
	adjust
	keep
	add
)

func (a action) revises() bool { return a >= raise && a <= adjust }

// A unit is what a number counts.
type unit uint8

const (
	bare    unit = iota
	yuan         // 元: a price, or earnings a share
	money        // 亿元, 万元
	percent      // %
	count        // 倍, 吨
)

type token struct {
	kind    kind
	metric  metric
	action  action
	unit    unit
	foreign bool    // a currency other than the yuan
	years   years   // of fiscal
	value   float64 // of number; the scale of measure; the length of unknown
}

// blank is the token where there is none. Like the lexicon's, it is never written to.
var blank token

type entry struct {
	text  []rune
	token token
}

// A lexicon finds the longest word that starts a text.
type lexicon struct {
	index   [1 << 16]uint16 // by first character; 0 is the empty bucket
	buckets [][]entry
}

func (l *lexicon) define(t token, words string) {
	for word := range strings.FieldsSeq(words) {
		text := []rune(strings.ReplaceAll(word, "_", " "))
		if l.index[text[0]] == 0 {
			l.index[text[0]] = uint16(len(l.buckets))
			l.buckets = append(l.buckets, nil)
		}
		bucket := &l.buckets[l.index[text[0]]]
		*bucket = append(*bucket, entry{text, t})
		slices.SortStableFunc(*bucket, func(a, b entry) int { return cmp.Compare(len(b.text), len(a.text)) })
	}
}

// match returns the word at the start of text and its length, 0 if there is none.
func (l *lexicon) match(text []rune) (*token, int) {
	bucket := l.buckets[l.index[uint16(text[0])]]
	for i := range bucket {
		word := bucket[i].text
		n := len(word)
		if n <= len(text) && word[n-1] == text[n-1] && slices.Equal(word, text[:n]) && (n == len(text) || !isLetter(word[n-1]) || !isLetter(text[n])) {
			return &bucket[i].token, n
		}
	}
	return &blank, 0
}

// vocabulary is written in lower case and half-width, with _ for a space.
var vocabulary = func() *lexicon {
	l := &lexicon{buckets: make([][]entry, 1)}
	for k, words := range map[kind]string{
		unknown: `自由 理由 由此 从而 从事 甚至 截至 至少 至今 原因 原料 原材料 原油 原则 还原 若干 调研 行业调整 结构调整 股价调整 价格调整
			向上修复 有望维持 将维持 有望保持 将保持 不再维持 难以维持 超预期 符合预期 不及预期 低于预期 好于预期 高于预期 盈利能力 盈利水平`,
		filler: `公司 分别 依次 各 为 是 的 之 了 约 达 达到 可 能 将 会 实现 录得 获得 值 数 规模 水平 对 其 在 于 人民币 摊薄 全面摊薄 基本 小幅 略 略微
			有所 报告 现 相比 大幅 适当 相应 同步 进一步 继续 仍 暂 暂时 最新 端 年 年度 财年 三年 两年 未来三年 未来两年 我司 并 同时 “ ” " ' ‘ ’ 股 /股 /每股 左右 vs vs.
			the of by at be is are for a an about around slightly respectively rmb cny ¥ ￥ fy reach`,
		period:    `季度 单季 一季 二季 三季 四季 上半年 下半年 半年度 q1 q2 q3 q4 h1 h2 quarter quarterly`,
		wholeYear: `全年`,
		growth:    `同比 环比 增速 增幅 增长率 同增 同减 复合 yoy qoq cagr growth`,
		we:        `我们 本报告 we our`,
		expect:    `预计 预估 估计 expect project`,
		hope:      `有望 预期 测算 估算`,
		noun:      `预测 假设 estimate estimates forecast forecasts`,
		unchanged: `不变 未变 无变化 无调整 不作调整 不做调整 维持前值 同前值 与前值一致 与前次一致 与此前一致
			与前次预测一致 与上次预测一致 与此前预测一致 unchanged`,
		earlier: `前值 原值 原 原先 原来 原有 原本 此前 之前 先前 前次 上次 前期 上期 前预测 旧值 调整前 上一次 前一次
			previous previously prior was old`,
		versus: `较上次 较前次 较此前 较之前 较先前 较原 较前值 较前期 与上次 与前次 比上次 比前次 比此前 比原 相比上次 相比此前 相比前次
			调整幅度 变动幅度 调幅 幅度`,
		from: `由 从 自 from`,
		to:   `至 到 to`,
		loss: `亏损 亏 负`,
		gain: `盈利`,
		quote: `预告 快报 指引 预算 公告 预增 预减 预亏 公司上调 公司下调 公司上修 公司下修 管理层 一致预期 一致预测 一致盈利预测
			市场预期 市场预计 市场预测 机构预测 彭博 bloomberg guidance guided consensus management its their street`,
		theyExpect: `公司预计 公司预期 公司预测`,
		pledge:     `承诺 考核 对赌 行权 解锁 解除限售 激励目标 激励计划 触发值 目标值`,
		scenario:   `若 如果 假如 乐观 悲观 备考 剔除 扣除 加回`,
		part:       `业务 板块 子公司 项目 贡献 增厚 分部 标的 segment`,
		reason:     `由于 因为 主因 主要系 考虑 鉴于 基于 根据 去年 上年 同期 because`,
		heading:    `投资建议 投资评级 投资分析意见`,
		risk:       `风险 risk risks`,
		implies:    `对应 折合 implying`,
		and:        `/ \ 、 和 及 以及 与 & and`,
		dash:       `- ~`,
		plus:       `+`,
		comma:      `, ，`,
		colon:      `:`,
		semicolon:  `;`,
		opening:    `( [ 【`,
		closing:    `) ] 】`,
	} {
		l.define(token{kind: k}, words)
	}
	for m, words := range map[metric]string{
		parent: `归母净利润 归母净利 归母利润 归母 归母公司净利润 归母业绩 归母的净利润 归属净利润 归属母公司净利润 归属于母公司净利润 归属于母公司的净利润
			归属母公司的净利润 母公司净利润 股东的净利润 股东净利润 所有者的净利润 所有者净利润 attributable_net_profit`,
		net:       `净利润 净利 纯利 纯利润 税后利润 分别盈利 盈利分别 利润分别 业绩分别 net_profit net_profits net_income`,
		earnings:  `盈利预测 业绩预测 利润预测 盈利预期 业绩预期 利润预期 盈利预估 盈测 earnings profit`,
		adjusted:  `扣非 扣非后 扣除非经常性损益 扣除非经常性损益后 经调整 经调 调整后净利润 调整后归母净利润 核心净利润 non-gaap adjusted core`,
		perShare:  `eps 每股收益 每股盈利 每股盈余 每股净利润 earnings_per_share`,
		revenue:   `营收 收入 营业额 销售额 净亏损 revenue revenues sales`,
		target:    `目标价 目标股价 目标市值 合理价值 合理价格 合理股价 合理估值 target_price price_target tp`,
		valuation: `pe p/e xpe xp/e 市盈率 估值 动态pe`,
		rating:    `评级 买入 增持 推荐 强推 跑赢 优于 中性 持有 买进 减持 卖出 rating buy hold sell outperform overweight`,
		other: `净利率 净利润率 归母净利率 归母净利润率 归母利润率 利润率 毛利 费用 营业利润 税前利润 经营利润 利润总额 少数股东 市值 股价 收盘价 现价 股本 现金流 分红 股息 净资产 影响 中值 中枢 占比 比例 平均
			不低于 不少于 超过 累计 合计 销量 出货 价格 单价 单吨 吨净利 单位净利 单瓦 单车 产能 pb ps peg bps bvps dps roe ebit ebitda margin gross_profit operating_profit`,
	} {
		l.define(token{kind: subject, metric: m}, words)
	}
	for a, words := range map[action]string{
		raise:  `上调 上修 调高 调升 调增 raise raised raising lift lifted lifting revise_up revised_up`,
		cut:    `下调 下修 调低 调降 调减 cut cutting lower lowered lowering trim trimmed trimming revise_down revised_down`,
		adjust: `调整 微调 修正 修订 更新 revise revised adjust`,
		keep:   `维持 保持 沿用 不调整 未调整 maintain maintained maintaining keep kept reiterate`,
		add:    `新增 引入 introduce`,
	} {
		l.define(token{kind: verb, action: a}, words)
	}
	l.define(token{kind: softVerb, action: raise}, `提高 提升 增加 增长 increase`)
	l.define(token{kind: softVerb, action: cut}, `降低 下降 减少 下滑 reduce`)
	for scale, words := range map[float64]string{
		1e9: `十亿 bn b billion`, 1e8: `亿`, 1e7: `千万`, 1e6: `百万 mn m million`, 1e4: `万`,
	} {
		l.define(token{kind: measure, unit: money, value: scale}, words)
	}
	l.define(token{kind: measure, unit: yuan, value: 1}, `元 yuan`)
	l.define(token{kind: measure, unit: yuan, value: 1, foreign: true}, `美元 美金 港元 港币 欧元 日元 $ us$ hk$ usd hkd eur €`)
	l.define(token{kind: measure, unit: percent, value: 1}, `% percent`)
	l.define(token{kind: measure, unit: count, value: 1}, `倍 x 吨 台 头 辆 家 件 只 人 片 套 pct pp gw gwh`)
	for span, words := range map[years]string{
		{0, 1}: `今年`, {1, 1}: `明年`, {2, 1}: `后年`, {0, 2}: `今明两年 今明年 今、明两年 今/明年 今年和明年`, {1, 2}: `明后两年 明后年`,
		{0, 3}: `今明后三年 今明后年 今、明、后三年`,
	} {
		l.define(token{kind: fiscal, years: years{thisYear + span.first, span.n}}, words)
	}
	return l
}()
