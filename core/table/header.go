package table

import (
	"errors"
	"fmt"
	"io"
	"strings"
)

// headerSearchRows is how far down a file its header may be.
const headerSearchRows = 40

// header is a row that may be a table's header.
type header struct {
	line          int
	names         []string
	known, filled int // names that are expected, and that are not blank
	numbers       int
	above         [][]string
}

func (h header) beats(other header) bool {
	if h.known != other.known {
		return h.known > other.known
	}
	return h.filled > other.filled
}

// findHeader returns the first of the top rows with the most known names, or
// failing those the fullest. Its line is 0 if every row is blank.
func findHeader(next func() (Row, error), known func(string) bool) (header, error) {
	var best header
	var above [][]string
	for len(above) < headerSearchRows {
		row, err := next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return header{}, err
		}
		if row.Fault == "" && isBlank(row.Cells) {
			continue
		}
		candidate := header{line: row.Line, names: row.Texts(), above: above}
		for _, name := range candidate.names {
			if name != "" {
				candidate.filled++
				if isNumeric(name) {
					candidate.numbers++
				} else if known != nil && known(name) {
					candidate.known++
				}
			}
		}
		above = append(above, candidate.names)
		// In a table with a row for each stock, a ticker such as LOW is not a header.
		if best.numbers > 1 && best.names[0] == "" && candidate.filled > 0 && candidate.names[0] != "" && candidate.filled-candidate.numbers <= 1 {
			continue
		}
		// A data row with one cell too many must not displace a header above it.
		if candidate.known > best.known || best.known == 0 && best.filled < 2 && candidate.beats(best) {
			best = candidate
		}
	}
	return best, nil
}

// isNumeric reports whether a text is made of digits and the marks of numbers and dates.
func isNumeric(text string) bool {
	return strings.ContainsAny(text, "0123456789") && strings.Trim(text, "0123456789.,-+/:eE ") == ""
}

// Titles returns the text above the header.
func (r *Reader) Titles() string {
	var lines []string
	for _, row := range r.Above {
		lines = append(lines, joinCells(row))
	}
	return strings.Join(lines, " / ")
}

func joinCells(cells []string) string { return strings.TrimSpace(strings.Join(cells, " ")) }

// start adopts h as the header and reads the source up to and including it.
func (r *Reader) start(h header) error {
	if h.line == 0 {
		return ErrEmpty
	}
	// Trailing separators add no columns.
	for h.names[len(h.names)-1] == "" {
		h.names = h.names[:len(h.names)-1]
	}
	r.Header, r.Above = h.names, h.above
	if len(h.above) > 0 { // shown, since a title may state a unit or an adjustment
		r.Notes = append(r.Notes, fmt.Sprintf("skipped above the header on line %d: %.200q", h.line, r.Titles()))
	}
	for {
		if row, err := r.source.next(); err != nil || row.Line >= h.line {
			return err
		}
	}
}
