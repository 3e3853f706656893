package table

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"math"
	"os"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/klauspost/compress/gzip"
	"github.com/parquet-go/parquet-go"
	"github.com/xuri/excelize/v2"

	"tidings/core/whole"
)

// Type is what a column holds.
type Type int

// The types of column.
const (
	Text Type = iota
	Number
)

// Column describes a column to write.
type Column struct {
	Name string
	Type Type
}

// rowWriter writes one format. Its cells are strings, numbers that are not
// NaN, or nil.
type rowWriter interface {
	write(cells []any) error
	finish() error
}

// Write saves rows in the format that path's extension names: .csv, .tsv
// (either also as .gz), .parquet or .xlsx. A cell is a string, a float64 or
// nil; nil and NaN are empty. rows may reuse its slice. The file appears whole
// or not at all, and no text in it runs as a spreadsheet formula. Numbers are
// exact, except that xlsx keeps 15 digits.
func Write(path string, columns []Column, rows iter.Seq[[]any]) error {
	encode := func(file *os.File) error { return Encode(file, extension(path), columns, rows) }
	if err := whole.Write(path, encode); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// Encode is Write to a stream, in the format of an extension such as ".csv".
func Encode(out io.Writer, ext string, columns []Column, rows iter.Seq[[]any]) (err error) {
	cells := make([]any, len(columns))
	for i, column := range columns {
		cells[i] = column.Name
	}
	var w rowWriter
	switch ext {
	case ".csv", ".csv.gz", ".tsv", ".tsv.gz":
		w = newDelimitedWriter(out, ext)
		err = w.write(cells)
	case ".xlsx":
		book := excelize.NewFile()
		defer func() { _ = book.Close() }()
		if w, err = newSheetWriter(out, book); err == nil {
			err = w.write(cells)
		}
	case ".parquet":
		w, err = newParquetWriter(out, columns)
	default:
		err = fmt.Errorf("unknown format %q; end the name in .csv, .tsv, .csv.gz, .parquet or .xlsx", ext)
	}
	if err != nil {
		return err
	}
	for row := range rows {
		if err := checkRow(cells, row, columns); err != nil {
			return err
		}
		if err := w.write(cells); err != nil {
			return err
		}
	}
	return w.finish()
}

// checkRow copies row to cells with nil for NaN, if it matches the columns.
func checkRow(cells, row []any, columns []Column) error {
	if len(row) != len(columns) {
		return fmt.Errorf("a row has %d cells for %d columns", len(row), len(columns))
	}
	for i, cell := range row {
		cells[i] = cell
		number, isNumber := cell.(float64)
		_, isText := cell.(string)
		switch {
		case cell == nil, isNumber && math.IsNaN(number):
			cells[i] = nil
		case isNumber && columns[i].Type == Number, isText && columns[i].Type == Text:
		default:
			return fmt.Errorf("column %s cannot hold the %T %v", columns[i].Name, cell, cell)
		}
	}
	return nil
}

type delimitedWriter struct {
	out       *bufio.Writer
	zip       *gzip.Writer // nil for plain text
	separator byte
	line      []byte
}

func newDelimitedWriter(out io.Writer, ext string) *delimitedWriter {
	w := &delimitedWriter{separator: ','}
	if strings.HasPrefix(ext, ".tsv") {
		w.separator = '\t'
	}
	if strings.HasSuffix(ext, ".gz") {
		w.zip = gzip.NewWriter(out)
		out = w.zip
	}
	w.out = bufio.NewWriterSize(out, blockBytes)
	return w
}

func (w *delimitedWriter) write(cells []any) error {
	w.line = w.line[:0]
	for i, cell := range cells {
		if i > 0 {
			w.line = append(w.line, w.separator)
		}
		switch value := cell.(type) {
		case float64:
			format := byte('f')
			if size := math.Abs(value); size != 0 && (size < 1e-6 || size >= 1e21) {
				format = 'e'
			}
			w.line = strconv.AppendFloat(w.line, value, format, -1, 64)
		case string:
			w.line = append(w.line, quote(guard(value))...)
		}
	}
	w.line = append(w.line, '\n')
	_, err := w.out.Write(w.line)
	return err
}

// quote protects separators, and padding that a reader would otherwise trim.
func quote(text string) string {
	plain := trimPadding(text) == text
	for i := 0; i < len(text) && plain; i++ {
		switch text[i] {
		case '"', ',', ';', '\t', '\r', '\n':
			plain = false
		}
	}
	if plain {
		return text
	}
	return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
}

func (w *delimitedWriter) finish() error {
	if err := w.out.Flush(); err != nil || w.zip == nil {
		return err
	}
	return w.zip.Close()
}

type sheetWriter struct {
	out    io.Writer
	book   *excelize.File
	stream *excelize.StreamWriter
	line   int
}

func newSheetWriter(out io.Writer, book *excelize.File) (*sheetWriter, error) {
	stream, err := book.NewStreamWriter(book.GetSheetName(0))
	return &sheetWriter{out: out, book: book, stream: stream}, err
}

func (w *sheetWriter) write(cells []any) error {
	const advice = "write .csv or .parquet instead"
	if w.line++; w.line > excelize.TotalRows {
		return fmt.Errorf("a sheet holds at most %d rows; %s", excelize.TotalRows, advice)
	}
	for _, cell := range cells {
		switch value := cell.(type) {
		case string:
			if len(value) > excelize.TotalCellChars && len(utf16.Encode([]rune(value))) > excelize.TotalCellChars {
				return fmt.Errorf("row %d has a text longer than a cell's %d characters; %s", w.line, excelize.TotalCellChars, advice)
			}
			if strings.ContainsFunc(value, illegalInXML) {
				return fmt.Errorf("row %d has a control character, which a sheet cannot hold; %s", w.line, advice)
			}
		case float64:
			if math.IsInf(value, 0) {
				return fmt.Errorf("row %d has an infinite number, which a sheet cannot hold; %s", w.line, advice)
			}
		}
	}
	return w.stream.SetRow("A"+strconv.Itoa(w.line), cells)
}

func illegalInXML(r rune) bool {
	return r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xFFFE || r == 0xFFFF
}

func (w *sheetWriter) finish() error {
	if err := w.stream.Flush(); err != nil {
		return err
	}
	return w.book.Write(w.out)
}

type parquetWriter struct {
	*parquet.Writer
	rows    [64]parquet.Row // a call of WriteRows costs more than a row
	waiting int
}

// orderedGroup keeps columns in the order given; parquet.Group sorts them.
type orderedGroup struct {
	parquet.Group
	fields []parquet.Field
}

func (g orderedGroup) Fields() []parquet.Field { return g.fields }

func newParquetWriter(out io.Writer, columns []Column) (*parquetWriter, error) {
	const rowsPerGroup = 1 << 18 // a group is held in memory until it is full
	group := orderedGroup{Group: parquet.Group{}}
	for _, column := range columns {
		if group.Group[column.Name] != nil {
			return nil, fmt.Errorf("two columns are named %q", column.Name)
		}
		node := parquet.Optional(parquet.String())
		if column.Type == Number {
			node = parquet.Optional(parquet.Leaf(parquet.DoubleType))
		}
		group.Group[column.Name] = node
		group.fields = append(group.fields, parquet.Group{column.Name: node}.Fields()...)
	}
	return &parquetWriter{Writer: parquet.NewWriter(out, parquet.NewSchema("table", group),
		parquet.Compression(&parquet.Snappy), parquet.MaxRowsPerRowGroup(rowsPerGroup))}, nil
}

func (w *parquetWriter) write(cells []any) error {
	row := w.rows[w.waiting][:0]
	for i, cell := range cells {
		switch value := cell.(type) {
		case string:
			row = append(row, parquet.ByteArrayValue([]byte(value)).Level(0, 1, i))
		case float64:
			row = append(row, parquet.DoubleValue(value).Level(0, 1, i))
		default:
			row = append(row, parquet.NullValue().Level(0, 0, i))
		}
	}
	w.rows[w.waiting] = row
	if w.waiting++; w.waiting < len(w.rows) {
		return nil
	}
	return w.flush()
}

func (w *parquetWriter) flush() error {
	_, err := w.WriteRows(w.rows[:w.waiting])
	w.waiting = 0
	return err
}

func (w *parquetWriter) finish() error {
	if err := w.flush(); err != nil {
		return err
	}
	return w.Close()
}
