package lime_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tidings/plugins/internal/lime"
)

func TestTheSurrogateMatchesScikitLearn(t *testing.T) {
	var want struct {
		Variants  [][]bool
		Scores    []float64
		Surrogate lime.Surrogate
	}
	encoded, err := os.ReadFile("testdata/ridge.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(encoded, &want))
	got, err := lime.Regress(want.Variants, want.Scores)
	require.NoError(t, err)
	assert.InDeltaSlice(t, want.Surrogate.Weights, got.Weights, 1e-10)
	assert.InDeltaSlice(t, []float64{want.Surrogate.Intercept, want.Surrogate.Fit}, []float64{got.Intercept, got.Fit}, 1e-10)
}

func spell(text string, units []lime.Unit) string {
	var parts []string
	for _, unit := range units {
		parts = append(parts, text[unit.Start:unit.End])
	}
	return strings.Join(parts, "|")
}

func TestChineseIsDividedWithoutSpacesAndEmojiStayWhole(t *testing.T) {
	const text = "业绩增长👩‍💻🇨🇳 Q3 rose 3.5，❤️"
	assert.Equal(t, "业绩|增长|👩‍💻|🇨🇳|Q3|rose|3.5|，|❤️", spell(text, lime.Words(text)))
	assert.Equal(t, "业|绩|增|长|👩‍💻|🇨🇳|Q|3|r|o|s|e|3|.|5|，|❤️", spell(text, lime.Characters(text)))
}

func TestDeletingEveryUnitLeavesOnlySpacesAndDeletingNoneLeavesAll(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("业绩增长 \nab1.%👩\u200d💻\u0301"))).Draw(t, "text")
		units, whole := lime.Grouped(lime.Words(text), rapid.IntRange(1, 3).Draw(t, "size")), lime.Unit{End: len(text)}
		assert.Equal(t, text, lime.Delete(text, whole, units, slices.Repeat([]bool{true}, len(units))))
		assert.Empty(t, strings.TrimSpace(lime.Delete(text, whole, units, make([]bool, len(units)))))
	})
}
