package tone

import (
	"errors"
	"fmt"
	"path/filepath"

	"tidings/plugins/internal/bounded"
	"tidings/plugins/internal/segment"
	"tidings/plugins/internal/terms"
	"tidings/plugins/sdk"
)

// lists are the word lists that the parameters name.
type lists struct {
	dictionary []segment.Entry
	stopWords  map[string]bool
	sources    []sdk.Resource
}

func readLists(p Params) (lists, error) {
	l := lists{stopWords: map[string]bool{}}
	addStopWords := func(path, content string) error { return terms.ParseStopWords(l.stopWords, path, content) }
	if p.StopWords {
		l.stopWords = terms.DefaultStopWords()
	}
	err := errors.Join(
		l.read("stop_words_file", p.StopWordsFile, "stop words", addStopWords),
		l.read("user_dictionary", p.UserDictionary, "dictionary", func(path, content string) (err error) {
			l.dictionary, err = segment.ParseDictionary(path, content)
			return err
		}))
	return l, err
}

func (l *lists) read(param, path, kind string, parse func(path, content string) error) error {
	if path == "" {
		return nil
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return fmt.Errorf("%s: %w", param, err)
	}
	content, err := bounded.ReadFile(path, bounded.WordList)
	if err != nil {
		return fmt.Errorf("%w; set %s to a text file with one word a line", err, param)
	}
	l.sources = append(l.sources, sdk.Resource{Kind: kind, Name: filepath.Base(path), Files: []string{path}})
	return parse(path, string(content))
}
