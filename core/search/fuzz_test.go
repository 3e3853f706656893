package search_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"tidings/core/search"
)

func FuzzAQueryFindsItselfAndAHighlightKeepsTheText(f *testing.F) {
	f.Add("利好 Ｑ1", "q1 业绩利好")
	f.Add(`"a" OR b* -c`, "İstanbul ß \xff")
	f.Fuzz(func(t *testing.T, query, text string) {
		words := search.Parse(query)
		require.True(t, words.AllIn(text+query+text) || string([]rune(query)) != query)
		fragments, whole := words.Highlight(text, len(text)), ""
		for _, fragment := range fragments {
			whole += fragment.Text
		}
		require.Equal(t, string([]rune(text)), whole)
		if len(words) > 0 && words.AllIn(text) {
			require.True(t, slices.ContainsFunc(fragments, func(f search.Fragment) bool { return f.Match }))
		}
		words.Highlight(text, 3)
	})
}
