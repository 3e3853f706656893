package segment

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestEveryLineOfTheBuiltInDataIsFound(t *testing.T) {
	s, counts := New(), map[string]int{}
	for line := range strings.Lines(wordLines) {
		word, count, _ := strings.Cut(strings.TrimSpace(line), " ")
		counts[word] = must(strconv.Atoi(count))
	}
	for word, count := range counts {
		words := s.initialOf(word).words
		if place := words.follow(root, word); place == absent || words.nodes[place].weight != logShare(count) {
			t.Fatal(word)
		}
	}
	for line := range strings.Lines(characterLines) {
		name, _, _ := strings.Cut(line, " ")
		require.Equal(t, line, linesWith(characterLines, name+" "))
	}
	require.Empty(t, linesWith(characterLines, "\U00024e2d"))
}
