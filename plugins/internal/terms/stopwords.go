package terms

import (
	_ "embed" // the built-in list
	"strings"
	"unicode"

	"tidings/plugins/internal/text"
)

//go:embed stopwords.txt
var builtInStopWords string

// DefaultStopWords returns the built-in ones.
func DefaultStopWords() map[string]bool {
	words := map[string]bool{}
	_ = ParseStopWords(words, "", builtInStopWords) // it fails only on bytes that are not UTF-8
	return words
}

// ParseStopWords adds to words those of a list, which spaces, commas or line breaks separate, spelled as
// a Reader would yield them. path only names the file in errors.
func ParseStopWords(words map[string]bool, path, content string) error {
	return text.EachLine(path, content, func(line string) error {
		for field := range strings.FieldsFuncSeq(line, isSeparator) {
			word, end := "", 0
			for token := range text.Tokens(field) {
				if token.Offset != end { // an apostrophe or a hyphen parts two words
					words[word], word = true, ""
				}
				word, end = word+token.Text, token.End
			}
			words[word] = true
		}
		return nil
	})
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;，；、", r) }
