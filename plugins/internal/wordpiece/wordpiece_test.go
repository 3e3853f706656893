package wordpiece

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// reference is what bench/bert/reference.py recorded of transformers.
type reference struct {
	Folder  string
	Texts   []string
	IDs     [][]int
	Offsets [][][2]int
}

// requireReferences checks each tokenizer as transformers saved it, and again as Save does.
func requireReferences(t *testing.T, folder string) {
	paths, _ := filepath.Glob(filepath.Join(folder, "*.tokens.json"))
	require.NotEmpty(t, paths)
	for _, path := range paths {
		encoded, err := os.ReadFile(path)
		require.NoError(t, err)
		var r reference
		require.NoError(t, json.Unmarshal(encoded, &r))
		if !filepath.IsAbs(r.Folder) {
			r.Folder = filepath.Join(folder, r.Folder)
		}
		saved := t.TempDir()
		require.NoError(t, r.requireSameTokens(t, r.Folder).Save(saved))
		r.requireSameTokens(t, saved)
		t.Logf("%s: equal on %d texts", filepath.Base(path), len(r.Texts))
	}
}

func (r reference) requireSameTokens(t *testing.T, folder string) *Tokenizer {
	tokenizer, err := Load(folder)
	require.NoError(t, err)
	for i, text := range r.Texts {
		var want []Token
		for j, id := range r.IDs[i] {
			want = append(want, Token{id, r.Offsets[i][j][0], r.Offsets[i][j][1]})
		}
		require.Equal(t, want, tokenizer.Encode(text), "%s: %q", folder, text)
	}
	return tokenizer
}

func TestIDsAndOffsetsMatchTransformers(t *testing.T) { requireReferences(t, "testdata") }

func TestIDsAndOffsetsMatchTransformersOnRealTexts(t *testing.T) {
	folder := os.Getenv("TIDINGS_BERT_REFERENCE")
	if folder == "" {
		t.Skip("run make check-bert")
	}
	requireReferences(t, folder)
}

func TestWindowsHoldEveryTokenOfAnyTextOnce(t *testing.T) {
	tokenizer, err := Load("testdata/uncased")
	require.NoError(t, err)
	rapid.Check(t, func(t *rapid.T) {
		invalid := rapid.Map(rapid.SliceOf(rapid.Byte()), func(b []byte) string { return string(b) })
		text := rapid.OneOf(rapid.String(), invalid, rapid.StringMatching(`[增长a1，. ]{0,60}`)).Draw(t, "text")
		limit, whole := rapid.IntRange(3, 12).Draw(t, "limit"), tokenizer.Encode(text)
		first, last := whole[0], whole[len(whole)-1]
		read := []Token{first}
		for _, window := range tokenizer.Windows(text, limit) {
			require.LessOrEqual(t, len(window), limit)
			require.Equal(t, []Token{first, last}, []Token{window[0], window[len(window)-1]})
			read = append(read, window[1:len(window)-1]...)
		}
		require.Equal(t, whole, append(read, last))
		for _, token := range read[1:] {
			require.Less(t, token.Start, token.End)
			require.LessOrEqual(t, token.End, utf8.RuneCountInString(text))
		}
	})
}

func TestAWindowEndsWithAClauseOrElseAWord(t *testing.T) {
	tokenizer, err := Load("testdata/uncased")
	require.NoError(t, err)
	for text, want := range map[string][]string{
		"业绩增长，股价下跌":                     {"业绩增长，", "股价下跌"},
		"涨，业绩大幅增长":                      {"涨，业绩大幅", "增长"},
		"rose rose rose. fell 3.5 fell": {"rose rose rose.", "fell 3.5 fell"},
		"rose rose rose 3.5 fell":       {"rose rose rose 3.5", "fell"},
		"公司业绩 unprofitable":             {"公司业绩", "unprofitable"},
		"abcdefgh":                      {"abcdef", "gh"},
	} {
		var got []string
		for _, window := range tokenizer.Windows(text, 8) {
			got = append(got, string([]rune(text)[window[1].Start:window[len(window)-2].End]))
		}
		assert.Equal(t, want, got)
	}
}

func TestLearnKeepsRepeatedWordsAndTheLettersOfTheRest(t *testing.T) {
	texts := []string{"涨涨涨跌 Up", "up ab [SEP]", "acb [SEP]"}
	tokenizer, err := Learn(texts, 100)
	require.NoError(t, err)
	assert.Equal(t, []string{"涨", "##b", "a", "up"}, tokenizer.vocabulary[5:])

	slices.Reverse(texts)
	tokenizer, err = Learn(texts, 2)
	require.NoError(t, err)
	assert.Equal(t, []string{"涨", "##b"}, tokenizer.vocabulary[5:])
}

func TestOtherTokenizersAreRefused(t *testing.T) {
	for _, test := range []struct{ file, contents, want string }{
		{SettingsFile, `{"tokenizer_class":"BertJapaneseTokenizer"}`, "is a BertJapaneseTokenizer"},
		{SettingsFile, `{`, "reading tokenizer_config.json"},
		{PipelineFile, `{"model":{"type":"Unigram","vocab":[["a",0.5]]}}`, "no WordPiece vocabulary"},
		{PipelineFile, `{"added_tokens":[{"content":"EBITDA"}],"model":{"vocab":{}}}`, `added tokens, such as "EBITDA"`},
		{PipelineFile, `{"model":{"vocab":{"a":99}}}`, "damaged"},
		{AddedTokensFile, `{"EBITDA":30522}`, `added tokens, such as "EBITDA"`},
		{VocabularyFile, "<unk>\n<s>\n", "has no [UNK]"},
	} {
		folder := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(folder, test.file), []byte(test.contents), 0o644))
		_, err := Load(folder)
		assert.ErrorContains(t, err, test.want)
	}
}
