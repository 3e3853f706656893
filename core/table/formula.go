package table

import (
	"strconv"
	"strings"
)

// guard puts an apostrophe before text that a spreadsheet would run as a
// formula, and before text that unguard would otherwise shorten. A negative
// number is harmless and stays as it is.
func guard(text string) string {
	if !startsFormula(text) {
		return text
	}
	if _, err := strconv.ParseFloat(text, 64); err == nil && text[0] == '-' && text[1] <= '9' {
		return text
	}
	return "'" + text
}

// unguard undoes guard.
func unguard(text string) string {
	if text != "" && text[0] == '\'' && startsFormula(text) {
		return text[1:]
	}
	return text
}

func startsFormula(text string) bool {
	text = strings.TrimLeft(text, "'")
	return text != "" && strings.IndexByte("=+-@\t\r", text[0]) >= 0 && trimPadding(text) != ""
}
