package synth

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"

	"tidings/core/corpus"
	"tidings/core/market"
)

// The ways in which a broker makes its revisions known. Each has two brokers.
const (
	suppliesRevisions = iota
	suppliesForecasts
	statesBothForecasts
	statesNewForecasts
	habits
)

// reports retells each of the world's texts as an analyst's report, at the same time and with the same
// tone. The analyst revises the year's profit forecast in the direction of the vendor's label.
func (w World) reports(seed uint64) []corpus.Text {
	type coverage struct {
		ticker       string
		broker, year int
	}
	random, forecasts := newStream(seed, forReports, 0), map[coverage]float64{}
	reports := make([]corpus.Text, len(w.Texts))
	for i, news := range w.Texts {
		key := coverage{news.Tickers[0], random.IntN(2 * habits), news.Published.In(market.China.Zone()).Year()}
		direction, _ := strconv.Atoi(news.Label)
		old := forecasts[key]
		if old == 0 {
			old = toCents(between(random, 20, 90))
		}
		forecast := toCents(old * math.Exp(float64(direction)*between(random, 0.01, 0.1)))
		forecasts[key] = forecast

		report := corpus.Report{Broker: "示例券商" + strconv.Itoa(1+key.broker)}
		sentence := fmt.Sprintf("我们预计公司%d年归母净利润为%.2f亿元，给予“买入”评级。", key.year, forecast)
		switch key.broker % habits {
		case suppliesRevisions:
			report.FiscalYear, report.Revision = key.year, new(100*(forecast-old)/old)
		case suppliesForecasts:
			report.FiscalYear, report.Forecast = key.year, new(math.Round(forecast*1e8))
		case statesBothForecasts:
			sentence = fmt.Sprintf("我们预计公司%d年归母净利润为%.2f亿元（前值%.2f亿元），维持“买入”评级。", key.year, forecast, old)
		}
		news.Body, news.Label, news.Report = analysis(random, w.Tones[i])+sentence+"\n风险提示："+pick(random, risks)+"。", "", report
		reports[i] = news
	}
	return reports
}

// analysis writes two sentences in the report's tone, and one that may be in any.
func analysis(random *rand.Rand, tone int) string {
	var text strings.Builder
	for _, tone := range []int{tone, tone, random.IntN(3) - 1} {
		text.WriteString(pick(random, periods) + phrase(random, findingsByTone[tone+1]) + "。")
	}
	return text.String()
}

// The model-written phrases of the reports. Good and bad findings share their subjects and their verbs.
var (
	periods        = []string{"本季度", "上半年", "报告期内，", "今年以来，", "据我们调研，"}
	findingsByTone = [...][]string{
		{"利润同比减少#%", "成本同比增加#%", "毛利率下降#个百分点", "费用率提升#个百分点", "新签订单下滑#%", "业绩低于预期", "产品价格下跌#%", "新产能投产延期"},
		{"公司披露定期报告", "研发人员共#百人", "公司召开业绩说明会", "业绩符合预期", "华东地区收入占比#%", "公司共有#家门店"},
		{"利润同比增加#%", "成本同比减少#%", "毛利率提升#个百分点", "费用率下降#个百分点", "新签订单增长#%", "业绩超出预期", "产品价格上涨#%", "新产能如期投产"},
	}
	risks = []string{"下游需求不及预期；原材料价格上涨", "行业竞争加剧；汇率波动", "产能投放不及预期；政策变化"}
)
