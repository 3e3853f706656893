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
	known, filled int      // names that are expected, and that are not blank
	above         []string // the text of the rows above it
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
	var above []string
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
		candidate := header{line: row.Line, above: above}
		for _, cell := range row.Cells {
			name := strings.TrimSpace(cell.String())
			candidate.names = append(candidate.names, name)
			if name != "" {
				candidate.filled++
				if known != nil && known(name) {
					candidate.known++
				}
			}
		}
		above = append(above, strings.TrimSpace(strings.Join(candidate.names, " ")))
		// A data row with one cell too many must not displace a header above it.
		if candidate.known > best.known || best.known == 0 && best.filled < 2 && candidate.beats(best) {
			best = candidate
		}
	}
	return best, nil
}

// start adopts h as the header and reads the source up to and including it.
func (r *Reader) start(h header) error {
	if h.line == 0 {
		return errEmpty
	}
	// Trailing separators add no columns.
	for h.names[len(h.names)-1] == "" {
		h.names = h.names[:len(h.names)-1]
	}
	r.Header = h.names
	if len(h.above) > 0 { // shown, since a title may state a unit or an adjustment
		r.Notes = append(r.Notes, fmt.Sprintf("skipped above the header on line %d: %.200q", h.line, strings.Join(h.above, " / ")))
	}
	for {
		if row, err := r.source.next(); err != nil || row.Line >= h.line {
			return err
		}
	}
}
