package typeset_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"tidings/core/report/typeset"
)

// At size 10 a Chinese character is 10 points wide and a digit 5.55.

func TestLinesBreakBetweenWordsAndInsideOnlyOverlongOnes(t *testing.T) {
	style := typeset.Style{Size: 10}
	assert.Equal(t, []string{"111 222", "333"}, style.Wrap("111 222 333", 45))
	assert.Equal(t, []string{"0123", "4567", "89"}, style.Wrap("0123456789", 23))
	assert.Equal(t, []string{"1", "", "2"}, style.Wrap("1\n\n2", 100))
}

func TestChinesePunctuationNeverStartsALine(t *testing.T) {
	assert.Equal(t, []string{"业绩大", "增，股价", "上涨"}, typeset.Style{Size: 10}.Wrap("业绩大增，股价上涨", 40))
}

func TestUnprintableCharactersBecomeBoxesOrVanish(t *testing.T) {
	assert.Equal(t, []string{"a□ b"}, typeset.Style{Size: 10}.Wrap("a\U00020000\t\x00\u202eb", 100))
}

func TestAnEmojiKeepsItsPictureAndLosesItsSkinTone(t *testing.T) {
	assert.Equal(t, []string{"涨📈👍"}, typeset.Style{Size: 10}.Wrap("涨📈👍🏽", 100))
}

func TestShortenMarksOnlyARealCut(t *testing.T) {
	style := typeset.Style{Size: 10}
	assert.Equal(t, "因子对比", style.Shorten("因子对比", 40))
	assert.Equal(t, "因子…告", style.Shorten("因子对比报告", 40))
}
