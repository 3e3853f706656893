package forecast

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// nextSentence returns the first sentence of text[at:], less leading white space.
// Whether a sentence ends depends only on what it holds so far, so deleting
// some sentences never moves the ends of the others.
func nextSentence(text string, at int) (start, end int, hints hint) {
	start = len(text) - len(strings.TrimLeftFunc(text[at:], unicode.IsSpace))
	chinese, last := false, rune(0)
	for i := start; i < len(text); {
		r, size := rune(text[i]), 1
		if r&0xF0 == 0xE0 && i+2 < len(text) && text[i+1]&0xC0 == 0x80 && text[i+2]&0xC0 == 0x80 {
			r, size = r&0x0F<<12|rune(text[i+1]&0x3F)<<6|rune(text[i+2]&0x3F), 3
			chinese = chinese || r >= '一'
		}
		i += size
		if r == ' ' || r == '　' {
			continue
		}
		hints |= hintOf[pair(last, r)]
		if last = r; !mayStop(r) {
			continue
		}
		switch sofar := text[start : i-size]; r {
		case '\n', '\r':
			if !unfinished(sofar) {
				return start, i - size, hints
			}
			i = len(text) - len(strings.TrimLeftFunc(text[i:], unicode.IsSpace))
		case '.':
			if isFullStop(sofar, text[i:], chinese) {
				return start, i, hints
			}
		default:
			return start, len(text) - len(strings.TrimLeft(text[i:], "”’）)。！？")), hints
		}
	}
	return start, len(text), hints
}

// unfinished tells whether a line was wrapped in mid-sentence.
func unfinished(line string) bool {
	line = strings.TrimRightFunc(line, unicode.IsSpace)
	last, _ := utf8.DecodeLastRuneInString(line)
	return isDigit(last) || strings.HasSuffix(line, "值：") || strings.ContainsRune("，,、/（(-~～为至年别和", last)
}

// isFullStop tells a full stop from a decimal point and an abbreviation's dot.
func isFullStop(before, after string, chinese bool) bool {
	if chinese {
		last, _ := utf8.DecodeLastRuneInString(before)
		return unicode.Is(unicode.Han, last)
	}
	for _, short := range [...]string{"vs", "Co", "Inc", "Ltd", "Corp", "est", "prev", "adj", "U.S", "e.g", "i.e"} {
		if rest, ok := strings.CutSuffix(before, short); ok && (rest == "" || !isLetter(rune(rest[len(rest)-1])|' ')) {
			return false
		}
	}
	return strings.HasPrefix(after, " ")
}

func mayStop(r rune) bool {
	if r < utf8.RuneSelf {
		return r == '.' || r == '\n' || r == '\r' || r == '!' || r == '?'
	}
	return r == '。' || r == '！' || r == '？'
}
