package locale

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func smallTranslator(names ...string) *translator {
	var entries []entry
	for english, chinese := range map[string]string{
		"Universe":                      "股票池",
		"Coverage":                      "覆盖率",
		"suspended":                     "停牌",
		"at the limit":                  "涨跌停",
		"decayed sum":                   "衰减求和",
		"%s.":                           "%s。",
		"%s to %s":                      "%s 至 %s",
		"%d %s":                         "%[2]s %[1]d",
		"%s over %d days":               "%[2]d 日%[1]s",
		"Layers of %s":                  "%s 分层表现",
		"Blocked orders: %s.":           "未成交委托：%s。",
		"%s is the better of the two.":  "两者中 %s 更好。",
		"The interval holds 95%%.":      "区间覆盖 95%%。",
		"fold %d: %w":                   "第 %d 折：%w",
		"there is no factor named %q":   "没有名为 %q 的因子",
		"Before the edit: %s":           "修改前：%v",
		"took %.1f s, on binary %.12s.": "耗时 %.1f 秒，程序 %.12s。",
	} {
		entries = append(entries, entry{"", english, chinese})
	}
	return newTranslator(newCatalogue(entries), names)
}

func TestArgumentsListsErrorsAndSentencesAreTranslatedInTurn(t *testing.T) {
	for english, want := range map[string]string{
		"Blocked orders: 12 suspended, 3 at the limit.":          "未成交委托：停牌 12，涨跌停 3。",
		"suspended; decayed sum over 5 days":                     "停牌；5 日衰减求和",
		"The interval holds 95%. bert is the better of the two.": "区间覆盖 95%。两者中 bert 更好。",
		"lexicon: fold 3: there is no factor named \"x\"":        "lexicon：第 3 折：没有名为 \"x\" 的因子",
		"took -1.5 s, on binary 3fa9.":                           "耗时 -1.5 秒，程序 3fa9。",
		"-0.012 to 0.034":                                        "-0.012 至 0.034",
		"Layers of 情绪":                                           "情绪分层表现",
	} {
		assert.Equal(t, want, smallTranslator().text(english))
	}
}

func TestWhatTheCatalogueLacksStaysEnglishWhole(t *testing.T) {
	for _, english := range []string{"Up to 5 and rising", "unable to connect", "Coverage: not what it was", "Layers of paint", "1,024.5", "  ", "5 apples, 3 suspended"} {
		assert.Equal(t, english, smallTranslator().text(english))
	}
	translator := smallTranslator()
	assert.Equal(t, "第 2 折：the disk is full", translator.text("fold 2: the disk is full"))
	assert.Equal(t, "Nobody wrote this. 区间覆盖 95%。", translator.text("Nobody wrote this. The interval holds 95%."))
	assert.Equal(t, []string{"the disk is full", "Nobody wrote this."}, *translator.missing)
}

func TestNamesQuotesAndVerbatimArgumentsAreNeverChanged(t *testing.T) {
	for english, want := range map[string]string{
		"Universe":                              "Universe",
		"5 days over 3 days over 2 days":        "2 日 5 days over 3 days",
		"The interval holds 95%.":               "区间覆盖 95%。",
		"Layers of Universe":                    "Universe 分层表现",
		"Layers of suspended, Coverage":         "suspended, Coverage 分层表现",
		"Universe is the better of the two.":    "两者中 Universe 更好。",
		`there is no factor named "Coverage"`:   `没有名为 "Coverage" 的因子`,
		`"a. Coverage. b" is no sentence of it`: `"a. Coverage. b" is no sentence of it`,
		"Before the edit: Coverage. 1 to 2":     "修改前：Coverage. 1 to 2",
	} {
		assert.Equal(t, want, smallTranslator("Universe", "suspended, Coverage", "5 days over 3 days", "interval holds").text(english))
	}
}

func TestAHugeTextIsGivenUpAfterABoundedSearch(t *testing.T) {
	text := strings.Repeat("one to two, three to four; five: six. ", 2000)
	assert.Equal(t, text, smallTranslator().text(text))
}
