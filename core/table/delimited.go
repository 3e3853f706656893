package table

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"tidings/plugins/sdk/charset"
)

const encodingAdvice = "pass --encoding, such as gbk for Chinese Windows, latin1 for Western Windows, utf-16 or utf-8"

const (
	blockBytes     = 256 << 10
	maxRecordBytes = 32 << 20
)

// delimited reads separated text. Cells are slices of large blocks, so a row
// costs no allocation. Unlike encoding/csv it can step back to the line after
// an unclosed quote.
type delimited struct {
	file     *os.File
	text     io.Reader
	encoding string // empty if only assumed to be UTF-8
	buffer   []byte
	pending  string // decoded text not yet returned
	line     int    // lines before pending
	splitter
}

func (r *Reader) openDelimited(path string, o Options) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	d := &delimited{file: file, text: file}
	r.source = d
	if strings.HasSuffix(extension(path), ".gz") {
		if d.text, err = gzip.NewReader(file); err != nil {
			return fmt.Errorf("not a gzip file (%w); if it is already unpacked, remove .gz from its name", err)
		}
	}
	if d.text, d.encoding, err = charset.Decode(d.text, o.Encoding); err != nil {
		return fmt.Errorf("%w; %s", err, encodingAdvice)
	}
	if o.Encoding == "" && d.encoding != "" && d.encoding != "utf-8" {
		r.Notes = append(r.Notes, "the text was read as "+d.encoding+"; if it looks wrong, pass --encoding")
	}
	if err := d.fill(); err != nil {
		return err
	}
	if strings.Contains(d.pending[:min(len(d.pending), 16)], "\x00") {
		return errors.New("the file is not plain text; give a workbook its .xlsx extension, or pass --encoding utf-16le or utf-16be")
	}
	d.newline = lineEnding(d.pending)
	if d.tagged = o.Tagged != nil && isTagged(d.pending, d.lineEnd()); d.tagged {
		r.Header, r.Notes = o.Tagged, append(r.Notes, "there is no header, and each line was read as "+strings.Join(o.Tagged, tagMark))
		return nil
	}
	h := d.chooseSeparator(path, o.Known)
	if err := r.start(h); err != nil {
		return err
	}
	r.Separator, d.width = d.separator, len(r.Header)
	return nil
}

// lineEnding returns what ends the first line.
func lineEnding(text string) string {
	at := strings.IndexAny(text, "\r\n")
	switch {
	case at < 0 || text[at] == '\n':
		return "\n"
	case strings.HasPrefix(strings.TrimLeft(text[at:], "\r"), "\n"):
		return "\r\n"
	}
	return "\r"
}

// chooseSeparator adopts the separator that gives the best header.
func (d *delimited) chooseSeparator(path string, known func(string) bool) header {
	separators := ",\t;|"
	if !strings.HasPrefix(extension(path), ".csv") {
		separators = "\t,;|"
	}
	var best header
	for _, separator := range []byte(separators) {
		trial := delimited{pending: d.pending, splitter: splitter{separator: separator, newline: d.newline, atEOF: true}}
		h, _ := findHeader(func() (Row, error) { // text in memory gives no error but io.EOF
			row, _, err := trial.record()
			return row, err
		}, known)
		if h.beats(best) {
			best, d.separator = h, separator
		}
	}
	return best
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
		if d.atEOF = errors.Is(err, io.EOF); err != nil && !d.atEOF {
			return fmt.Errorf("cannot read past line %d (%w); the file may be cut short or damaged", d.line, err)
		}
	}
	d.pending += string(d.buffer[:size])
	return nil
}

// record returns the next row and the text that it came from.
func (d *delimited) record() (Row, string, error) {
	for {
		if d.pending == "" && d.atEOF {
			return Row{}, "", io.EOF
		}
		if size, fault := d.split(d.pending); size > 0 {
			raw, row := d.pending[:size], Row{Line: d.line + 1, Fault: fault}
			if fault == "" {
				row.Cells = d.cells
			}
			d.pending = d.pending[size:]
			d.line += strings.Count(raw, d.lineEnd())
			return row, raw, nil
		}
		if len(d.pending) > maxRecordBytes {
			return Row{}, "", fmt.Errorf("line %d starts a row of more than %d MiB; look for an unclosed quote", d.line+1, maxRecordBytes>>20)
		}
		if err := d.fill(); err != nil {
			return Row{}, "", err
		}
	}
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
	info, statErr := d.file.Stat()
	offset, seekErr := d.file.Seek(0, io.SeekCurrent)
	if statErr != nil || seekErr != nil || info.Size() == 0 { // a pipe
		return 0
	}
	return float64(offset) / float64(info.Size())
}

func (d *delimited) Close() error { return d.file.Close() }
