package expression

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func parse(t require.TestingT, files ...string) []Expression {
	var s Set
	for _, content := range files {
		require.NoError(t, s.Parse("mine.txt", content))
	}
	return s.Expressions
}

func TestSignNameAndThemeAreOptional(t *testing.T) {
	assert.Equal(t, []Expression{
		{Name: "(产能|规模|如期).*(达产|投放)", Theme: "other", Pattern: "(产能|规模|如期).*(达产|投放)"},
		{Name: "利润增长", Theme: "earnings", Sign: +1, Pattern: "利润.{0,4}(?:增长|提升)"},
		{Name: "成本{UP}", Theme: "earnings", Sign: -1, Pattern: "成本(?:增长|提升)"},
		{Name: "Growth (Q3)", Theme: "risk", Pattern: `[=]\p{Han}\{UP\}`},
	}, parse(t, "\ufeff# mine\r\n(产能|规模|如期).*(达产|投放)\r\n\ntheme: Earnings\nlet UP = 增长|提升 # why\n"+
		"+ 利润增长 = 利润.{0,4}{UP}\n-成本{UP}\n主题：风险\nGrowth (Q3)=[=]\\p{Han}\\{UP\\}"))
}

func TestFullWidthSignsOfTheFormatWork(t *testing.T) {
	assert.Equal(t,
		parse(t, "theme: costs\nlet UP = 涨\n+ 甲 = 价{UP}5%\n- 乙 = 跌"),
		parse(t, "＃ 注\ntheme：costs\nlet　ＵＰ＝涨\n＋　甲　＝　价{UP}５％\n－乙＝跌"))
}

func TestLaterFileUsesMacrosAndReplacesNamesInPlace(t *testing.T) {
	assert.Equal(t, []Expression{
		{Name: "a", Theme: "other", Sign: -1, Pattern: "成本(?:涨)"},
		{Name: "b", Theme: "costs", Pattern: "量(?:涨)"},
		{Name: "c", Theme: "other", Pattern: "(?:(?:涨)|升)"},
	}, parse(t, "theme: costs\nlet UP = 涨\n+ a = 价{UP}\nb = 量{UP}", "- a = 成本{UP}\nlet UP = {UP}|升\nc = {UP}"))
}

func TestBadLineIsRefusedWithItsPlaceAndCause(t *testing.T) {
	for line, cause := range map[string]string{
		"利润(增长":                          "missing closing )",
		"利润(?!下滑)":                       "look-around",
		"a = (?<=不)增长":                   "look-around",
		"利润(?=增长)":                       "look-around",
		`(增)\1`:                          "backreference",
		`[\u4e00-\u9fa5]`:                "type the character itself",
		"利润{DOWN}":                       "unknown macro {DOWN}",
		"利润[{UP}]":                       "macro inside [ ]",
		"利润{UP|DOWN}":                    "neither a {MACRO} nor a count",
		"利润{UP":                          "neither a {MACRO} nor a count",
		"利润.{,5}增长":                      "neither a {MACRO} nor a count",
		"利润.{0, 5}增长":                    "neither a {MACRO} nor a count",
		"利润.{0，5}增长":                     "neither a {MACRO} nor a count",
		"first = 下滑":                     "repeats the name first",
		"let UP = 升":                     "defines the macro UP again",
		"let UP 增长":                      "incomplete",
		"let A B = 增长":                   "macro name",
		"let A = 增长|提升|":                 "matches the empty string",
		"theme earnings":                 "incomplete",
		"theme:":                         "names no theme",
		"+ 名字 =":                         "no regex",
		"+":                              "no regex",
		"名字 = +利润":                       "one sign first",
		"增长|":                            "matches the empty string",
		`\b(增长)*`:                        "matches the empty string",
		"（产能|规模）达产":                      "full-width （",
		"产能｜规模":                          "full-width ｜",
		"同比＋5":                           "full-width ＋",
		"【增提】升":                          "full-width 【",
		"利润｛UP｝":                         "full-width ｛",
		"利润。*增长":                         "full-width 。",
		"利润……增长":                         "for a gap",
		"同比、d+":                          `type \`,
		"+ 利润增长：利润.*增长":                  "ends a clause",
		"+ growth:利润.*增长":                "ends a clause",
		"收入增长,利润下滑":                      "ends a clause",
		"+ 利润增长 利润.*增长":                  "has a space",
		"收入.*,.*利润":                      "ends a clause",
		"收入[，。]利润":                       "ends a clause",
		"产能 | 规模":                        "has a space",
		"(AI | GPU)":                     "has a space",
		"(?-i)ai":                        "either case",
		strings.Repeat("长", 7000):        "longer than 20000 bytes",
		strings.Repeat("{UP}", 4000):     "longer than 20000 bytes",
		strings.Repeat("长.{0,1000}", 20): "longer than 20000 steps",
	} {
		var s Set
		err := s.Parse("mine.txt", "let UP = 增长\nfirst = 增长\n"+line)
		assert.ErrorContains(t, err, "mine.txt, line 3", "%.40s", line)
		assert.ErrorContains(t, err, cause, "%.40s", line)
		assert.Zero(t, s)
	}
}

func TestTooManyExpressionsAreRefused(t *testing.T) {
	var content strings.Builder
	for i := range maxExpressions + 1 {
		fmt.Fprintf(&content, "词%d\n", i)
	}
	assert.ErrorContains(t, new(Set).Parse("mine.txt", content.String()), `line 5001: "词5000" is past the limit of 5000`)
}

func TestWhateverParsesCompiles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, line := range rapid.SliceOfN(rapid.StringOfN(rapid.RuneFrom([]rune(`增长增长aQ1 ()[]{}|\?*+-=^.,（％、`)), 1, 9, -1), 50, 50).Draw(t, "lines") {
			if s := new(Set); s.Parse("mine.txt", line) == nil {
				_, err := Compile(s.Expressions)
				require.NoError(t, err, line)
			}
		}
	})
}

func TestEscapedAndBracketedMarksMatchEitherWidth(t *testing.T) {
	m := compile(t, parse(t, `\（a\）`+"\n[（]a[）]\n"+`\d(,\d{3})+[.,]\d`))
	assert.Len(t, m.Find("（a），(A)，1,000.5", nil), 5)
}
