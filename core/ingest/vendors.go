package ingest

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
)

//go:embed columns.toml
var columnsTOML string

// customs is what columns.toml says of vendors' files.
type customs struct {
	Shared  map[string][]string
	Kinds   map[string]map[string][]string
	Units   map[string]float64
	Implied []struct{ Vendor, Headers, With, Unit string }
	Layouts []struct {
		Kind, With string
		Columns    map[string]string
	}
	Untitled []struct {
		Name   *regexp.Regexp
		Header []string
	}
	Words struct {
		MaybeTickers string `toml:"maybe_tickers"`
		StockHeaders string `toml:"stock_headers"`
		RowLabels    string `toml:"row_labels"`
		NoUnit       string `toml:"no_unit"`
		Futures      string
		Benchmarks   string
	}
	Patterns struct {
		Footer, Description, Subtracted, Prices *regexp.Regexp
		IndexName                               *regexp.Regexp `toml:"index_name"`
		IndexFolder                             *regexp.Regexp `toml:"index_folder"`
	}

	meanings map[string]map[string]meaning // by kind and headerKey
}

var vendors = sync.OnceValue(func() *customs {
	c := &customs{meanings: map[string]map[string]meaning{}}
	if err := toml.NewDecoder(strings.NewReader(columnsTOML)).DisallowUnknownFields().Decode(c); err != nil {
		panic(err) // the file is embedded, and every test reads it
	}
	for kind, columns := range c.Kinds {
		c.meanings[kind] = map[string]meaning{}
		for name := range columns {
			for rank, equals := range c.ranks(kind, name) {
				for alias := range strings.FieldsSeq(equals) {
					c.meanings[kind][headerKey(alias)] = meaning{name, rank}
				}
			}
		}
	}
	return c
})

// ranks returns a column's headers, best first; each string holds equals.
func (c *customs) ranks(kind, name string) []string {
	aliases := c.Kinds[kind][name]
	if len(aliases) == 0 {
		aliases = c.Shared[name]
	}
	return append([]string{name}, aliases...)
}

// layoutOf returns the kind and columns of a vendor's table that is known by its header, or "".
func (c *customs) layoutOf(headers []string) (kind string, columns map[string]string) {
	for _, layout := range c.Layouts {
		if hasHeaders(headers, layout.With) {
			return layout.Kind, layout.Columns
		}
	}
	return "", nil
}

// untitledHeader returns the header that a vendor leaves out of files named like stem, or nil.
func (c *customs) untitledHeader(stem string) []string {
	for _, untitled := range c.Untitled {
		if untitled.Name.MatchString(stem) {
			return slices.Clone(untitled.Header)
		}
	}
	return nil
}

func (c *customs) describesData(name string) bool { return c.Patterns.Description.MatchString(name) }

// among reports whether a list of words holds the header, whatever its case and punctuation.
func among(words, header string) bool {
	key := headerKey(header)
	return slices.ContainsFunc(strings.Fields(words), func(word string) bool { return headerKey(word) == key })
}

func hasHeaders(headers []string, words string) bool {
	for word := range strings.FieldsSeq(words) {
		key := headerKey(word)
		if !slices.ContainsFunc(headers, func(header string) bool { return headerKey(header) == key }) {
			return false
		}
	}
	return true
}
