package locale

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
)

//go:embed zh/*.toml
var files embed.FS

// chinese is the catalogue that ships. The tests prove that it loads.
var chinese = sync.OnceValue(func() *catalogue {
	entries, err := readEntries(files)
	if err != nil {
		panic(err)
	}
	return newCatalogue(entries)
})

// entry is one line of a catalogue file. In its English, «» enclose a fragment that the source splices in.
type entry struct{ file, english, chinese string }

// fragments divides the English at its «».
func (e entry) fragments() []string {
	return strings.FieldsFunc(e.english, func(r rune) bool { return r == '«' || r == '»' })
}

func (e entry) whole() string { return strings.Join(e.fragments(), "") }

func readEntries(folder fs.FS) ([]entry, error) {
	names, err := fs.Glob(folder, "zh/*.toml")
	if err != nil {
		return nil, err
	}
	var entries []entry
	for _, name := range names {
		content, err := fs.ReadFile(folder, name)
		if err != nil {
			return nil, err
		}
		var pairs map[string]string
		if err := toml.Unmarshal(content, &pairs); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for _, english := range slices.Sorted(maps.Keys(pairs)) {
			entries = append(entries, entry{name, strings.TrimSpace(english), pairs[english]})
		}
	}
	return entries, nil
}

// catalogue finds the entries that could match a text.
type catalogue struct {
	phrases map[string]string // the entries without arguments
	// formats are filed by their first byte, or under 0 if they begin with an argument; the longest come first.
	formats [256][]format
}

func newCatalogue(entries []entry) *catalogue {
	c := &catalogue{phrases: map[string]string{}}
	for _, e := range entries {
		f := newFormat(e.whole(), e.chinese)
		switch opening := f.english.literals[0]; {
		case len(f.english.verbs) == 0:
			c.phrases[opening] = f.chinese.literals[0]
		case opening == "":
			c.formats[0] = append(c.formats[0], f)
		default:
			c.formats[opening[0]] = append(c.formats[opening[0]], f)
		}
	}
	for _, formats := range c.formats {
		slices.SortStableFunc(formats, func(a, b format) int { return cmp.Compare(b.english.length(), a.english.length()) })
	}
	return c
}
