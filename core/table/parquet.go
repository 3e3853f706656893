package table

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
)

const parquetBatchRows, parquetBatchCells = 512, 1 << 18

// parquetFile reads rows in batches. Dates and times become ISO text, with an
// offset only if the file stores instants; a list becomes comma-separated text.
type parquetFile struct {
	groups  []parquet.RowGroup // not yet started
	rows    parquet.Rows
	buffer  []parquet.Row
	batch   []parquet.Row // read and not yet returned
	convert []converter
	cells   []Cell
	line    int
	lines   int64
}

// converter turns a value that is not null into a cell.
type converter func(parquet.Value) Cell

func (r *Reader) openParquet(_ string, o Options) (err error) {
	defer recoverDamage(&err)
	file, err := r.content.seekable()
	if err != nil {
		return err
	}
	p := &parquetFile{}
	r.source, r.packedBytes = p, r.content.packed
	content, err := parquet.OpenFile(file, r.content.size, parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return fmt.Errorf("cannot be read as Parquet (%w); it may be cut short or in another format", err)
	}
	if err := checkParquet(content, r.packedBytes); err != nil {
		return err
	}
	p.groups, p.lines = content.RowGroups(), content.NumRows()
	for _, columnPath := range content.Schema().Columns() {
		leaf, _ := content.Schema().Lookup(columnPath...)
		if leaf.MaxRepetitionLevel > 0 {
			columnPath = columnPath[:1] // tickers, not tickers.list.element
		}
		r.Header = append(r.Header, strings.Join(columnPath, "."))
		if leaf.Node.Type().Kind() == parquet.Int96 {
			r.Notes = append(r.Notes, r.Header[len(r.Header)-1]+" holds INT96 times, which name no zone; they were read as UTC, as Spark writes them")
		}
		p.convert = append(p.convert, converterFor(leaf.Node.Type(), cmp.Or(o.Zone, time.UTC)))
	}
	p.cells = make([]Cell, len(p.convert))
	p.buffer = make([]parquet.Row, min(parquetBatchRows, 1+parquetBatchCells/max(len(p.cells), 1)))
	return nil
}

// checkParquet applies the limits to the sizes that the footer declares.
func checkParquet(content *parquet.File, packed int64) error {
	const leastRowBytes = 16 // once it is imported
	if columns := len(content.Schema().Columns()); columns == 0 {
		return ErrEmpty
	} else if columns > maxColumns {
		return errTooWide
	}
	var rows, unpacked uint64
	for _, group := range content.Metadata().RowGroups {
		if rows += min(uint64(group.NumRows), maxRows+1); rows > maxRows {
			return errTooLong
		}
		for _, column := range group.Columns {
			listed := max(column.MetaData.NumValues-group.NumRows, 0)
			unpacked += min(uint64(column.MetaData.TotalUncompressedSize), 1<<40) + min(uint64(listed), 1<<40)*leastRowBytes
		}
	}
	return checkRatio(max(unpacked, rows), packed)
}

// recoverDamage turns into an error the panic with which parquet-go meets some damaged files.
func recoverDamage(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the Parquet file is damaged (%v); write it again", cause)
	}
}

func (p *parquetFile) next() (_ Row, err error) {
	defer recoverDamage(&err)
	for len(p.batch) == 0 {
		if err := p.readBatch(); err != nil {
			return Row{}, err
		}
	}
	p.line++
	row := Row{Line: p.line, Cells: p.cells}
	clear(p.cells)
	const mostListed = 10_000
	listed := 0
	for _, value := range p.batch[0] {
		if value.IsNull() {
			continue
		}
		i := value.Column()
		cell := p.convert[i](value)
		if value.RepetitionLevel() > 0 {
			if listed++; listed > mostListed {
				row.Fault = fmt.Sprintf("its lists have more than %d items; shorten them", mostListed)
				break
			}
			cell = Cell{Text: p.cells[i].String() + "," + cell.String()}
		}
		p.cells[i] = cell
	}
	p.batch = p.batch[1:]
	return row, nil
}

func (p *parquetFile) share() float64 { return float64(p.line) / float64(max(p.lines, 1)) }

func (p *parquetFile) readBatch() error {
	if p.rows == nil {
		if len(p.groups) == 0 {
			return io.EOF
		}
		p.rows, p.groups = p.groups[0].Rows(), p.groups[1:]
	}
	n, err := p.rows.ReadRows(p.buffer)
	p.batch = p.buffer[:n]
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return fmt.Errorf("cannot read past row %d (%w); the file may be damaged", p.line, err)
	case n == 0: // only now, since a batch points into its group's pages
		return p.closeGroup()
	}
	return nil
}

func (p *parquetFile) closeGroup() error {
	rows := p.rows
	if p.rows = nil; rows == nil {
		return nil
	}
	return rows.Close()
}

func (p *parquetFile) Close() error { return p.closeGroup() }

func converterFor(t parquet.Type, zone *time.Location) converter {
	const localLayout = "2006-01-02 15:04:05.999999999"
	switch logical := cmp.Or(t.LogicalType(), &format.LogicalType{}).Value.(type) {
	case *format.DateType:
		return formatted(func(days int64) string { return time.Unix(days*86400, 0).UTC().Format(time.DateOnly) })
	case *format.TimestampType:
		if logical.IsAdjustedToUTC {
			return formatted(func(n int64) string { return sinceEpoch(n, logical.Unit).In(zone).Format(time.RFC3339Nano) })
		}
		return formatted(func(n int64) string { return sinceEpoch(n, logical.Unit).Format(localLayout) })
	case *format.TimeType:
		return formatted(func(n int64) string { return sinceEpoch(n, logical.Unit).Format("15:04:05.999999999") })
	case *format.DecimalType:
		return func(v parquet.Value) Cell { return numberCell(unscaled(v) / math.Pow10(int(logical.Scale))) }
	case *format.IntType:
		if !logical.IsSigned && t.Kind() == parquet.Int32 {
			return func(v parquet.Value) Cell { return numberCell(float64(v.Uint32())) }
		}
	}
	switch t.Kind() {
	case parquet.Boolean:
		return func(v parquet.Value) Cell { return Cell{Text: strconv.FormatBool(v.Boolean())} }
	case parquet.Int32, parquet.Int64:
		return func(v parquet.Value) Cell { return numberCell(unscaled(v)) }
	case parquet.Int96: // Spark's instant: nanoseconds of the day, then the Julian day
		return func(v parquet.Value) Cell {
			const julianEpoch = 2440588
			parts := v.Int96()
			instant := time.Unix((int64(parts[2])-julianEpoch)*86400, int64(parts[1])<<32|int64(parts[0]))
			return Cell{Text: instant.In(zone).Format(time.RFC3339Nano)}
		}
	case parquet.Float:
		return func(v parquet.Value) Cell { return numberCell(float64(v.Float())) }
	case parquet.Double:
		return func(v parquet.Value) Cell { return numberCell(v.Double()) }
	default:
		return textConverter()
	}
}

func numberCell(number float64) Cell {
	if math.IsNaN(number) {
		return Cell{}
	}
	return Cell{Number: number, IsNumber: true}
}

// textConverter shares the strings of short values, such as tickers.
func textConverter() converter {
	const shortText = 24
	seen := map[string]string{}
	return func(v parquet.Value) Cell {
		text, ok := seen[string(v.ByteArray())]
		if !ok {
			text = strings.ToValidUTF8(string(v.ByteArray()), string(utf8.RuneError))
			if len(text) <= shortText && len(seen) < maxShared {
				seen[text] = text
			}
		}
		return Cell{Text: text}
	}
}

// maxShared bounds the strings that a column remembers.
const maxShared = 1 << 15

// formatted converts integers to text, formatting each distinct one once.
func formatted(format func(int64) string) converter {
	seen := map[int64]string{}
	return func(v parquet.Value) Cell {
		n := integer(v)
		text, ok := seen[n]
		if !ok {
			if text = format(n); len(seen) < maxShared {
				seen[n] = text
			}
		}
		return Cell{Text: text}
	}
}

func integer(v parquet.Value) int64 {
	if v.Kind() == parquet.Int32 {
		return int64(v.Int32())
	}
	return v.Int64()
}

// unscaled returns an integer, which decimals may store as big-endian bytes.
func unscaled(v parquet.Value) float64 {
	if v.Kind() == parquet.Int32 || v.Kind() == parquet.Int64 {
		return float64(integer(v))
	}
	bytes := v.ByteArray()
	n := new(big.Int).SetBytes(bytes)
	if len(bytes) > 0 && bytes[0] >= 0x80 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(bytes))))
	}
	number, _ := n.Float64()
	return number
}

func sinceEpoch(n int64, unit format.TimeUnit) time.Time {
	tick := int64(unit.Value.Duration())
	perSecond := int64(time.Second) / tick
	return time.Unix(n/perSecond, n%perSecond*tick).UTC()
}
