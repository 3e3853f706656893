package ingest

import (
	"regexp"
	"slices"
	"unicode/utf8"

	"tidings/core/table"
)

// Kinds lists the kinds of file.
func Kinds() []string {
	return []string{"prices", "index", "securities", "members", "calendar", "texts", "factor", "series"}
}

// GuessKind says what a file seems to hold, by its headers, its first rows and its name.
func GuessKind(path string, o Options) (string, error) {
	var vocabularies []vocabulary
	for _, kind := range Kinds() {
		names, err := loadVocabulary(kind, nil)
		if err != nil {
			return "", err
		}
		vocabularies = append(vocabularies, names)
	}
	t, err := openTable(path, o, func(header string) bool {
		return slices.ContainsFunc(vocabularies, func(names vocabulary) bool { return names.knows(header) })
	}, true)
	if err != nil {
		return "", err
	}
	defer func() { _ = t.Close() }() // it was only read
	as := map[string]*file{}
	for i, kind := range Kinds() {
		as[kind] = &file{path: path, options: o, table: t, names: vocabularies[i]}
		as[kind].columns, _ = vocabularies[i].match(t.Header) // the preview reports a doubt
	}
	return likeliestKind(as, table.Stem(path)), nil
}

var membersInName, indexInName = regexp.MustCompile(`(?i)member|constituent|成[分份]`), regexp.MustCompile(`(?i)index|指数`)

// likeliestKind is given the same file as each kind would read it.
func likeliestKind(as map[string]*file, name string) string {
	has := func(kind string, headers ...string) bool {
		return slices.ContainsFunc(as[kind].table.Header, func(header string) bool {
			m, known := as[kind].names.meaningOf(header)
			return known && slices.Contains(headers, m.column)
		})
	}
	prices := as["prices"]
	hasTicker := has("prices", "ticker") || has("members", "ticker")
	hasBars := has("prices", "close", "high", "low", "adj_close")
	switch rest := prices.unused(); {
	case has("texts", "title", "body") && !has("securities", "listed"):
		return "texts"
	case hasBars && (indexInName.MatchString(name) || holdsIndices(as["index"], name)):
		return "index"
	case hasBars:
		return "prices"
	case hasTicker && (has("members", "from", "until", "universe") && !has("securities", "listed", "industry") || membersInName.MatchString(name)):
		return "members"
	case hasTicker && has("factor", "value"):
		return "factor"
	case has("securities", "listed", "industry") || !has("texts", "time", "date") && has("securities", "name") && !slices.ContainsFunc(rest, prices.holdsProse):
		return "securities"
	case slices.ContainsFunc(rest, prices.holdsProse):
		return "texts"
	case hasTicker && has("prices", "date") && !has("prices", "volume", "amount") && len(rest) == 1:
		return "factor"
	case hasTicker && len(prices.table.Header) == 1:
		return "members"
	case hasTicker:
		return "prices"
	case has("calendar", "is_open") || len(prices.table.Header) == 1:
		return "calendar"
	}
	return "series"
}

// holdsIndices reports whether a file's first ticker can only be that of an index.
func holdsIndices(f *file, name string) bool {
	m, c := f.options.Market, f.columns["ticker"]
	tickers := tickersInName(name, m)
	for cell := range f.preview(c) {
		tickers = []string{cell.String()}
		break
	}
	if c != nil && indexInName.MatchString(c.header) {
		return true
	}
	return slices.ContainsFunc(tickers, func(ticker string) bool {
		_, notStock := m.Ticker(ticker)
		_, notIndex := m.IndexTicker(ticker)
		return notStock != nil && notIndex == nil
	})
}

// holdsProse reports whether most of c's first values are longer than a name, and neither numbers nor dates.
func (f *file) holdsProse(c *column) bool {
	const longestName = 8
	balance := 0
	for cell := range f.preview(c) {
		if balance--; utf8.RuneCountInString(cell.Text) > longestName {
			balance += 2
		}
	}
	return balance > 0 && !f.holdsNumbers(c) && !f.holdsDates(c)
}
