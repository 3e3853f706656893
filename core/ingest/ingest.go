// Package ingest turns users' files into typed rows. It recognises columns by
// name, reads dates, tickers and numbers as people write them, and rejects a
// bad row with its line and cause while the rest go on.
package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"tidings/core/market"
	"tidings/core/table"
)

// Options holds what a file cannot say for itself.
type Options struct {
	Market market.Market
	// Columns maps our column names to the file's headers (--column ours=theirs).
	// An empty header leaves that column unread.
	Columns map[string]string
	// Encoding names a text file's encoding (--encoding).
	Encoding string
	// DateOrder is dmy, mdy or ymd, for dates such as 03/04/21 (--date-order).
	DateOrder string
	// Sheet names a workbook's sheet (--sheet).
	Sheet string
	// Ticker is the security of a file without a ticker column (--ticker).
	Ticker string
	// ShownAs stands for the file's path in reports and errors, as for an uploaded copy.
	ShownAs string

	// Only, unless nil, holds the paths of the files to read in a folder or an archive.
	Only map[string]bool

	listed *table.File // the file, if it was found in a folder or an archive
	opened func(*file) // told of the file as soon as its header is known
}

// Rejection is a row that was left out. Column is the file's header, or empty
// if the fault is the whole row's.
type Rejection struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column string `json:"column"`
	Cause  string `json:"cause" locale:"text"`
}

// String writes the place and the cause on one line.
func (r Rejection) String() string {
	if r.Column == "" {
		return fmt.Sprintf("%s, line %d: %s", r.File, r.Line, r.Cause)
	}
	return fmt.Sprintf("%s, line %d, column %s: %s", r.File, r.Line, r.Column, r.Cause)
}

// Sink receives a file's rows in order. An error from Row stops the read and
// is returned as it is. Reject and Progress may be nil.
type Sink[T any] struct {
	Row    func(line int, row T) error
	Reject func(Rejection)
	// Progress is told, every thousand rows or so, how many rows have been read, and their table.Reader.Share.
	Progress func(rows int, share float64)
}

// Summary says how a file was understood.
type Summary struct {
	File string `json:"file"`
	// Columns maps our column names to the headers that they were read from.
	Columns map[string]string `json:"columns,omitempty"`
	// Ignored lists the other headers.
	Ignored []string `json:"ignored"`
	// Notes lists what was assumed, such as an encoding or a unit.
	Notes []string `json:"notes" locale:"text"`
}

// mostRejected is when a file that is nearly all bad rows is given up, since each is remembered.
const mostRejected = 250_000

// read streams a file of the named kind into sink. prepare finds the kind's
// columns and returns the function that builds a value from the current row.
func read[T any](ctx context.Context, kind, path string, o Options, sink Sink[T],
	prepare func(*file) (func() T, error),
) (Summary, error) {
	f, err := open(kind, path, o)
	path = cmp.Or(o.ShownAs, path)
	if err != nil {
		return Summary{File: path}, inFile(path, err)
	}
	defer func() { _ = f.table.Close() }() // it was only read
	build, err := prepare(f)
	if err != nil {
		return f.summary(), inFile(path, err)
	}
	err = stream(ctx, f, build, sink)
	return f.summary(), err
}

// progressRows is how many rows are read between two calls of Sink.Progress.
const progressRows = 1024

func stream[T any](ctx context.Context, f *file, build func() T, sink Sink[T]) error {
	n, rejected := -1, 0
	for row, err := range f.table.Rows() {
		if n++; n%progressRows == 0 {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if sink.Progress != nil {
				sink.Progress(n, f.table.Share())
			}
		}
		if err != nil {
			return inFile(f.path, err)
		}
		var value T
		f.row, f.fault, f.faultColumn = row, nil, ""
		if row.Fault != "" {
			f.fault = errors.New(row.Fault)
		} else {
			value = build()
		}
		if f.fault == nil {
			if err := sink.Row(row.Line, value); err != nil {
				return err
			}
			continue
		}
		rejection := Rejection{File: f.path, Line: row.Line, Column: cmp.Or(row.Label, f.faultColumn), Cause: f.fault.Error()}
		if rejected++; rejected > mostRejected && rejected > n/10*9 {
			return fmt.Errorf("more than %d rows were rejected, and nearly all; the last: %s", mostRejected, rejection)
		}
		if errors.As(f.fault, new(ambiguity)) {
			return errors.New(rejection.String())
		}
		if sink.Reject != nil {
			sink.Reject(rejection)
		}
	}
	return nil
}

// ambiguity is a fault that casts doubt on the other rows too, and so stops the read.
type ambiguity struct{ error }

func inFile(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w; check the path", path, fs.ErrNotExist)
	}
	return fmt.Errorf("%s: %w", path, err)
}

// file is a table being read: its recognised columns and its current row.
type file struct {
	kind    string
	path    string
	options Options
	table   *table.Reader
	names   vocabulary
	columns map[string]*column // by our name
	units   map[int]string     // by column, from a row under the header
	notes   []string

	row         table.Row
	fault       error // the current row's first
	faultColumn string
}

func open(kind, path string, o Options) (*file, error) {
	if _, err := market.Parse(string(o.Market)); err != nil {
		return nil, err
	}
	if o.DateOrder != "" && o.DateOrder != dayFirst && o.DateOrder != monthFirst && o.DateOrder != yearFirst {
		return nil, fmt.Errorf("unknown --date-order %q; use dmy, mdy or ymd", o.DateOrder)
	}
	names, err := loadVocabulary(kind, o.Columns)
	if err != nil {
		return nil, err
	}
	t, err := openTable(path, o, names.knows, kind == "texts")
	if err != nil {
		return nil, err
	}
	f := &file{kind: kind, path: cmp.Or(o.ShownAs, path), options: o, table: t, names: names}
	if o.opened != nil {
		o.opened(f)
	}
	if err := f.findColumns(); err != nil {
		_ = t.Close() // the first error is the one to report
		return nil, err
	}
	return f, nil
}

// findColumns takes in the rest of the header, makes a wide table long, and matches the columns.
func (f *file) findColumns() (err error) {
	if w := f.finishHeader(); w != nil {
		if err := f.melt(w, f.parseTicker()); err != nil {
			return err
		}
	}
	if kind, columns := f.names.layoutOf(f.table.Header); kind == f.kind {
		f.names.chosen = maps.Clone(columns)
		maps.Copy(f.names.chosen, f.options.Columns)
	}
	if f.columns, err = f.names.match(f.table.Header); err == nil && len(f.table.Preview) == 0 {
		return misplaced{fmt.Errorf("there are no rows below the header %q; export the data again", f.table.Header)}
	}
	f.findTickers()
	return err
}

func openTable(path string, o Options, known func(header string) bool, mayBeTexts bool) (*table.Reader, error) {
	options := table.Options{
		Encoding: o.Encoding, Sheet: o.Sheet, Zone: o.Market.Zone(), Known: known,
		Untitled: vendors().untitledHeader(table.Stem(path)), Footer: vendors().Patterns.Footer.MatchString,
	}
	if mayBeTexts {
		options.Tagged = []string{"text", "label"}
	}
	return cmp.Or(o.listed, &table.File{Path: path}).Open(options)
}

// reject marks the current row as bad, unless err is nil or it already is.
func (f *file) reject(c *column, err error) {
	if err != nil && (f.fault == nil || errors.As(err, new(ambiguity))) {
		f.fault, f.faultColumn = err, c.header
	}
}

func (f *file) note(format string, args ...any) {
	f.notes = append(f.notes, fmt.Sprintf(format, args...))
}

func (f *file) summary() Summary {
	s := Summary{File: f.path, Columns: map[string]string{}, Ignored: []string{}, Notes: append([]string{}, slices.Concat(f.table.Notes, f.notes)...)}
	for name, c := range f.columns {
		s.Columns[name] = c.header
	}
	for _, c := range f.unused() {
		s.Ignored = append(s.Ignored, c.header)
	}
	return s
}
