package expression

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// split shows the clauses of text between slashes, with ! before those in the risk paragraph.
func split(text string) string {
	var shown []string
	for _, c := range appendClauses(nil, text) {
		shown = append(shown, map[bool]string{true: "!"}[c.inRisk]+text[c.start:c.end])
	}
	return strings.Join(shown, "/")
}

func TestClausesEndAtPunctuationButNotInsideNumbers(t *testing.T) {
	for text, want := range map[string]string{
		"": "",
		"甲，乙；丙。丁！戊？己：庚…辛\r\n　　壬 ":     "甲/乙/丙/丁/戊/己/庚/辛/壬",
		"Sales rose. Costs fell, too": "Sales rose/Costs fell/too",
		"\n收入1,234.5万元,增长3．5%":        "收入1,234.5万元/增长3．5%",
		"\n增至12,2025年再增":              "增至12/2025年再增",
		"\n排名第1，200家门店":               "排名第1/200家门店",
		"\n销量、价格 双升":                  "销量、价格 双升",
		"收入增5% 利润降 Q3 同比 +2%\n甲 乙":    "收入增5%/利润降/Q3 同比 +2%/甲 乙",
	} {
		assert.Equal(t, want, split(text))
	}
}

func TestRiskParagraphRunsFromItsHeadingToItsEnd(t *testing.T) {
	for abstract, want := range map[string]string{
		"甲。风险提示：乙，丙。\n丁。":                 "甲/!风险提示/!乙/!丙/丁",
		"【风险因素】\r\n　乙。\n丁":                "!【风险因素】/!乙/丁",
		"五、风险分析\n1）乙。\n（2）丙。\n2025年丁。":    "!五、风险分析/!1）乙/!（2）丙/2025年丁",
		"主要风险：乙；\n丙。\n若丁。":                "!主要风险/!乙/!丙/!若丁",
		"4）风险提示：乙。\n5）投资建议：丁":             "!4）风险提示/!乙/5）投资建议/丁",
		"风险提示需求转弱":                        "!风险提示需求转弱",
		"风险\n乙":                           "!风险/!乙",
		"Up. Key Risks: a, b.\nSales up.": "Up/!Key Risks/!a/!b/Sales up",
		"风险因素逐步消除，甲":                      "风险因素逐步消除/甲",
		"公司发布风险提示，甲":                      "公司发布风险提示/甲",
		"抗风险能力强，甲":                        "抗风险能力强/甲",
	} {
		assert.Equal(t, "题/"+want, split("题\n"+abstract))
	}
}

func TestTitleOpensNoRiskParagraph(t *testing.T) {
	assert.Equal(t, "风险提示/甲", split("风险提示\n甲"))
}
