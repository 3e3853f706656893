package text_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tidings/plugins/internal/text"
	"tidings/plugins/sdk"
)

func TestTokensHaveKindsAndByteOffsets(t *testing.T) {
	assert.Equal(t, []text.Token{
		{Kind: text.Word, Text: "q3", Offset: 0, End: 2},
		{Kind: text.Han, Text: "增", Offset: 2, End: 5},
		{Kind: text.Break, Text: " ", Offset: 5, End: 6},
		{Kind: text.Han, Text: "𠮷", Offset: 6, End: 10},
		{Kind: text.Number, Text: "1,200.5", Offset: 10, End: 17},
		{Kind: text.Symbol, Text: "%", Offset: 17, End: 18},
		{Kind: text.Break, Text: ".", Offset: 18, End: 19},
	}, slices.Collect(text.Tokens("Q3增 𠮷1,200.5%.")))
}

func TestSpellingsOfOnePhraseGiveTheSameTokens(t *testing.T) {
	for want, spellings := range map[string][]string{
		"isn/t":         {"isn't", "ISN’T", "isn ' t"},
		"write/down":    {"write-down", "Write  down", "write\u00a0down"},
		"*/st/股/,/5/%":  {"*ST股,5%", "＊ＳＴ 股，５％"},
		"up/5/./then/📈": {"up 5. Then 📈\ufe0f"},
	} {
		for _, spelling := range spellings {
			var got []string
			for token := range text.Tokens(spelling) {
				got = append(got, token.Text)
			}
			assert.Equal(t, want, strings.Join(got, "/"), spelling)
		}
	}
}

func TestAnyBytesGiveTokensInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		input := rapid.String().Draw(t, "text") + string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes"))
		previous := -1
		for token := range text.Tokens(input) {
			require.True(t, previous < token.Offset && token.Offset < len(input))
			require.NotEmpty(t, token.Text)
			previous = token.Offset
		}
	})
}

func TestMapKeepsOrderAndCountsUpToTheTotal(t *testing.T) {
	items, want := make([]int, 2500), make([]int, 2500)
	for i := range items {
		items[i], want[i] = i, -i
	}
	var last sdk.Progress
	got, err := text.Map(t.Context(), items, "negating", func(p sdk.Progress) { last = p }, func(i int) int { return -i })
	require.NoError(t, err)
	assert.Equal(t, want, got)
	assert.Equal(t, sdk.Progress{Stage: "negating", Done: 2500, Total: 2500}, last)
}

func TestMapStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := text.Map(ctx, make([]int, 1<<20), "", func(sdk.Progress) { cancel() }, func(i int) int { return i })
	assert.ErrorIs(t, err, context.Canceled)
}
