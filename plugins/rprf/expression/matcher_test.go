package expression

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func compile(t require.TestingT, expressions []Expression) *Matcher {
	m, err := Compile(expressions)
	require.NoError(t, err)
	return m
}

// naive returns Find without a prefilter: every whole pattern on every clause, with case left to package regexp.
func naive(expressions []Expression) func(text string) []Match {
	var regexes []*regexp.Regexp
	for _, e := range expressions {
		regexes = append(regexes, regexp.MustCompile("(?i)"+strings.Map(narrow, e.Pattern)))
	}
	return func(text string) (matches []Match) {
		for _, c := range appendClauses(nil, text) {
			for i, regex := range regexes {
				if (expressions[i].Theme == "risk") == c.inRisk && regex.MatchString(strings.Map(narrow, text[c.start:c.end])) {
					matches = append(matches, Match{i, c.start, c.end, c.inRisk})
				}
			}
		}
		return matches
	}
}

func textOf(words []string) *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(words), 10, 80), func(w []string) string { return strings.Join(w, "") })
}

func drawPattern(t *rapid.T, depth int) string {
	shapes := []string{"@@", "@@", "@@@", "@|@", "(@|@)", "(?:@|@|@)", "(@)?", "(@)*", "(@)+", "(@){2}", "(@){0,2}", "(@){1,3}?", "@.{0,3}@", "@.*@"}
	if depth == 0 || rapid.IntRange(0, 3).Draw(t, "leaf") == 3 {
		return rapid.SampledFrom([]string{
			"增", "长", "利", "增长", "利润", "增利", "不", "ab", "B", "é", "％", `\+`, "[增不]", "[a-b长]", "[^不]", `[]|(]`, "[)|]",
			`\d`, `\s`, ".", "^", "$", `\b`, `\B`, `\x{FFFD}`, `\Q|增\E`,
		}).Draw(t, "atom")
	}
	pattern := ""
	for _, r := range rapid.SampledFrom(shapes).Draw(t, "shape") {
		if r == '@' {
			pattern += drawPattern(t, depth-1)
		} else {
			pattern += string(r)
		}
	}
	return pattern
}

func TestFindEqualsTheNaiveLoopOnAnyPatterns(t *testing.T) {
	texts := textOf(strings.Split("增/长/利/润/增长/利润/不/a/b/Ab/Ｂ/É/é/1/%/％/+/(/ /\xff/，/./\n/。风险提示：", "/"))
	rapid.Check(t, func(t *rapid.T) {
		var expressions []Expression
		for range rapid.SampledFrom([]int{1, 10, 100}).Draw(t, "patterns") {
			e := Expression{Pattern: drawPattern(t, 3), Theme: rapid.SampledFrom([]string{"a", "b", "risk"}).Draw(t, "theme")}
			if _, err := parseExpression(e.Pattern); err == nil {
				expressions = append(expressions, e)
			}
		}
		m, want := compile(t, expressions), naive(expressions)
		for _, text := range rapid.SliceOfN(texts, 5, 5).Draw(t, "texts") {
			require.Equal(t, want(text), m.Find(text, nil))
		}
	})
}

func TestFindEqualsTheNaiveLoopOnTheBuiltInSet(t *testing.T) {
	expressions := parse(t, BuiltIn)
	m, want := compile(t, expressions), naive(expressions)
	words := append(regexp.MustCompile(`\p{Han}+`).FindAllString(BuiltIn, -1), strings.Fields(goodNews+badNews)...)
	texts := rapid.Custom(func(t *rapid.T) string {
		return textOf(append(rapid.SliceOfN(rapid.SampledFrom(words), 12, 12).Draw(t, "words"), "，", "\n", "同比+5%")).Draw(t, "text")
	})
	rapid.Check(t, func(t *rapid.T) {
		text := texts.Draw(t, "text")
		require.Equal(t, want(text), m.Find(text, nil))
	})
}

func TestMatchesGiveTheClauseAndKeepRiskApart(t *testing.T) {
	m := compile(t, parse(t, "需求.*下滑\n\\(ai\\)\\+5%\n^\\d+$\ntheme: risk\n需求"))
	assert.Equal(t,
		[]Match{{1, 0, 21, false}, {0, 22, 34, false}, {2, 55, 57, false}, {3, 75, 87, true}},
		m.Find("（Ａｉ）＋５％\n需求下滑，需求，下滑；42。风险提示：需求下滑", make([]Match, 3)))
}

func TestPrefilterKeepsTheWordsARegexNeedsInOrder(t *testing.T) {
	re, err := parseExpression(`[^不]{0,2}(产能|规模).*(达产|投[产放]).+gw`)
	require.NoError(t, err)
	assert.Equal(t, requirement{steps: [][]string{{"产能", "规模"}, {"投产", "投放", "达产"}, {"GW"}}, lead: 2}, requirementOf(piecesOf(re)))
}

func TestWordsPastTheAutomatonsLimitStillMatch(t *testing.T) {
	var expressions []Expression
	for i := range 20 {
		expressions = append(expressions, Expression{Pattern: fmt.Sprint(strings.Repeat("长", 5000), i, "元")})
	}
	m := compile(t, expressions)
	assert.NotZero(t, m.filter.always[0])
	assert.Equal(t, []Match{{19, 0, 15005, false}}, m.Find(expressions[19].Pattern, nil))
}

func TestCompileNamesABadExpression(t *testing.T) {
	_, err := Compile([]Expression{{Name: "mine", Pattern: "增(?!长)"}})
	assert.ErrorContains(t, err, `expression "mine" uses look-around`)
}

func TestOneMatcherServesManyGoroutines(t *testing.T) {
	m := compile(t, parse(t, BuiltIn))
	var workers sync.WaitGroup
	for _, text := range []string{goodNews, badNews, goodNews + badNews} {
		want := m.Find(text, nil)
		workers.Go(func() {
			for range 20 {
				assert.Equal(t, want, m.Find(text, nil))
			}
		})
	}
	workers.Wait()
}

// BenchmarkFind is a hard case: every clause matches, where about one in four does in a report.
func BenchmarkFind(b *testing.B) {
	m, text := compile(b, parse(b, BuiltIn)), goodNews+badNews
	b.SetBytes(int64(len(text)))
	var matches []Match
	for b.Loop() {
		matches = m.Find(text, matches)
	}
}
