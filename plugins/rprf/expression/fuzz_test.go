package expression

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// FuzzExpressions checks that whatever parses compiles, and that the prefilter hides none of its matches.
func FuzzExpressions(f *testing.F) {
	f.Add("let UP = 增长|提升\ntheme: earnings\n+ growth = 利润.{0,4}{UP} # note\n-下滑|[^不]亏损\n", "利润同比增长，略有亏损。")
	f.Add("主题：风险\n(?:ab|c)+\\d％\n", "标题\n好。风险提示：ＡＢ1%")
	f.Fuzz(func(t *testing.T, content, text string) {
		var set Set
		if set.Parse("mine.txt", content) != nil {
			return
		}
		matcher, err := Compile(set.Expressions)
		require.NoError(t, err)
		require.Equal(t, naive(set.Expressions)(text), matcher.Find(text, nil))
	})
}

func TestMacrosCannotMakeMuchOfLittle(t *testing.T) {
	content := "let A = " + strings.Repeat("x", 19_000) + "\n"
	for i := range 1000 {
		content += fmt.Sprintf("let B%d = {A}\n", i)
	}
	require.ErrorContains(t, new(Set).Parse("mine.txt", content), "past the limit of 4 MiB")
}
