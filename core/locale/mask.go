package locale

import (
	"cmp"
	"slices"
	"strings"
)

// mask hides the names of several words, so that no format or joint can match inside one.
type mask struct{ hide, show *strings.Replacer }

func newMask(names []string) mask {
	const privateUse = 0xF0000
	var hide, show []string
	for i, name := range slices.SortedFunc(slices.Values(names), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		if strings.Contains(strings.TrimSpace(name), " ") {
			letters := []rune(name) // the stand-in keeps the ends, which decide the spaces around it
			standIn := string([]rune{letters[0], privateUse + rune(i), letters[len(letters)-1]})
			hide, show = append(hide, name, standIn), append(show, standIn, name)
		}
	}
	return mask{strings.NewReplacer(hide...), strings.NewReplacer(show...)}
}
