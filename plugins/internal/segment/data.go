package segment

import (
	_ "embed" // jieba's data, under data/LICENSE
	"sort"
	"strings"
)

// The files are sorted and not compressed, so that only the lines which a text needs are ever read.
var (
	//go:embed data/words.txt
	wordLines string // a word and its count
	//go:embed data/characters.txt
	characterLines string // a state, "start" or a character, and four log probabilities
)

// linesWith returns those of some sorted lines that begin with prefix.
func linesWith(lines, prefix string) string {
	firstLine := func(comparison int) int {
		return sort.Search(len(lines), func(at int) bool {
			line := lines[strings.LastIndexByte(lines[:at], '\n')+1:]
			return strings.Compare(line[:min(len(prefix), len(line))], prefix) >= comparison
		})
	}
	return lines[firstLine(0):firstLine(1)]
}

// must panics on damage to the embedded data, which only a bad build can cause.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
