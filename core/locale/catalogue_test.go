package locale

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var digits = regexp.MustCompile(`\d+(?:\.\d+)?`)

func shipped(t *testing.T) []entry {
	t.Helper()
	entries, err := readEntries(files)
	require.NoError(t, err)
	return entries
}

func TestEveryEntryStillOccursInTheSource(t *testing.T) {
	var all strings.Builder
	for _, source := range sourceTexts(t) {
		all.WriteString(outline(source.text) + "\x00")
	}
	for _, e := range shipped(t) {
		english := outline(e.english)
		spelled := strings.Contains(all.String(), english) || strings.Contains(all.String(), strings.ReplaceAll(english, " ", "-"))
		assert.True(t, spelled, "%s: no Go string holds %q", e.file, e.english)
	}
}

func TestEveryEntryKeepsItsArgumentsAndNumbers(t *testing.T) {
	arguments := func(p pattern) (indices []int) {
		for _, v := range p.verbs {
			indices = append(indices, v.argument)
		}
		return indices
	}
	numbers := func(p pattern) []string { return digits.FindAllString(strings.Join(p.literals, " "), -1) }
	for _, e := range shipped(t) {
		english, chinese := parsePattern(e.english), parsePattern(e.chinese)
		assert.ElementsMatch(t, arguments(english), arguments(chinese), "%s: the arguments of %q", e.file, e.english)
		assert.ElementsMatch(t, numbers(english), numbers(chinese), "%s: the numbers of %q", e.file, e.english)
	}
}

func TestNoEntryHasTwoTranslations(t *testing.T) {
	seen := map[string]entry{}
	for _, e := range shipped(t) {
		if first, ok := seen[e.english]; ok {
			assert.Equal(t, first.chinese, e.chinese, "%q is in %s and %s", e.english, first.file, e.file)
		}
		seen[e.english] = e
	}
}
