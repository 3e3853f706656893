package ingest

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"tidings/core/table"
)

// vocabulary is the headers and units that one kind of file may use.
type vocabulary struct {
	*customs
	meanings map[string]meaning // by headerKey
	chosen   map[string]string  // by --column
}

// meaning is the column that a header stands for. The lowest rank wins it.
type meaning struct {
	column string
	rank   int
}

// column is one of a file's columns.
type column struct {
	index  int
	header string
}

func vocabularyOf(kind string) vocabulary {
	return vocabulary{customs: vendors(), meanings: vendors().meanings[kind]}
}

func loadVocabulary(kind string, chosen map[string]string) (vocabulary, error) {
	v := vocabularyOf(kind)
	v.chosen = chosen
	for name := range chosen {
		if _, ok := v.Kinds[kind][name]; !ok {
			return v, fmt.Errorf("--column %s=...: %s has no such column; use one of %s",
				name, kind, strings.Join(slices.Sorted(maps.Keys(v.Kinds[kind])), ", "))
		}
	}
	return v, nil
}

// headerKey reduces a header to its lower-case letters and digits. A per cent
// sign stays, since "close %" is not a close.
func headerKey(header string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '%' {
			return unicode.ToLower(r)
		}
		return -1
	}, width.Fold.String(header))
}

// splitRemark separates "成交额(万元)" or "time_utc" into a name and a remark.
func splitRemark(header string) (name, remark string) {
	header = strings.ToLower(width.Fold.String(header))
	if at := strings.IndexAny(header, "([【"); at > 0 {
		remark = header[at:]
		if _, unit, labelled := strings.Cut(remark, "[单位]"); labelled { // after Wind's and iFinD's other parameters
			remark, _, _ = strings.Cut(unit, "[")
		}
		return header[:at], strings.Trim(remark, "()[]【】 \r\n")
	}
	for _, suffix := range []string{"utc", "gmt", "万元", "亿元"} {
		if name, ok := strings.CutSuffix(header, suffix); ok {
			return name, suffix
		}
	}
	return header, ""
}

const longestHeader = 200 // bytes; spares folding whole articles

func (v vocabulary) meaningOf(header string) (meaning, bool) {
	if len(header) > longestHeader {
		return meaning{}, false
	}
	if m, ok := v.meanings[headerKey(header)]; ok {
		return m, true
	}
	name, _ := splitRemark(header)
	m, ok := v.meanings[headerKey(name)]
	return m, ok
}

func (v vocabulary) knows(header string) bool {
	if len(header) > longestHeader {
		return false
	}
	for _, theirs := range v.chosen {
		if headerKey(theirs) == headerKey(header) {
			return true
		}
	}
	_, ok := v.meaningOf(header)
	return ok
}

// match assigns headers to our columns: first as the user chose, then by rank.
// With an error it still returns the columns that are beyond doubt.
func (v vocabulary) match(headers []string) (map[string]*column, error) {
	columns, taken := map[string]*column{}, map[int]bool{}
	for _, name := range slices.Sorted(maps.Keys(v.chosen)) {
		if v.chosen[name] == "" {
			continue
		}
		i, err := findChosen(headers, v.chosen[name])
		if err != nil {
			return columns, fmt.Errorf("--column %s=%s: %w", name, v.chosen[name], err)
		}
		columns[name], taken[i] = &column{i, headers[i]}, true
	}
	rivals, ranks := map[string][]*column{}, map[string]int{}
	for i, header := range headers {
		m, ok := v.meaningOf(header)
		if _, chosen := v.chosen[m.column]; !ok || chosen || taken[i] {
			continue
		}
		if best, seen := ranks[m.column]; !seen || m.rank < best {
			ranks[m.column], rivals[m.column] = m.rank, nil
		}
		if m.rank == ranks[m.column] {
			rivals[m.column] = append(rivals[m.column], &column{i, header})
		}
	}
	var doubt error
	for _, name := range slices.Sorted(maps.Keys(rivals)) {
		found := rivals[name]
		switch {
		case len(found) == 1:
			columns[name] = found[0]
		case doubt != nil:
		case found[0].header == found[1].header:
			doubt = fmt.Errorf("two columns are headed %q; rename or remove one", found[0].header)
		default:
			doubt = fmt.Errorf("both %q and %q could be the %s column; choose with --column %s=HEADER",
				found[0].header, found[1].header, name, name)
		}
	}
	return columns, doubt
}

// findChosen finds the one header that is wanted, exactly or else loosely.
func findChosen(headers []string, wanted string) (int, error) {
	for _, key := range []func(string) string{strings.TrimSpace, headerKey} {
		same := func(header string) bool { return key(header) == key(wanted) }
		if i := slices.IndexFunc(headers, same); i >= 0 {
			if slices.ContainsFunc(headers[i+1:], same) {
				return 0, fmt.Errorf("two columns are headed %q; rename or remove one", wanted)
			}
			return i, nil
		}
	}
	return 0, fmt.Errorf("there is no such header; the file has %s", listHeaders(headers))
}

func listHeaders(headers []string) string {
	const most = 40
	var quoted []string
	for _, header := range headers[:min(len(headers), most)] {
		quoted = append(quoted, fmt.Sprintf("%.40q", header))
	}
	if len(headers) > most {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(headers)-most))
	}
	return strings.Join(quoted, ", ")
}

// require reports the first of the named columns that the file lacks.
func (f *file) require(names ...string) error {
	for _, name := range names {
		if f.columns[name] == nil {
			return fmt.Errorf("there is no %s column among the headers %s; name it with --column %s=HEADER",
				name, listHeaders(f.table.Header), name)
		}
	}
	return nil
}

// unused returns the named columns that are not read.
func (f *file) unused() []*column {
	used := map[int]bool{}
	for _, c := range f.columns {
		used[c.index] = true
	}
	var rest []*column
	for i, header := range f.table.Header {
		if !used[i] && header != "" {
			rest = append(rest, &column{i, header})
		}
	}
	return rest
}

// cell returns the current row's cell in c, which is empty if c is nil.
func (f *file) cell(c *column) table.Cell {
	if c == nil {
		return table.Cell{}
	}
	return f.row.Cells[c.index]
}

// preview yields the values in c's first rows, leaving out missing ones.
func (f *file) preview(c *column) iter.Seq[table.Cell] {
	return func(yield func(table.Cell) bool) {
		for _, row := range f.table.Preview {
			if c != nil && row.Fault == "" && !isMissing(row.Cells[c.index]) && !yield(row.Cells[c.index]) {
				return
			}
		}
	}
}

// memo returns a reader of c that parses each distinct cell only once.
func memo[T any](f *file, c *column, parse func(table.Cell) (T, error)) func() T {
	const most = 1 << 16
	texts, numbers := map[string]T{}, map[float64]T{} // each is quicker than a map of cells
	var lastCell table.Cell
	var last T
	return func() T {
		cell := f.cell(c)
		if cell == lastCell && len(texts)+len(numbers) > 0 {
			return last
		}
		var value T
		var ok bool
		if cell.IsNumber {
			value, ok = numbers[cell.Number]
		} else {
			value, ok = texts[cell.Text]
		}
		if !ok {
			cell.Text = strings.Clone(cell.Text) // or it would hold on to a block of the file
			var err error
			if value, err = parse(cell); err != nil {
				f.reject(c, err)
				return value
			}
			switch {
			case len(texts)+len(numbers) == most || len(cell.Text) > longestHeader:
			case cell.IsNumber:
				numbers[cell.Number] = value
			default:
				texts[cell.Text] = value
			}
		}
		lastCell, last = cell, value
		return value
	}
}
