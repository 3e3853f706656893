package wordpiece

import (
	"os"
	"path/filepath"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

// FuzzTokenizer takes a vocabulary's file in either form, and a text.
func FuzzTokenizer(f *testing.F) {
	f.Add("[UNK]\n[CLS]\n[SEP]\nup\n##s\n利\n。\ne\n", "Ups 利润。É\u0301\xff [SEP]x 한글", uint8(3))
	f.Add(`{"model":{"vocab":{"[UNK]":0,"[CLS]":1,"[SEP]":2,"a":3,"##a":5,"##":6}}}`, "aaa, İa\x00a", uint8(12))
	folder := f.TempDir()
	f.Fuzz(func(t *testing.T, vocabulary, text string, settings uint8) {
		name := VocabularyFile
		if len(vocabulary) > 0 && vocabulary[0] == '{' {
			name = PipelineFile
		}
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(vocabulary), 0o644))
		pieces, err := readVocabulary(folder)
		require.NoError(t, os.Remove(filepath.Join(folder, name)))
		if err != nil {
			return
		}
		tokenizer, err := New(pieces, Options{Lowercase: settings&1 > 0, StripAccents: settings&2 > 0, SplitChinese: settings&4 > 0})
		if err != nil {
			return
		}
		whole, limit, joined := tokenizer.Encode(text), 3+int(settings>>3), []Token{}
		for _, window := range tokenizer.Windows(text, limit) {
			require.LessOrEqual(t, len(window), limit)
			joined = append(joined, window[1:len(window)-1]...)
		}
		require.Equal(t, whole[1:len(whole)-1], joined)
		for _, token := range joined {
			require.True(t, token.ID < tokenizer.Size() && 0 <= token.Start && token.Start < token.End && token.End <= utf8.RuneCountInString(text), token)
		}
	})
}
