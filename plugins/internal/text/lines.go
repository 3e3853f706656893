package text

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// EachLine passes read the trimmed lines of a word list, without blank lines and those that
// start with #. An error names the path and the line, and ends with read's own words.
func EachLine(path, content string, read func(line string) error) error {
	number := 0
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(content, "\ufeff"))) {
		number++
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return fmt.Errorf("%s, line %d: not UTF-8 text (perhaps GBK, UTF-16 or a spreadsheet); "+
				"save the file as plain text in UTF-8", path, number)
		}
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		if err := read(line); err != nil {
			return fmt.Errorf("%s, line %d: %.60q %w", path, number, line, err)
		}
	}
	return nil
}
