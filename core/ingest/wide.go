package ingest

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"tidings/core/market"
	"tidings/core/table"
)

// wide is the plan of a table with a column for each ticker or for each date.
type wide struct {
	key        int  // the column of what the labels are not
	datesAbove bool // the labels are dates, and the key is tickers
	labels     []string
	// fields names the field of each column, as yfinance does in a second header, or is nil.
	fields     []string
	headerRows int // among the first rows
}

// finishHeader takes in the rest of the header. It returns nil unless the table is wide.
func (f *file) finishHeader() *wide {
	chosen := f.options.Columns
	isLong := f.namesTicker(chosen["value"]) || f.namesTicker(chosen["close"]) || f.options.Ticker != "" && f.options.Market == market.US // as the user has said
	if isLong || f.kind != "prices" && f.kind != "index" && f.kind != "factor" {
		f.skipSubheaders()
		return nil
	}
	if w := f.tickersAcross(); w != nil && w.fields != nil {
		return w
	}
	f.skipSubheaders()
	if w := f.datesAcross(); w != nil {
		return w
	}
	return f.tickersAcross()
}

// columnMeaning returns the position of the first header that stands for one of our columns, or -1.
func (f *file) columnMeaning(name string, headers []string) int {
	best, rank := -1, 0
	for i, header := range headers {
		if chosen := f.options.Columns[name]; chosen != "" && chosen == header {
			return i
		}
		if m, ok := f.names.meaningOf(header); ok && m.column == name && (best < 0 || m.rank < rank) {
			best, rank = i, m.rank
		}
	}
	return best
}

// mostLevels is how many rows on either side of the header may label its columns too.
const mostLevels = 4

// keyColumn is the column with that meaning, or else pandas's index.
func (f *file) keyColumn(name string) int {
	header := f.table.Header
	if i := slices.IndexFunc(header, func(h string) bool { return h == pandasIndex || pairOf.MatchString(h) && strings.HasSuffix(h, "'')") }); i >= 0 {
		return i
	}
	if header[0] == "" && name == "date" && f.holdsDates(&column{}) {
		return 0
	}
	i := f.columnMeaning(name, header)
	for _, row := range f.table.Preview[:min(len(f.table.Preview), mostLevels)] { // yfinance names the dates in a row of their own
		if i < 0 && row.Fault == "" && name == "date" {
			i = slices.IndexFunc(row.Texts(), func(text string) bool { return text == "Date" || text == "Datetime" })
		}
	}
	return max(i, 0)
}

func (f *file) datesAcross() *wide {
	header := f.table.Header
	if f.columnMeaning("date", header) > 0 {
		return nil
	}
	w := &wide{key: f.keyColumn("ticker"), datesAbove: true, labels: make([]string, len(header))}
	dates := 0
	for i, text := range header {
		if i != w.key && !f.namesTicker(text) && f.isDate(text) {
			w.labels[i] = text
			dates++
		}
	}
	const mostOthers = 3 // the ticker, and such as its name
	if dates == 0 || len(header)-dates > mostOthers && 2*dates < len(header) {
		return nil
	}
	return w
}

// pairOf matches a column of two levels as pandas names it in Parquet: ('Close', 'AAPL').
var pairOf = regexp.MustCompile(`^\('([^']*)', '([^']*)'\)$`)

// headerLevels returns the rows that may label the columns, and how many of them are among the first rows.
func (f *file) headerLevels(key int) (levels [][]string, below int) {
	header := f.table.Header
	if slices.ContainsFunc(header, pairOf.MatchString) {
		levels = [][]string{make([]string, len(header)), make([]string, len(header))}
		for i, name := range header {
			if pair := pairOf.FindStringSubmatch(name); pair != nil {
				levels[0][i], levels[1][i] = pair[1], pair[2]
			}
		}
		return levels, 0
	}
	levels = [][]string{header}
	for _, row := range f.table.Preview[:min(len(f.table.Preview), mostLevels)] {
		texts := row.Texts()
		if row.Fault != "" || strings.ContainsFunc(texts[key], unicode.IsDigit) || slices.ContainsFunc(texts, isMeasurement) {
			break
		}
		levels, below = append(levels, texts), below+1
	}
	for _, row := range slices.Backward(f.table.Above[max(len(f.table.Above)-mostLevels, 0):]) {
		level := make([]string, len(header))
		copy(level, row)
		levels = append(levels, level)
	}
	return levels, below
}

// isMeasurement reports whether a text is a number that is no code of six digits.
func isMeasurement(text string) bool {
	_, isNumber := plainDecimal(strings.TrimPrefix(text, "-"), '.')
	return isNumber && (len(text) != len("600519") || !allDigits(text))
}

func (f *file) tickersAcross() *wide {
	w := &wide{key: f.keyColumn("date")}
	levels, below := f.headerLevels(w.key)
	// count returns how many of a level's cells pass, if most of those that are filled do.
	count := func(level []string, passes func(string) bool) int {
		passed, filled := 0, 0
		for i, text := range level {
			if i != w.key && text != "" {
				if filled++; passes(text) {
					passed++
				}
			}
		}
		if 2*passed <= filled {
			return 0
		}
		return passed
	}
	fieldsAt := slices.IndexFunc(levels, func(level []string) bool { return count(level, f.namesField) > 0 && count(level, isCapitals) == 0 })
	if fieldsAt < 0 {
		fieldsAt = slices.IndexFunc(levels, func(level []string) bool { return count(level, f.namesField) > 0 })
	}
	for i, level := range levels {
		if tickers := count(level, f.namesTicker); i != fieldsAt && (tickers > 1 || tickers == 1 && (i > 0 || f.options.Market == market.China)) {
			w.labels = slices.Clone(level)
			break
		}
	}
	if w.labels == nil || f.hasTickerColumn() {
		return nil
	}
	if w.labels[w.key], w.headerRows = "", below; fieldsAt >= 0 {
		w.fields = slices.Clone(levels[fieldsAt])
		w.fields[w.key] = ""
		if m, ok := f.names.meaningOf(w.labels[0]); ok && m.column == "ticker" { // the name of the level, above the numbers of rows
			w.labels[0], w.fields[0] = "", ""
		}
		for i := 1; i < len(w.labels); i++ { // a workbook merges the cells of the upper level
			if w.labels[i] != "" || w.fields[i] != "" {
				w.labels[i], w.fields[i] = cmp.Or(w.labels[i], w.labels[i-1]), cmp.Or(w.fields[i], w.fields[i-1])
			}
		}
	}
	return w
}

// hasTickerColumn reports whether a column is headed as that of tickers, and starts with one.
func (f *file) hasTickerColumn() bool {
	i := f.columnMeaning("ticker", f.table.Header)
	return i >= 0 && i != f.keyColumn("date") && f.holdsTickers(i)
}

func isCapitals(text string) bool {
	return text == strings.ToUpper(text) && text != strings.ToLower(text)
}

func (f *file) namesField(text string) bool {
	m, ok := f.names.meaningOf(text)
	return ok && m.column != "date" && m.column != "ticker"
}

// namesTicker reports whether a header is the ticker of a stock or an index. A US one must be in capitals, or most words would be.
func (f *file) namesTicker(text string) bool {
	const longestTicker = 24
	m := f.options.Market
	if len(text) > longestTicker || m == market.US && !isCapitals(strings.TrimSuffix(text, " Equity")) || len(text) == len("44259") && f.isDate(text) {
		return false
	}
	_, notStock := m.Ticker(text)
	_, notIndex := m.IndexTicker(text)
	return notStock == nil || notIndex == nil
}

// melt gives a wide table a row for each date and ticker. parse tells which labels belong to the kind.
func (f *file) melt(w *wide, parse canonical) error {
	fields, err := f.wideFields(w)
	if err != nil {
		return err
	}
	var groups []table.Group
	var strangers []string
	latest := map[string]int{}
	for i, label := range w.labels {
		if label == "" {
			continue
		}
		if err := f.checkLabel(label, parse); !w.datesAbove && err != nil {
			strangers = append(strangers, err.Error())
			continue
		}
		field := 0
		if w.fields != nil {
			field = slices.Index(fields, w.fields[i])
		}
		at, seen := latest[label]
		if !seen || groups[at].Columns[max(field, 0)] >= 0 { // a repeat is a group of its own, for the import to compare
			at, latest[label] = len(groups), len(groups)
			groups = append(groups, table.Group{Label: label, Columns: slices.Repeat([]int{-1}, len(fields))})
		}
		if field >= 0 {
			groups[at].Columns[field] = i
		}
	}
	if len(groups) == 0 {
		return misplaced{fmt.Errorf("no column is of this kind: %s", strings.Join(strangers[:min(len(strangers), 1)], ""))}
	}
	f.table.SkipRows(w.headerRows)
	keys, units := []string{"date", "ticker"}, f.units
	if w.datesAbove {
		slices.Reverse(keys)
		f.note("the table has a column for each of %d dates", len(groups))
	} else {
		f.note("the table has a column for each of %d tickers", len(groups))
	}
	if len(strangers) > 0 {
		f.note("%d columns were left out; the first: %s", len(strangers), strangers[0])
	}
	f.units, f.names.chosen = map[int]string{}, maps.Clone(f.names.chosen)
	delete(f.names.chosen, keys[0]) // it has found the key, which is now renamed
	for i, column := range groups[0].Columns {
		f.units[len(keys)+i] = units[column]
	}
	f.table.Melt(append(keys, fields...), w.key, groups, isMissing)
	return nil
}

func (f *file) checkLabel(label string, parse canonical) error {
	_, err := parse(label)
	if err == nil && !f.namesTicker(label) {
		return fmt.Errorf("%q is not taken for a ticker; write one in capitals", label)
	}
	return err
}

// wideFields returns the headers of the values of a melted row.
func (f *file) wideFields(w *wide) (fields []string, err error) {
	for i, field := range w.fields {
		if w.labels[i] != "" && field != "" && !slices.Contains(fields, field) {
			fields = append(fields, field)
		}
	}
	switch {
	case len(fields) > 1 || len(fields) == 1 && f.kind == "factor":
		return fields, nil
	case f.kind == "factor":
		w.fields = nil
		return []string{"value"}, nil
	}
	w.fields = nil
	if name, field := f.fieldNamed(fields); field != "" && field != "close" && field != "adj_close" {
		return nil, misplaced{fmt.Errorf("%q says that the table holds %s, and one with a single value for each date and ticker must hold closes; if it does, rename it", name, field)}
	}
	f.note("the values were read as closes")
	return []string{"close"}, nil
}

// fieldNamed returns the first of the names, the titles and the words of the file's name that stands for a field of prices.
func (f *file) fieldNamed(names []string) (name, field string) {
	stem := table.Stem(f.path)
	words := strings.FieldsFunc(stem, func(r rune) bool { return !unicode.IsLetter(r) })
	names = slices.Concat(names, slices.Concat(f.table.Above...), []string{stem})
	for i := 1; i < len(words); i++ {
		names = append(names, words[i-1]+"_"+words[i])
	}
	prices := vocabularyOf("prices")
	for _, name := range append(names, words...) {
		if m, ok := prices.meaningOf(name); ok && m.column != "date" && m.column != "ticker" && (m.column != "close" || m.rank < 2) {
			return name, m.column
		}
	}
	return "", ""
}
