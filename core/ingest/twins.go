package ingest

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"tidings/core/market"
	"tidings/core/table"
)

// A code from 000001 to 000999 may be that of a stock in Shenzhen and of an index in Shanghai.
// No such index has stood below lowestIndex, and no twin of a benchmark has traded above highestStock.
const lowestIndex, highestStock = 50, 500

// adjustedTwin is the one twin of a benchmark whose adjusted price reaches the level of an index.
const adjustedTwin = "000001"

// twinCode returns the six digits of a ticker that names no exchange and could be either, or "".
func twinCode(m market.Market, written string) string {
	stock, notStock := m.Ticker(written)
	index, notIndex := m.IndexTicker(written)
	if m != market.China || notStock != nil || notIndex != nil || stock == index {
		return ""
	}
	return stock[:len(adjustedTwin)]
}

// indexClue returns whatever, apart from tickers and levels, says that a file is about indices, or "".
func (f *file) indexClue() string {
	patterns := f.names.Patterns
	if stem := table.Stem(f.path); indexInName.MatchString(stem) && f.columns["ticker"] == nil {
		return stem
	}
	if folder := filepath.Base(filepath.Dir(f.path)); patterns.IndexFolder.MatchString(folder) {
		return folder
	}
	if titles := f.table.Titles(); f.columns["ticker"] == nil && patterns.IndexName.MatchString(titles) {
		return titles
	}
	return ""
}

// nameColumn returns the column of securities' names, or nil.
func (f *file) nameColumn() *column {
	columns, _ := vocabularyOf("securities").match(f.table.Header)
	return columns["name"]
}

// twinCheck returns a check that stops the import where a bare code may be of the other kind.
// sole is the ticker as written of a file without a ticker column.
func (f *file) twinCheck(sole string) func(closing float64) {
	m, c := f.options.Market, f.columns["ticker"]
	if m != market.China {
		return func(float64) {}
	}
	settled := func(code string) bool { // by --ticker, with its exchange
		chosen, err := f.parseTicker()(f.options.Ticker)
		return err == nil && twinCode(m, f.options.Ticker) == "" && strings.HasPrefix(chosen, code)
	}
	codeOf := memo(f, c, func(cell table.Cell) (string, error) {
		if c == nil {
			cell.Text = sole
		}
		if code := twinCode(m, cell.String()); code != "" && !settled(code) {
			return code, nil
		}
		return "", nil
	})
	isIndexName := memo(f, f.nameColumn(), func(cell table.Cell) (bool, error) { return f.names.Patterns.IndexName.MatchString(cell.Text), nil })
	clue, saysStock := f.indexClue(), c != nil && among(f.names.Words.StockHeaders, c.header)
	if f.kind == "index" {
		saysIndex := indexInName.MatchString(table.Stem(f.path)) || clue != "" || c != nil && indexInName.MatchString(c.header)
		return func(closing float64) {
			if code := codeOf(); code != "" && !saysIndex && !isIndexName() && (closing < lowestIndex || saysStock && closing < highestStock) {
				f.reject(f.columns["close"], ambiguity{fmt.Errorf(
					"%s at %v looks like the stock, not the index; import it as prices, or if it is the index, add .SH to its code or pass --ticker %s", code, closing, code+".SH")})
			}
		}
	}
	benchmarks, named := strings.Fields(f.names.Words.Benchmarks), f.nameColumn() != nil
	return func(closing float64) {
		if clue == "" && !named && !(closing > highestStock) {
			return
		}
		code := codeOf()
		tooHigh := closing > highestStock && slices.Contains(benchmarks, code) && (code != adjustedTwin || !saysStock && !named)
		if code != "" && (tooHigh || closing >= lowestIndex && (clue != "" || isIndexName())) {
			f.reject(f.columns["close"], ambiguity{fmt.Errorf(
				"%s at %v looks like the index, not the stock; import it as index, or if it is the stock, add .SZ to its code or pass --ticker %s", code, closing, code+".SZ")})
		}
	}
}

// soleWritten returns the ticker, as written, that --ticker or the file's name gives, or "".
func (f *file) soleWritten() string {
	if f.options.Ticker != "" {
		return f.options.Ticker
	}
	candidates := slices.DeleteFunc(f.tickersNamed(), func(text string) bool { return !f.namesTicker(text) })
	if len(candidates) != 1 {
		return ""
	}
	return candidates[0]
}

// isOfIndex reports whether the ticker of a file's first row is beyond doubt that of an index.
func (f *file) isOfIndex(written string) bool {
	m := f.options.Market
	code := twinCode(m, written)
	if code == "" {
		_, notStock := m.Ticker(written)
		_, notIndex := m.IndexTicker(written)
		return notStock != nil && notIndex == nil
	}
	for cell := range f.preview(f.nameColumn()) {
		return f.names.Patterns.IndexName.MatchString(cell.Text)
	}
	return code != adjustedTwin && f.isAtIndexLevel(code) || f.indexClue() != ""
}

// isAtIndexLevel reports whether code is that of a benchmark, and the first close too high for its twin's own.
func (f *file) isAtIndexLevel(code string) bool {
	for cell := range f.preview(f.columns["close"]) {
		closing, _ := notation{decimal: '.'}.parse(cell)
		return closing > highestStock && slices.Contains(strings.Fields(f.names.Words.Benchmarks), code)
	}
	return false
}

// checkKind refuses as a whole the file of one index among prices, or of one stock among indices.
func (f *file) checkKind() error {
	written := f.soleWritten()
	if written == "" || f.options.Ticker != "" {
		return nil
	}
	digits := strings.TrimFunc(written, func(r rune) bool { return r < '0' || r > '9' })
	for cell := range f.preview(f.columns["ticker"]) {
		if digits == "" || !strings.Contains(cell.String(), digits) {
			return nil
		}
		written = cell.String()
	}
	_, err := f.parseTicker()(written)
	switch code := twinCode(f.options.Market, written); {
	case err != nil:
		return misplaced{err}
	case f.kind == "prices" && f.isOfIndex(written):
		return misplaced{fmt.Errorf("%q is here the code of an index; import it as index, or if it is the stock, add .SZ to its code", written)}
	case f.kind == "index" && f.options.listed != nil && code != "" && !f.isOfIndex(written) && !f.isAtIndexLevel(code):
		return misplaced{fmt.Errorf("%q may be the code of a stock; if it is the index, add .SH to its code, or import the file alone", written)}
	}
	return nil
}

// parseTicker returns the reading of tickers that the file's kind calls for.
func (f *file) parseTicker() canonical {
	if f.kind == "index" {
		return f.options.Market.IndexTicker
	}
	return f.options.Market.Ticker
}
