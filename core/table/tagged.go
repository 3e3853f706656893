package table

import "strings"

// tagMark parts a line's text from its tag, as in Financial PhraseBank.
const tagMark = "@"

// splitTagged cuts a line at its last tagMark.
func splitTagged(line string) []Cell {
	at := strings.LastIndex(line, tagMark)
	if at < 0 {
		return []Cell{{Text: trimPadding(line)}}
	}
	return []Cell{{Text: trimPadding(line[:at])}, {Text: trimPadding(line[at+len(tagMark):])}}
}

// isTagged reports whether every line at the top of a file ends in one of a few tags. A header would not.
func isTagged(text, lineEnd string) bool {
	const mostTags = 6 // five classes, and the header text@label
	tags, lines := map[string]bool{}, 0
	for line := range strings.SplitSeq(text, lineEnd) {
		cells := splitTagged(line)
		if isBlank(cells) {
			continue
		}
		if len(cells) < 2 || strings.ContainsAny(cells[1].Text, ",\t;|") {
			return false
		}
		tags[cells[1].Text] = true
		if lines++; lines == headerSearchRows {
			break
		}
	}
	return lines > 0 && len(tags) <= mostTags
}
