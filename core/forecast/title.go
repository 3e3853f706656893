package forecast

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaskTitle returns the title without the clauses that state the analyst's
// forecast or revision, such as 上调盈利预测.
func MaskTitle(title string) string { return without(title, TitleSpans(title)) }

// TitleSpans returns the byte ranges that MaskTitle deletes, in order. A clause
// goes with the separator after it, or the one before if no clause is left after.
func TitleSpans(title string) [][2]int {
	p := newParser()
	defer p.release()
	var spans [][2]int
	kept := 0 // where the last kept clause ends
	for start := 0; start < len(title); {
		end, next := nextClause(title, start)
		switch last := len(spans) - 1; {
		case p.parse(title[start:end], false) == nothing && !betrays(title[start:end]):
			kept = end
		case last >= 0 && spans[last][1] == start:
			spans[last][1] = next
		default:
			spans = append(spans, [2]int{start, next})
		}
		start = next
	}
	if last := len(spans) - 1; last >= 0 && spans[last][1] == len(title) {
		spans[last][0] = kept
	}
	return spans
}

// nextClause returns where the title's clause at start ends, and the next begins.
func nextClause(title string, start int) (end, next int) {
	depth := 0
	for end = start; end < len(title); {
		rest := strings.TrimLeftFunc(title[end:], isTitleSeparator)
		next = len(title) - len(rest)
		if next == end {
			r, size := utf8.DecodeRuneInString(rest)
			switch fold(r) {
			case '(':
				depth++
			case ')':
				depth = max(depth-1, 0)
			}
			end += size
			continue
		}
		before, _ := utf8.DecodeLastRuneInString(title[:end])
		after, _ := utf8.DecodeRuneInString(rest)
		if depth == 0 && (strings.TrimSpace(title[end:next]) != "" || !padding(before, after)) {
			return end, next
		}
		end = next
	}
	return end, end
}

func isTitleSeparator(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune("，,：:；;。！!？?|｜—", r)
}

// padding tells whether a space only pads a word or a number, as in "上调 2025 年".
// Other spaces part the clauses of a Chinese title.
func padding(before, after rune) bool {
	if isDigit(before) || isLetter(before|' ') {
		return after < utf8.RuneSelf || strings.ContainsRune("年亿万元预盈至", after)
	}
	return after < utf8.RuneSelf && (before < utf8.RuneSelf || strings.ContainsRune("调修持整年至测价", before))
}
