// Package table reads and writes CSV, TSV, xlsx and Parquet files, and reads JSON Lines,
// as rows of cells. It knows nothing of what the columns mean.
package table

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Cell is one value: a number where the file stores one as such, else text.
// The zero Cell is empty.
type Cell struct {
	Text     string
	Number   float64
	IsNumber bool
}

// String returns the text, or the number without exponent or trailing zeros.
func (c Cell) String() string {
	if c.IsNumber {
		return strconv.FormatFloat(c.Number, 'f', -1, 64)
	}
	return c.Text
}

// IsBlank reports whether the cell holds nothing but white space.
func (c Cell) IsBlank() bool { return !c.IsNumber && strings.TrimSpace(c.Text) == "" }

// Row is one record of a table.
type Row struct {
	// Line is where the record starts: a text file's line, a sheet's row, or
	// a Parquet file's row counted from 1.
	Line int
	// Cells has one cell per header, unless there is a Fault.
	Cells []Cell
	// Fault says why the record could not be split into cells.
	Fault string
	// Label is that of the group which a melted row came from.
	Label string
}

// Options says how to read a file. The zero value is usable.
type Options struct {
	// Encoding names a text file's encoding; empty means detect it.
	Encoding string
	// Sheet names a workbook's sheet; empty means the one that holds the table.
	Sheet string
	// Zone is the zone in which Parquet instants are written out; nil means UTC.
	Zone *time.Location
	// Known reports whether a name is an expected header. It tells the header
	// from the titles above it, and picks the separator and the sheet.
	Known func(name string) bool
	// Tagged is the header to assume for a text file whose lines all end in an @ and one of a few tags; nil assumes none.
	Tagged []string
	// Untitled is the header to assume for a text file that has no known one, and rows of as many numbers.
	Untitled []string
	// Footer reports whether a row's only cell is a remark below the table.
	Footer func(text string) bool
}

// Reader streams the rows below a table's header, skipping blank ones.
type Reader struct {
	Header []string
	// Above holds the rows above the header.
	Above [][]string
	// Preview holds the first rows, which Next also returns.
	Preview []Row
	// Notes says what was assumed or skipped so far.
	Notes []string
	// Separator is a text file's separator, and otherwise 0.
	Separator byte
	// SerialZero is the day from which spreadsheet date numbers count.
	SerialZero time.Time

	content *content
	source  source
	ahead   *lookahead // nil until Rows starts one
	footer  func(string) bool
	footed  bool
	served  int // rows of Preview that Next has returned
	rows    int
	// longBytes counts the text of long cells, and packedBytes is the size of a file that stores repeats once.
	longBytes   uint64
	packedBytes int64
}

// source yields a format's rows below the header, then io.EOF. It may reuse
// the cells of the previous row.
type source interface {
	next() (Row, error)
	// share returns how much of the file has been read, or 0 if that is unknown.
	share() float64
	io.Closer
}

// A preview ends at whichever it reaches first. cellBytes is the size of a Cell.
const previewRows, previewBytes, cellBytes = 2000, 32 << 20, 32

// ErrEmpty is the error of a file that holds nothing.
var ErrEmpty = errors.New("the file is empty; it needs a header row and data below it")

// Open starts reading the file at path, whose extension gives its format.
// Errors leave naming the file to the caller.
func Open(path string, o Options) (*Reader, error) { return File{Path: path}.Open(o) }

// Open is the function Open for a file that may be in an archive.
func (f File) Open(o Options) (_ *Reader, err error) {
	r := &Reader{SerialZero: time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC), footer: o.Footer}
	if r.content, err = f.open(); err != nil {
		return nil, err
	}
	if open := opener(f.Path); open == nil {
		err = fmt.Errorf("unknown format %q; save the table as .csv, .tsv, .txt, .jsonl (or any of them as .gz), .xlsx or .parquet", extension(f.Path))
	} else if err = open(r, f.Path, o); err == nil {
		err = r.readPreview()
	}
	if err != nil {
		_ = r.Close() // the first error is the one to report
		return nil, err
	}
	return r, nil
}

// opener returns nil for an unknown format.
func opener(path string) func(*Reader, string, Options) error {
	switch extension(path) {
	case ".csv", ".tsv", ".txt", ".csv.gz", ".tsv.gz", ".txt.gz", ".xls": // Chinese trading terminals give text that last name
		return (*Reader).openDelimited
	case ".jsonl", ".ndjson", ".json", ".jsonl.gz", ".ndjson.gz", ".json.gz":
		return (*Reader).openJSONLines
	case ".xlsx", ".xlsm":
		return (*Reader).openWorkbook
	case ".parquet", ".pq":
		return (*Reader).openParquet
	}
	return nil
}

// IsText reports whether a file is read as a stream of text, unlike a workbook or Parquet.
func IsText(path string) bool {
	return !slices.Contains([]string{".xlsx", ".xlsm", ".parquet", ".pq"}, extension(path))
}

// extension returns path's lower-case extension, such as .xlsx or .csv.gz.
func extension(path string) string {
	path = strings.ToLower(path)
	if inner, gzipped := strings.CutSuffix(path, ".gz"); gzipped {
		return filepath.Ext(inner) + ".gz"
	}
	return filepath.Ext(path)
}

// Stem returns a file's name without its folder and extension.
func Stem(path string) string {
	name := filepath.Base(path)
	if strings.EqualFold(filepath.Ext(name), ".gz") {
		name = name[:len(name)-len(".gz")]
	}
	return strings.TrimSuffix(name, filepath.Ext(name))
}

func (r *Reader) readPreview() error {
	for len(r.Preview) < previewRows && int(r.longBytes)+len(r.Preview)*len(r.Header)*cellBytes < previewBytes {
		row, err := r.read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		row.Cells = slices.Clone(row.Cells)
		r.Preview = append(r.Preview, row)
	}
	return nil
}

// Next returns the next row, or io.EOF. Its cells last until the next call.
func (r *Reader) Next() (Row, error) {
	if r.served < len(r.Preview) {
		r.served++
		return r.Preview[r.served-1], nil
	}
	return r.read()
}

func (r *Reader) read() (Row, error) {
	for {
		row, err := r.source.next()
		if err == nil {
			err = r.weigh(&row)
		}
		if err != nil || row.Fault != "" {
			return row, err
		}
		if isBlank(row.Cells) || r.repeatsHeader(row.Cells) || r.skipsFooter(row) {
			continue
		}
		if width := len(r.Header); fits(row.Cells, width) {
			row.Cells = row.Cells[:width]
		} else {
			row.Fault = fmt.Sprintf("the row has %d cells and the header %d; look for a lost cell or an unquoted separator",
				len(row.Cells), width)
		}
		return row, nil
	}
}

// Share returns how much of the file has been read, from 0 to 1. For a workbook it stays 0.
func (r *Reader) Share() float64 {
	if r.ahead != nil {
		return r.ahead.current.share
	}
	return r.source.share()
}

// Close releases the file.
func (r *Reader) Close() (err error) {
	if r.source != nil {
		err = r.source.Close()
	}
	return errors.Join(err, r.content.Close())
}

// SkipRows takes the first rows for more of the header.
func (r *Reader) SkipRows(n int) {
	var texts []string
	for _, row := range r.Preview[:n] {
		texts = append(texts, joinCells(row.Texts()))
	}
	if r.Preview = r.Preview[n:]; n > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("taken for more of the header: %.200q", strings.Join(texts, " / ")))
	}
}

// Texts returns the cells without the space around them.
func (r Row) Texts() []string {
	texts := make([]string, len(r.Cells))
	for i, cell := range r.Cells {
		texts[i] = strings.TrimSpace(cell.String())
	}
	return texts
}

func (r *Reader) skipsFooter(row Row) bool {
	if r.footer == nil || !isBlank(row.Cells[1:]) || !r.footer(row.Cells[0].Text) {
		return false
	}
	if note := fmt.Sprintf("skipped the footer %.60q", row.Cells[0].Text); !r.footed {
		r.Notes, r.footed = append(r.Notes, note), true
	}
	return true
}

// repeatsHeader spots the header again, as in files that were joined end to end.
func (r *Reader) repeatsHeader(cells []Cell) bool {
	return len(cells) > 1 && slices.EqualFunc(cells, r.Header, func(c Cell, name string) bool {
		return strings.TrimPrefix(c.Text, "\ufeff") == name
	})
}

func fits(cells []Cell, width int) bool { return len(cells) >= width && isBlank(cells[width:]) }

func isBlank(cells []Cell) bool {
	return !slices.ContainsFunc(cells, func(c Cell) bool { return !c.IsBlank() })
}
