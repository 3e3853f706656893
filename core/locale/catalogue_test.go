package locale

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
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
		for _, part := range e.fragments() {
			assert.True(t, strings.Contains(all.String(), plain(part)), "%s: no Go string holds %q", e.file, part)
		}
	}
}

func TestEveryFormatIsRecognisedAndPassesItsNumbersAndNamesThrough(t *testing.T) {
	entries := shipped(t)
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom([]string{"Universe", "size", "Up to 5 and rising", "Coverage, by fold", "新闻 2"}).Draw(t, "name")
		number := rapid.Float64Range(-1e4, 1e4).Draw(t, "number")
		translator := newTranslator(chinese(), []string{name})
		for _, e := range rapid.SliceOfN(rapid.SampledFrom(entries), 100, 100).Draw(t, "entries") {
			p := parsePattern(e.whole())
			english := p.literals[0]
			for i, v := range p.verbs {
				switch {
				case v.isNumber():
					english += fmt.Sprintf("%.2f", number+float64(v.argument))
				case v.letter == 'q':
					english += strconv.Quote(name)
				default:
					english += name
				}
				english += p.literals[i+1]
			}
			got := translator.text(english)
			require.Empty(t, *translator.missing, english)
			require.ElementsMatch(t, digits.FindAllString(english, -1), digits.FindAllString(got, -1), english)
			if len(p.verbs) > 0 {
				require.Equal(t, strings.Count(english, name)-strings.Count(e.english, name), strings.Count(got, name)-strings.Count(e.chinese, name), got)
			}
		}
	})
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
		if first, ok := seen[e.whole()]; ok {
			assert.Equal(t, first.chinese, e.chinese, "%q is in %s and %s", e.english, first.file, e.file)
		}
		seen[e.whole()] = e
	}
}
