package segment

import (
	"compress/gzip"
	_ "embed" // jieba's data, under data/LICENSE
	"io"
	"iter"
	"strings"
)

var (
	//go:embed data/words.txt.gz
	packedWords string // lines of a word and its count
	//go:embed data/characters.txt.gz
	packedCharacters string // lines of a name and four log probabilities: the start, each state, then each character
)

// unpack yields the first field and the rest of each line of an embedded file.
func unpack(packed string) iter.Seq2[string, string] {
	var content strings.Builder
	content.Grow(4 * len(packed))
	must(io.Copy(&content, must(gzip.NewReader(strings.NewReader(packed)))))
	return func(yield func(string, string) bool) {
		for line := range strings.Lines(content.String()) {
			if name, rest, _ := strings.Cut(line[:len(line)-1], " "); !yield(name, rest) {
				return
			}
		}
	}
}

// must panics on damage to the embedded data, which only a bad build can cause.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
