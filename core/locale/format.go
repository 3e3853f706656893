package locale

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	verbSyntax    = regexp.MustCompile(`%[-+#0]*(?:\[(\d+)\])?[\d*]*(?:\.[\d*]*)?([a-zA-Z%])`)
	leadingNumber = regexp.MustCompile(`^ *[-+]?(?:\d+(?:\.\d+)?(?:e[-+]\d+)?|NaN|Inf)`)
	leadingQuote  = regexp.MustCompile(`^(?:"(?:[^"\\]|\\.)*"|\[(?:"(?:[^"\\]|\\.)*" ?)*\])`) // one string, or a list of them
)

// pattern is a format string taken apart: a literal stands before each verb, and one more at the end.
type pattern struct {
	literals []string
	verbs    []verb
}

// verb is a place for the argument with a certain index.
type verb struct {
	letter   byte
	argument int
}

func parsePattern(text string) pattern {
	p := pattern{literals: []string{""}}
	done, next := 0, 0
	for _, at := range verbSyntax.FindAllStringSubmatchIndex(text, -1) {
		last, letter := &p.literals[len(p.literals)-1], text[at[4]]
		*last, done = *last+text[done:at[0]], at[1]
		if letter == '%' {
			*last += "%"
			continue
		}
		if at[2] >= 0 {
			position, _ := strconv.Atoi(text[at[2]:at[3]]) // the syntax allows only digits
			next = position - 1
		}
		p.verbs, p.literals, next = append(p.verbs, verb{letter, next}), append(p.literals, ""), next+1
	}
	p.literals[len(p.literals)-1] += text[done:]
	return p
}

func (p pattern) length() int { return len(strings.Join(p.literals, "")) }

// isNumber reports whether a verb prints a number.
func (v verb) isNumber() bool { return strings.IndexByte("dfge", v.letter) >= 0 }

// format is an entry of the catalogue, ready to match.
type format struct {
	english, chinese pattern
	longest          string // of the English literals
	words            int    // in all of them
	// verbatim marks the arguments that the Chinese takes with %v.
	verbatim []bool
	// closed formats cannot take in a neighbouring clause by mistake.
	closed bool
}

func newFormat(english, chinese string) format {
	f := format{english: parsePattern(english), chinese: parsePattern(chinese)}
	literals, last := f.english.literals, len(f.english.verbs)
	f.longest = slices.MaxFunc(literals, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	for _, v := range f.english.verbs {
		f.verbatim = append(f.verbatim, slices.Contains(f.chinese.verbs, verb{'v', v.argument}))
	}
	f.words = countWords(strings.Join(literals, " "))
	f.closed = strings.HasSuffix(english, ".") || literals[0] != "" && (literals[last] != "" || f.verbatim[last-1])
	return f
}

// matches calls found with each way to read text as the format's output, until found returns false.
func (f *format) matches(text string, found func(arguments []string) bool) {
	literals := f.english.literals
	if !strings.HasPrefix(text, literals[0]) || !strings.HasSuffix(text, literals[len(literals)-1]) || !strings.Contains(text, f.longest) {
		return
	}
	f.match(text[len(literals[0]):], make([]string, 0, len(literals)), found)
}

// match reads the arguments that are not yet taken from rest. It reports whether the search should go on.
func (f *format) match(rest string, taken []string, found func([]string) bool) bool {
	i := len(taken)
	if i == len(f.english.verbs) {
		return rest != "" || found(taken)
	}
	v, after := f.english.verbs[i], f.english.literals[i+1]
	take := func(end int) bool {
		return !strings.HasPrefix(rest[end:], after) || f.match(rest[end+len(after):], append(taken, rest[:end]), found)
	}
	switch {
	case v.isNumber():
		number := leadingNumber.FindString(rest)
		return number == "" || take(len(number))
	case v.letter == 'q':
		quoted := leadingQuote.FindString(rest)
		return quoted == "" || take(len(quoted))
	case i == len(f.english.verbs)-1:
		return len(rest) < len(after) || take(len(rest)-len(after))
	case after == "": // of two texts in a row, the second stands for both
		return take(0)
	}
	for end := 0; ; end++ {
		gap := strings.Index(rest[end:], after)
		if gap < 0 {
			return true
		}
		if end += gap; !take(end) {
			return false
		}
	}
}
