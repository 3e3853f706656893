package table

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

const blockBytes = 256 << 10

// delimited reads separated text. Cells are slices of large blocks, so a row
// costs no allocation. Unlike encoding/csv it can step back to the line after
// an unclosed quote.
type delimited struct {
	content  *content
	text     io.Reader
	encoding string // empty if only assumed to be UTF-8
	buffer   []byte
	pending  string // decoded text not yet returned
	line     int    // lines before pending
	splitter
}

func (r *Reader) openDelimited(path string, o Options) error {
	d, err := r.openText(path, o)
	if err != nil {
		return err
	}
	if d.tagged = o.Tagged != nil && isTagged(d.pending, d.lineEnd()); d.tagged {
		r.Header, r.Notes = o.Tagged, append(r.Notes, "there is no header, and each line was read as "+strings.Join(o.Tagged, tagMark))
		return nil
	}
	h, err := d.chooseSeparator(path, o.Known)
	if err != nil {
		return err
	}
	if h.known == 0 && o.Untitled != nil && d.adoptSeparatorOfNumbers(len(o.Untitled)) {
		r.Header, r.Notes = o.Untitled, append(r.Notes, "there is no header, and each line was read as "+strings.Join(o.Untitled, ","))
	} else if err := r.start(h); err != nil {
		return err
	} else if len(r.Header) > 2 {
		d.adoptSeparatorOfNumbers(len(r.Header)) // TongDaXin puts tabs in the header whatever parts the rows
	}
	r.Separator, d.width = d.separator, len(r.Header)
	return nil
}

// adoptSeparatorOfNumbers looks for a separator, the present one first, that cuts the next line into width numbers.
func (d *delimited) adoptSeparatorOfNumbers(width int) bool {
	line, _, _ := strings.Cut(strings.TrimLeft(d.pending, padding), d.lineEnd())
	for i, separator := range []byte(string(d.separator) + "\t,; ") {
		cells := strings.SplitN(trimPadding(line), string(separator), width+1)
		if len(cells) == width && !slices.ContainsFunc(cells, func(cell string) bool { return !isNumeric(trimPadding(cell)) }) {
			d.separator = separator
			return true
		}
		if i == 0 && len(cells) > 1 {
			break
		}
	}
	return false
}

// chooseSeparator adopts the separator that gives the best header.
func (d *delimited) chooseSeparator(path string, known func(string) bool) (best header, err error) {
	separators := ",\t;|"
	if !strings.HasPrefix(extension(path), ".csv") {
		separators = "\t,;|"
	}
	for i, separator := range []byte(separators) {
		if i > 0 && strings.IndexByte(d.pending, separator) < 0 && best.filled > 1 {
			continue
		}
		trial := delimited{pending: d.pending, splitter: splitter{separator: separator, newline: d.newline, atEOF: true}}
		h, tooWide := findHeader(func() (Row, error) {
			row, _, err := trial.record()
			return row, err
		}, known)
		if err = errors.Join(err, tooWide); h.beats(best) {
			best, d.separator = h, separator
		}
	}
	if best.known > 0 || best.filled > 1 {
		return best, nil
	}
	return best, err
}

// fill appends a block to pending, at least doubling it.
func (d *delimited) fill() error {
	if size := max(blockBytes, len(d.pending)); len(d.buffer) < size {
		d.buffer = make([]byte, size)
	}
	// io.ReadFull would report a short last block and a cut-off gzip file alike.
	size := 0
	for size < len(d.buffer) && !d.atEOF {
		n, err := d.text.Read(d.buffer[size:])
		size += n
		if d.atEOF = errors.Is(err, io.EOF); errors.Is(err, errBomb) {
			return err
		} else if err != nil && !d.atEOF {
			return fmt.Errorf("cannot read past line %d (%w); the file may be cut short or damaged", d.line, err)
		}
	}
	var joined strings.Builder
	joined.Grow(len(d.pending) + size)
	joined.WriteString(d.pending)
	joined.Write(d.buffer[:size])
	d.pending = joined.String()
	return nil
}

// record returns the next row and the text that it came from.
func (d *delimited) record() (Row, string, error) {
	for {
		if d.pending == "" && d.atEOF {
			return Row{}, "", io.EOF
		}
		if size, fault := d.split(d.pending); size > maxRecordBytes {
			return Row{}, "", d.tooLong()
		} else if len(d.cells) > maxColumns {
			return Row{}, "", fmt.Errorf("line %d: %w", d.line+1, errTooWide)
		} else if size > 0 {
			raw, row := d.pending[:size], Row{Line: d.line + 1, Fault: fault}
			if fault == "" {
				row.Cells = d.cells
			}
			d.pending = d.pending[size:]
			d.line += strings.Count(raw, d.lineEnd())
			return row, raw, nil
		}
		if len(d.pending) >= maxRecordBytes {
			return Row{}, "", d.tooLong()
		}
		if err := d.fill(); err != nil {
			return Row{}, "", err
		}
	}
}

func (d *delimited) tooLong() error {
	return fmt.Errorf("line %d starts a row of more than %d MiB; look for an unclosed quote", d.line+1, maxRecordBytes>>20)
}

func (d *delimited) next() (Row, error) {
	row, raw, err := d.record()
	if err != nil {
		return row, err
	}
	converted := d.encoding != "" && !strings.HasPrefix(strings.ToLower(d.encoding), "utf")
	switch {
	case utf8.ValidString(raw) && (!converted || !strings.Contains(raw, "\ufffd")):
	case d.encoding == "":
		return row, fmt.Errorf("line %d is not UTF-8, and its encoding cannot be told; %s", row.Line, encodingAdvice)
	default:
		row.Fault = "the row is not valid " + d.encoding + "; repair it, or " + encodingAdvice
	}
	return row, nil
}

func (d *delimited) share() float64 {
	if d.content.size == 0 {
		return 0
	}
	return float64(d.content.read) / float64(d.content.size)
}

func (d *delimited) Close() error { return nil }
