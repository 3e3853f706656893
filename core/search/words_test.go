package search_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"tidings/core/search"
)

func marked(query, text string, most int) (shown string) {
	for _, fragment := range search.Parse(query).Highlight(text, most) {
		if fragment.Match {
			fragment.Text = "[" + fragment.Text + "]"
		}
		shown += fragment.Text
	}
	return shown
}

func TestMatchesAreMarkedAsTheyWereWritten(t *testing.T) {
	assert.Equal(t, "😀[ＥＰＳ]增长，[利好利好]，[Eps]", marked("eps 利好 好利", "😀ＥＰＳ增长，利好利好，Eps", 99))
	assert.Equal(t, "İ [5%] 50", marked("5%", "İ 5% 50", 99))
	assert.Empty(t, marked("a", "", 99))
}

func TestALongTextIsCutAroundItsRarestWord(t *testing.T) {
	assert.Equal(t, "…[8]9[利好]0123…", marked("8 利好", "0123456789利好0123456789", 8))
	assert.Equal(t, "…89[利好]0123…", marked("利好", "0123456789利好0123456789", 8))
	assert.Equal(t, "…456789[利好]", marked("利好", "0123456789利好", 8))
	assert.Equal(t, "01234567…", marked("利空", "0123456789利好", 8))
}
