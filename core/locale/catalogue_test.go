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
	// The source may change a string's case, and turn its hyphens into spaces.
	plain := func(format string) string { return strings.ToLower(strings.ReplaceAll(outline(format), "-", " ")) }
	var all strings.Builder
	for _, source := range sourceTexts(t) {
		all.WriteString(plain(source.text) + "\x00")
	}
	for _, e := range shipped(t) {
		for _, part := range fragments(e.english) {
			assert.True(t, strings.Contains(all.String(), plain(part)), "%s: no Go string holds %q", e.file, part)
		}
	}
}

// fragments divides an entry at its «».
func fragments(english string) []string {
	return strings.FieldsFunc(english, func(r rune) bool { return r == '«' || r == '»' })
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
