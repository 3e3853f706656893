package table

import (
	"slices"
	"strings"
)

// splitter cuts one record off the front of separated text.
type splitter struct {
	separator byte
	newline   string // the file's line ending
	width     int    // the header's cells, or 0 until it is found
	atEOF     bool   // no more text will follow
	tagged    bool   // a line is a text and its tag, without quoting
	whole     bool   // a line is one cell
	cells     []Cell
}

const unclosedQuote = `a quote opens on this line and is not closed; close it, or write a quote inside quotes as ""`

// lineEnd returns the last character of the line ending.
func (s *splitter) lineEnd() string { return s.newline[len(s.newline)-1:] }

// lineSize returns the length of text's first line with its ending, or -1 if
// more of the line may follow.
func (s *splitter) lineSize(text string) int {
	if at := strings.Index(text, s.lineEnd()); at >= 0 {
		return at + 1
	}
	if s.atEOF {
		return len(text)
	}
	return -1
}

// split puts text's first record in s.cells and returns its size, or 0 if it
// needs more text. A faulty record is one line long, so it hides no others.
func (s *splitter) split(text string) (size int, fault string) {
	firstLine := s.lineSize(text)
	if firstLine < 0 {
		return 0, ""
	}
	if s.tagged {
		s.cells = splitTagged(text[:firstLine])
		return firstLine, ""
	}
	if s.cells = s.cells[:0]; s.whole {
		s.cells = append(s.cells, Cell{Text: trimPadding(text[:firstLine])})
		return firstLine, ""
	}
	at, end := 0, firstLine // end is that of the line which at is on
	for {
		stop := s.cellEnd(text, at, end)
		cell := trimPadding(text[at:stop])
		if cell != "" && cell[0] == '"' {
			open := at + strings.IndexByte(text[at:], '"')
			closing := closingQuote(text, open+1)
			if closing < 0 && s.atEOF {
				return firstLine, unclosedQuote
			}
			rest := s.lineSize(text[closing+1:])
			if closing < 0 || rest < 0 {
				return 0, ""
			}
			after := s.cellEnd(text, closing+1, closing+1+rest)
			switch {
			case trimPadding(text[closing+1:after]) == "":
				cell, stop, end = s.unquote(text[open+1:closing]), after, closing+1+rest
			case closing >= stop:
				return firstLine, unclosedQuote
			} // Otherwise the quotes are part of the text: "Buy," he said.
		}
		s.cells = append(s.cells, Cell{Text: unguard(cell)})
		if stop == end || len(s.cells) > maxColumns {
			break
		}
		at = stop + 1
	}
	if end > firstLine && s.width > 0 && (!fits(s.cells, s.width) || s.looksLikeRows(text[:end])) {
		return firstLine, unclosedQuote
	}
	return end, ""
}

// cellEnd returns the position of the first separator in text[at:end], or end.
func (s *splitter) cellEnd(text string, at, end int) int {
	for at < end && text[at] != s.separator {
		at++
	}
	return at
}

// trimPadding is strings.Trim for padding, small enough to be inlined.
func trimPadding(cell string) string {
	for cell != "" && isPadding(cell[0]) {
		cell = cell[1:]
	}
	for cell != "" && isPadding(cell[len(cell)-1]) {
		cell = cell[:len(cell)-1]
	}
	return cell
}

func isPadding(b byte) bool { return b <= ' ' && 1<<b&uint64(1<<' '|1<<'\t'|1<<'\r'|1<<'\n') != 0 }

const padding = " \t\r\n"

// closingQuote returns the position of the first undoubled quote from at, or -1.
func closingQuote(text string, at int) int {
	for {
		n := strings.IndexByte(text[at:], '"')
		if n < 0 {
			return -1
		}
		if at += n + 1; at == len(text) || text[at] != '"' {
			return at - 1
		}
		at++
	}
}

func (s *splitter) unquote(cell string) string {
	return strings.ReplaceAll(strings.ReplaceAll(cell, `""`, `"`), s.newline, "\n")
}

// looksLikeRows reports whether a record of several lines is really several
// rows between two stray quotes: every line has the header's width, and in
// some column every line has digits in the same pattern, as dates do.
func (s *splitter) looksLikeRows(record string) bool {
	var shared []string
	for line := range strings.SplitSeq(record, s.lineEnd()) {
		if line = strings.Trim(line, "\r"); line == "" {
			continue
		}
		if strings.Count(line, string(s.separator)) != s.width-1 {
			return false
		}
		patterns := strings.Split(strings.Map(zeroDigit, line), string(s.separator))
		if shared == nil {
			shared = patterns
		}
		for i, pattern := range patterns {
			if pattern != shared[i] {
				shared[i] = ""
			}
		}
	}
	return slices.ContainsFunc(shared, func(pattern string) bool { return strings.Contains(pattern, "0") })
}

func zeroDigit(r rune) rune {
	if r >= '0' && r <= '9' {
		return '0'
	}
	return r
}
