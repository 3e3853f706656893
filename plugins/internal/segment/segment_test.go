package segment_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tidings/plugins/internal/segment"
	"tidings/plugins/internal/text"
)

var builtIn = sync.OnceValue(func() *segment.Segmenter { return segment.New() })

func read(t testing.TB, path string) string {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

// assertCuts checks a file of lines with / between words, as bench/farmpredict/cuts.py records them.
func assertCuts(t *testing.T, s *segment.Segmenter, path string) {
	for _, want := range strings.Fields(read(t, path)) {
		var got []string
		content := strings.ReplaceAll(want, "/", "")
		for word := range s.Words(content) {
			got = append(got, content[word.Offset:word.End])
		}
		assert.Equal(t, want, strings.Join(got, "/"))
	}
}

func TestSentencesAreCutAsJiebaCutsThem(t *testing.T) {
	assertCuts(t, builtIn(), "testdata/cuts.txt")
}

func TestAUsersDictionaryActsAsInJieba(t *testing.T) {
	entries, err := segment.ParseDictionary("", read(t, "testdata/dictionary.txt"))
	require.NoError(t, err)
	assertCuts(t, segment.New(entries...), "testdata/cuts-with-dictionary.txt")
}

func TestAUsersWordMayBeginBeyondSixteenBits(t *testing.T) {
	const word = "\U00024e2d国" // its first character has the low bits of 中
	var got []string
	for token := range segment.New(segment.Entry{Word: word}).Words(word + "中国") {
		got = append(got, token.Text)
	}
	assert.Equal(t, []string{word, "中国"}, got)
}

func TestRealTextsAreCutAsJiebaCutsThem(t *testing.T) {
	content, err := os.ReadFile(os.Getenv("TIDINGS_JIEBA_CUTS"))
	if err != nil {
		t.Skip("run make check-farmpredict, with TIDINGS_TEST_DATA set, to compare with jieba on real texts")
	}
	var corpora map[string][][]string
	require.NoError(t, json.Unmarshal(content, &corpora))
	isHan := func(r rune) bool { return unicode.Is(unicode.Han, r) }
	for name, texts := range corpora {
		var theirs, ours, shared int
		for _, pieces := range texts {
			spans, offset := map[[2]int]bool{}, 0
			for _, piece := range pieces {
				if strings.ContainsFunc(piece, isHan) {
					spans[[2]int{offset, offset + len(piece)}] = true
				}
				offset += len(piece)
			}
			theirs += len(spans)
			for word := range builtIn().Words(strings.Join(pieces, "")) {
				if word.Kind == text.Han {
					ours++
				}
				if spans[[2]int{word.Offset, word.End}] {
					shared++
				}
			}
		}
		t.Logf("%s: jieba finds %d Chinese words, we find %d, and %d are the same", name, theirs, ours, shared)
		assert.Greater(t, float64(shared)/float64(max(theirs, ours)), 0.999, name)
	}
}

func TestWordsAreFoldedAndKeepTheirOffsets(t *testing.T) {
	assert.Equal(t, []text.Token{
		{Kind: text.Han, Text: "a股", Offset: 0, End: 6},
		{Kind: text.Han, Text: "上涨", Offset: 6, End: 12},
		{Kind: text.Number, Text: "3.5", Offset: 12, End: 15},
		{Kind: text.Symbol, Text: "%", Offset: 15, End: 16},
		{Kind: text.Word, Text: "beats", Offset: 17, End: 22},
	}, slices.Collect(builtIn().Words("Ａ股上涨3.5% Beats")))
}

func TestWordsCoverTheTokensOfAnyText(t *testing.T) {
	pieces := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"增长", "公", "司", "A", "股", "𠮷", "燚", "，", " ", "\xff", "\x00"}))
	rapid.Check(t, func(t *rapid.T) {
		content := strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")
		var want, got string
		for token := range text.Tokens(content) {
			want += token.Text
		}
		words, end := slices.Collect(builtIn().Words(content)), 0
		for _, word := range words {
			require.True(t, end <= word.Offset && word.Offset < word.End && word.End <= len(content))
			got, end = got+word.Text, word.End
		}
		require.Equal(t, want, got)

		stop, seen := rapid.IntRange(1, len(words)+1).Draw(t, "stop"), 0
		for range builtIn().Words(content) { // the runtime panics if a word follows the break
			if seen++; seen == stop {
				break
			}
		}
	})
}

func TestABadDictionaryLineIsNamed(t *testing.T) {
	for line, want := range map[string]string{
		"write-down": "is not one word", "增长，": "is not one word", "'": "is not one word", "利好 0": "needs a whole count",
		"利好 1.5": "needs a whole count", "\xc0\xfb\xba\xc3": "not UTF-8",
	} {
		_, err := segment.ParseDictionary("mine.txt", "# a comment\n"+line)
		assert.ErrorContains(t, err, "mine.txt, line 2")
		assert.ErrorContains(t, err, want)
	}
}

// BenchmarkStart cuts a few sentences with a new Segmenter.
func BenchmarkStart(b *testing.B) {
	content := strings.ReplaceAll(read(b, "testdata/cuts.txt"), "/", "")
	for b.Loop() {
		segment.New().Words(content)(func(text.Token) bool { return true })
	}
}

// BenchmarkWords reads the real report abstracts that make check-farmpredict records.
func BenchmarkWords(b *testing.B) {
	var corpora map[string][][]string
	if content, _ := os.ReadFile(os.Getenv("TIDINGS_JIEBA_CUTS")); json.Unmarshal(content, &corpora) != nil {
		b.Skip("set TIDINGS_JIEBA_CUTS to the file that make check-farmpredict leaves in .cache")
	}
	content, s := strings.Join(slices.Concat(corpora["report abstracts"]...), ""), builtIn()
	b.SetBytes(int64(len(content)))
	for b.Loop() {
		s.Words(content)(func(text.Token) bool { return true })
	}
}
