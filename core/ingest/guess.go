package ingest

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"unicode/utf8"

	"tidings/core/market"
	"tidings/core/table"
)

// Kinds lists the kinds of file.
func Kinds() []string {
	return []string{"prices", "index", "securities", "members", "calendar", "texts", "factor", "series"}
}

// GuessKind says what a file seems to hold, by its headers, its first rows and its name.
// Of a folder or an archive it says what most of a sample of the files hold.
func GuessKind(path string, o Options) (string, error) {
	const sampled = 15
	folder, err := Expand(path, o)
	if err != nil {
		return "", err
	}
	defer func() { _ = folder.Close() }() // it was only read
	votes := map[string]int{}
	for at := 0; at < len(folder.Inputs); at += 1 + len(folder.Inputs)/sampled {
		var guess Guess
		if guess, err = folder.Inputs[at].Guess(); err == nil {
			votes[guess.Kind]++
		}
	}
	if len(votes) == 0 {
		return "", err
	}
	return slices.MaxFunc(Kinds(), func(a, b string) int { return cmp.Compare(votes[a], votes[b]) }), nil
}

// Guess is a file's likeliest kind, and its header.
type Guess struct {
	Kind   string
	Header []string
}

// Guess is GuessKind for one file.
func (in Input) Guess() (Guess, error) {
	o := in.Options
	o.Columns = nil
	t, err := openTable(in.Path, o, func(header string) bool {
		return slices.ContainsFunc(Kinds(), func(kind string) bool { return vocabularyOf(kind).knows(header) })
	}, true)
	if err != nil {
		return Guess{}, inFile(o.ShownAs, err)
	}
	defer func() { _ = t.Close() }() // it was only read
	as := map[string]*file{}
	for _, kind := range Kinds() {
		as[kind] = &file{kind: kind, path: o.ShownAs, options: o, table: t, names: vocabularyOf(kind)}
		as[kind].columns, _ = as[kind].names.match(t.Header) // the preview reports a doubt
	}
	if len(t.Preview) == 0 {
		return Guess{}, inFile(o.ShownAs, table.ErrEmpty)
	}
	kind, _ := vendors().layoutOf(t.Header)
	if w := as["prices"].finishHeader(); kind == "" && w != nil {
		kind, err = as["prices"].wideKind(w)
	}
	if err != nil {
		return Guess{}, inFile(o.ShownAs, err)
	}
	return Guess{cmp.Or(kind, likeliestKind(as, table.Stem(in.Path))), t.Header}, nil
}

// wideKind returns "" for a few columns whose headers may only look like US tickers.
func (f *file) wideKind(w *wide) (string, error) {
	const fewColumns = 5
	name := table.Stem(f.path) + " " + f.table.Titles()
	tickers := w.labels
	if w.datesAbove {
		tickers = nil
		for cell := range f.preview(&column{index: w.key}) {
			tickers = append(tickers, cell.String())
		}
	}
	_, field := f.fieldNamed(nil)
	switch {
	case slices.ContainsFunc(tickers, f.isOfIndex) && !slices.ContainsFunc(tickers, f.isOnlyOfStock):
		return "index", nil
	case w.fields != nil || field == "close" || field == "adj_close" || f.names.Patterns.Prices.MatchString(name):
		return "prices", nil
	case factorInName.MatchString(name) && field == "":
		return "factor", nil
	case f.options.Market == market.US && !w.datesAbove && len(w.labels) <= fewColumns:
		return "", nil
	}
	return "", errors.New("the table has a value for each date and ticker, and nothing says whether these are prices or a factor; name the kind")
}

func (f *file) isOnlyOfStock(written string) bool {
	_, notStock := f.options.Market.Ticker(written)
	return notStock == nil && !f.isOfIndex(written)
}

var factorInName = regexp.MustCompile(`(?i)factor|alpha|signal|score|因子`)

var membersInName, indexInName = regexp.MustCompile(`(?i)member|constituent|成[分份]`), regexp.MustCompile(`(?i)index|indices|指数`)

// likeliestKind is given the same file as each kind would read it.
func likeliestKind(as map[string]*file, name string) string {
	has := func(kind string, headers ...string) bool {
		return slices.ContainsFunc(as[kind].table.Header, func(header string) bool {
			m, known := as[kind].names.meaningOf(header)
			return known && slices.Contains(headers, m.column)
		})
	}
	prices := as["prices"]
	prices.findTickers()
	hasTicker := prices.columns["ticker"] != nil || has("prices", "ticker") || has("members", "ticker")
	isFutures := slices.ContainsFunc(prices.table.Header, func(header string) bool { return among(prices.names.Words.Futures, header) })
	hasBars := has("prices", "close", "high", "low", "adj_close") || has("index", "close")
	switch rest := prices.unused(); {
	case has("texts", "title", "body") && !has("securities", "listed"):
		return "texts"
	case hasBars && isFutures && !hasTicker && prices.soleWritten() == "":
		return "series"
	case hasBars && holdsIndices(as["index"], prices, name):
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

// holdsIndices reports whether a file's first tickers are mostly those of indices, or nothing but its name tells.
func holdsIndices(f, prices *file, name string) bool {
	c := cmp.Or(f.columns["ticker"], prices.columns["ticker"])
	if c != nil && indexInName.MatchString(c.header) {
		return true
	}
	tickers := map[string]bool{}
	for cell := range f.preview(c) {
		tickers[cell.String()] = true
	}
	if c == nil {
		tickers[f.soleWritten()] = true
	}
	f.columns["ticker"] = c
	balance := 0
	for written := range tickers {
		_, notIndex := f.options.Market.IndexTicker(written)
		if f.isOfIndex(written) || indexInName.MatchString(name) && (written == "" || notIndex == nil) {
			balance++
		} else {
			balance--
		}
	}
	return balance > 0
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
