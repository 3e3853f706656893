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
	titles        int // rows above it that are not blank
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
	for seen := 0; seen < headerSearchRows; {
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
		candidate := header{line: row.Line, titles: seen}
		seen++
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
	if h.titles > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("the header is on line %d; what is above it was skipped", h.line))
	}
	for {
		if row, err := r.source.next(); err != nil || row.Line >= h.line {
			return err
		}
	}
}
