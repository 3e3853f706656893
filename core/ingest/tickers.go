package ingest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"tidings/core/market"
	"tidings/core/table"
)

// canonical is Market.Ticker or Market.IndexTicker.
type canonical func(string) (string, error)

// lacksTicker is isMissing, except that NA is a real US ticker.
func (f *file) lacksTicker(cell table.Cell) bool {
	return isMissing(cell) && (cell.Text != "NA" || f.options.Market != market.US)
}

// tickers returns a reader of the one ticker that every row must have.
func (f *file) tickers(parse canonical) (func() string, error) {
	if err := f.require("ticker"); err != nil {
		return nil, err
	}
	return memo(f, f.columns["ticker"], func(cell table.Cell) (string, error) {
		if f.lacksTicker(cell) {
			return "", errBlank
		}
		return parse(cell.String())
	}), nil
}

// tickersOrOne is tickers for a file that may hold a single security.
func (f *file) tickersOrOne(parse canonical) (func() string, error) {
	ticker, err := f.soleTicker(parse, f.tickersNamed())
	if err != nil || ticker != "" {
		return func() string { return ticker }, err
	}
	read, err := f.tickers(parse)
	if err != nil {
		return nil, fmt.Errorf("%w, or pass --ticker if the file holds one security", err)
	}
	return read, nil
}

// tickersNamed returns the tickers in the file's name, or else in the titles above its header.
func (f *file) tickersNamed() []string {
	m := f.options.Market
	if named := tickersInName(table.Stem(f.path), m); m != market.China || slices.ContainsFunc(named, f.namesTicker) {
		return named
	}
	return tickersInName(f.table.Titles(), m)
}

// findTickers takes for the tickers, if no header names them, pandas's index or a column such as a search's keyword, if it holds Chinese codes.
func (f *file) findTickers() {
	_, chosen := f.options.Columns["ticker"]
	if _, wanted := f.names.Kinds[f.kind]["ticker"]; !wanted || chosen || f.columns["ticker"] != nil || f.options.Ticker != "" {
		return
	}
	for i, header := range f.table.Header {
		unnamed := i == 0 && header == "" || header == pandasIndex
		if (unnamed || header != "" && among(f.names.Words.MaybeTickers, header)) && f.holdsCodes(i, unnamed) {
			f.columns["ticker"] = &column{i, header}
			f.note("tickers were read from column %d, which holds nothing else", i+1)
			return
		}
	}
}

// holdsCodes reports whether all of a column's first values are Chinese tickers in full. Among the numbers of rows, they must name their exchange.
func (f *file) holdsCodes(index int, withExchange bool) (found bool) {
	for cell := range f.preview(&column{index: index}) {
		text := cell.String()
		if found = f.options.Market == market.China && len(text) >= len("600519") && f.namesTicker(text) && (!withExchange || !allDigits(text)); !found {
			break
		}
	}
	return found
}

// holdsTickers reports whether a column's first value is a ticker.
func (f *file) holdsTickers(index int) bool {
	for cell := range f.preview(&column{index: index}) {
		return f.namesTicker(strings.ToUpper(cell.String()))
	}
	return false
}

// soleTicker returns the security of a file without a ticker column: the one
// in --ticker, else the only valid one among candidates, else "".
func (f *file) soleTicker(parse canonical, candidates []string) (string, error) {
	if c := f.columns["ticker"]; c != nil {
		if f.options.Ticker != "" {
			f.note("--ticker was not used, since the file has the column %s", c.header)
		}
		return "", nil
	}
	if f.options.Ticker != "" {
		ticker, err := parse(f.options.Ticker)
		if err != nil {
			return "", fmt.Errorf("--ticker: %w", err)
		}
		return ticker, nil
	}
	var found []string
	for _, candidate := range candidates {
		if ticker, err := parse(candidate); err == nil {
			found = append(found, ticker)
		}
	}
	if len(found) != 1 {
		return "", nil
	}
	f.note("the ticker %s was taken from the file's name or title; pass --ticker if it is wrong", found[0])
	return found[0], nil
}

var (
	chineseInName = regexp.MustCompile(`(?i)(?:(?:sh|sz|bj)[.#_]?)?\d{6,}(?:[._]?(?:sh|sz|bj|ss|xshg|xshe|csi|wi|si|ti))?`)
	usInName      = regexp.MustCompile(`^\^?[A-Z]{1,5}(?:[.-][A-Z]{1,2})?$`)
)

// tickersInName returns the parts of a file's name that are shaped like
// tickers. US ones must be in capitals, or every short word would be one.
func tickersInName(stem string, m market.Market) []string {
	if m == market.China {
		return chineseInName.FindAllString(stem, -1)
	}
	words := strings.FieldsFunc(stem, func(r rune) bool { return r == '_' || r == ' ' })
	return slices.DeleteFunc(words, func(word string) bool { return !usInName.MatchString(word) })
}

// tickerLists returns a reader of the zero or more tickers that a text concerns.
func (f *file) tickerLists() (func() []string, error) {
	m, stem := f.options.Market, table.Stem(f.path)
	// A corpus may well have no ticker, so its name counts only if it is nothing else.
	wholeName := slices.DeleteFunc(tickersInName(stem, m), func(part string) bool { return part != stem })
	sole, err := f.soleTicker(m.Ticker, wholeName)
	if err != nil || sole != "" {
		return func() []string { return []string{sole} }, err
	}
	if f.columns["ticker"] == nil && f.titlesHoldTickers() {
		f.note("there is no ticker column, so each ticker was taken from the brackets in its title")
		return func() []string { return tickerInTitle(f.cell(f.columns["title"]).Text, m) }, nil
	}
	if f.columns["ticker"] == nil {
		f.note("there is no ticker column, so these texts make no factor; if there is one, pass --column ticker=HEADER")
	}
	shared := memo(f, f.columns["ticker"], func(cell table.Cell) ([]string, error) {
		if f.lacksTicker(cell) {
			return nil, nil
		}
		return splitTickers(cell.String(), m)
	})
	return func() []string { return slices.Clone(shared()) }, nil
}

var bracketedCode = regexp.MustCompile(`(?i)[(（【\[]\s*(\d{6}(?:\.(?:SH|SZ|BJ|SS))?)(?:\s*CH)?\s*[)）】\]/、]`)

// tickerInTitle returns the stock of a title such as 贵州茅台(600519)：业绩点评. Any later code is another company's.
func tickerInTitle(title string, m market.Market) []string {
	if code := bracketedCode.FindStringSubmatch(title); code != nil {
		if ticker, err := m.Ticker(code[1]); err == nil {
			return []string{ticker}
		}
	}
	return nil
}

// titlesHoldTickers reports whether most of the first titles name a stock, as those of company reports do.
func (f *file) titlesHoldTickers() bool {
	balance := 0
	for cell := range f.preview(f.columns["title"]) {
		balance += 2*len(tickerInTitle(cell.Text, f.options.Market)) - 1
	}
	return balance > 0
}

// splitTickers reads a list such as "600519, 000001" or "['AAPL', 'MSFT']".
func splitTickers(text string, m market.Market) ([]string, error) {
	var tickers []string
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool {
		return strings.ContainsRune(",;|，；、[]\n", r) || r == '/' && m == market.China
	}) {
		words := []string{item} // "AAPL US Equity" is one ticker
		// Spaces separate tickers, but not the words of a name such as "Apple Inc".
		if _, err := m.Ticker(item); err != nil && (item == strings.ToUpper(item) || item == strings.ToLower(item)) {
			words = strings.FieldsFunc(item, unicode.IsSpace)
		}
		for _, word := range words {
			ticker, err := m.Ticker(word)
			if err != nil {
				return nil, err
			}
			if !slices.Contains(tickers, ticker) {
				tickers = append(tickers, ticker)
			}
		}
	}
	return tickers, nil
}
