package segment

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"tidings/plugins/internal/text"
)

// FuzzWords checks that words only join tokens: none is lost, changed or moved.
func FuzzWords(f *testing.F) {
	f.Add("Ａ股上市公司净利润同比增长12.5%，don't\xff\n𠀀杭研大厦")
	segmenter := sync.OnceValue(func() *Segmenter { return New(Entry{Word: "杭研"}) })
	f.Fuzz(func(t *testing.T, content string) {
		tokens := slices.Collect(text.Tokens(content))
		for word := range segmenter().Words(content) {
			require.Equal(t, tokens[0].Offset, word.Offset)
			var spelled strings.Builder
			for len(tokens) > 0 && tokens[0].End <= word.End {
				spelled.WriteString(tokens[0].Text)
				tokens = tokens[1:]
			}
			require.Equal(t, spelled.String(), word.Text)
		}
		require.Empty(t, tokens)
	})
}

func FuzzDictionary(f *testing.F) {
	f.Add("\ufeff# mine\r\n云计算 5 n\nＡ股\n创新办 i\n")
	f.Fuzz(func(t *testing.T, content string) {
		entries, _ := ParseDictionary("dictionary.txt", content)
		for _, entry := range entries {
			require.NotEmpty(t, slices.Collect(text.Tokens(entry.Word)))
			require.True(t, 0 <= entry.Count && entry.Count < builtInTotal)
		}
	})
}
