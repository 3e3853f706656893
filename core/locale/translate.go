package locale

import (
	"iter"
	"maps"
	"slices"
	"strings"
)

// joint is punctuation at which a text may be divided and its two sides translated apart.
type joint struct {
	english, chinese string
	// loose joints stand between whole sentences, so one side may stay English.
	loose bool
}

var joints = []joint{{". ", " ", true}, {"\n", "\n", true}, {" · ", " · ", true}, {"; ", "；", false}, {": ", "：", false}, {", ", "，", false}}

// mostSteps bounds the search for one text. The longest sentences of the catalogue take a few hundred.
const mostSteps = 5000

// A format of tellingWords matches by no accident, so its arguments need not be known.
const tellingWords = 3

// rendering is a text in Chinese, as far as the catalogue goes.
type rendering struct {
	text       string
	translated bool     // some of it came from the catalogue
	words      int      // English words left
	unknown    []string // the parts that the catalogue lacks
}

func (r *rendering) include(part rendering) {
	r.translated, r.words, r.unknown = r.translated || part.translated, r.words+part.words, append(r.unknown, part.unknown...)
}

// translator reads a text in every way that the catalogue allows, and keeps the one that leaves the least English.
type translator struct {
	*catalogue
	names     map[string]bool
	mask      mask
	rendered  map[string]rendering
	stepsLeft int
	missing   *[]string
}

func newTranslator(c *catalogue, names []string) *translator {
	t := &translator{catalogue: c, names: map[string]bool{}, mask: newMask(names), rendered: map[string]rendering{}, missing: new([]string)}
	for _, name := range names {
		t.names[name] = true
	}
	return t
}

// with returns a translator that knows more names.
func (t *translator) with(names []string) *translator {
	wider := newTranslator(t.catalogue, slices.AppendSeq(slices.Clone(names), maps.Keys(t.names)))
	wider.missing = t.missing
	return wider
}

// text translates a finished text, and notes what was missing.
func (t *translator) text(english string) string {
	masked := t.mask.hide.Replace(english)
	r := t.search(masked)
	if masked != english {
		r.text = t.mask.show.Replace(r.text)
		if r.unknown != nil { // the words of a name may also be part of our own sentence
			if plain := t.search(english); plain.words < r.words {
				r = plain
			}
		}
	}
	*t.missing = append(*t.missing, r.unknown...)
	if !r.translated {
		return english
	}
	return r.text
}

func (t *translator) search(text string) rendering {
	t.stepsLeft = mostSteps
	return t.render(text)
}

func (t *translator) render(text string) rendering {
	if t.names[text] {
		return rendering{text: text}
	}
	if trimmed := strings.TrimSpace(text); trimmed != text {
		if r := t.render(trimmed); r.translated || r.unknown == nil && trimmed == "" {
			return r
		}
	}
	if phrase, ok := t.phrases[text]; ok {
		return rendering{text: phrase, translated: true}
	}
	words := countWords(text)
	if words == 0 {
		return rendering{text: text}
	}
	best, ok := t.rendered[text]
	if ok {
		return best
	}
	best = rendering{text: text, words: words, unknown: []string{text}}
	for r := range t.readings(text) {
		if r.words < best.words {
			best = r
		}
		if best.words == 0 {
			break
		}
	}
	if t.stepsLeft > 0 {
		t.rendered[text] = best
	}
	return best
}

// readings lists the ways to translate a text, the surest first.
func (t *translator) readings(text string) iter.Seq[rendering] {
	return func(yield func(rendering) bool) {
		wanted := true
		offer := func(r rendering, ok bool) bool {
			t.stepsLeft--
			wanted = (!ok || yield(r)) && t.stepsLeft > 0
			return wanted
		}
		try := func(formats []format, closed bool) {
			for i := 0; i < len(formats) && wanted && t.stepsLeft > 0; i++ {
				if f := &formats[i]; f.closed == closed {
					f.matches(text, func(arguments []string) bool { return offer(t.fill(f, arguments)) })
				}
			}
		}
		try(t.formats[text[0]], true)
		try(t.formats[0], true)
		for at, j := range jointsOf(text) {
			if !wanted || t.stepsLeft <= 0 || !offer(t.join(text, at, j)) {
				return
			}
		}
		try(t.formats[text[0]], false)
		try(t.formats[0], false)
	}
}

// fill writes a format's Chinese around its translated arguments.
func (t *translator) fill(f *format, arguments []string) (r rendering, ok bool) {
	texts := make([]string, len(arguments))
	for i, argument := range arguments {
		v, ends := f.english.verbs[i], i == len(arguments)-1 && f.english.literals[i+1] == ""
		part := rendering{text: argument}
		switch {
		case v.isNumber(), v.letter == 'q', t.names[argument], f.verbatim[i] && ends:
		case !ends && strings.Contains(argument, ". "): // the format would span sentences that are not its own
			return r, false
		case f.verbatim[i]:
			part.words = countWords(argument)
		default:
			if part = t.render(argument); part.unknown != nil && f.words < tellingWords && v.letter != 'w' {
				return r, false
			}
		}
		texts[v.argument] = part.text
		r.include(part)
	}
	r.text, r.translated = f.chinese.literals[0], r.translated || f.words > 0
	for i, v := range f.chinese.verbs {
		r.text = glue(glue(r.text, texts[v.argument]), f.chinese.literals[i+1])
	}
	return r, true
}

// jointsOf lists the joints of a text by position, but for those inside quotes.
func jointsOf(text string) iter.Seq2[int, joint] {
	return func(yield func(int, joint) bool) {
		for at := 0; at < len(text); at++ {
			rest := text[at:]
			if rest[0] == '"' {
				at += max(len(leadingQuote.FindString(rest))-1, 0)
			} else if i := slices.IndexFunc(joints, func(j joint) bool { return strings.HasPrefix(rest, j.english) }); i >= 0 && !yield(at, joints[i]) {
				return
			}
		}
	}
}

// join translates the two sides of a joint.
func (t *translator) join(text string, at int, j joint) (r rendering, ok bool) {
	before, after := text[:at], text[at+len(j.english):]
	if j.english == ". " {
		before += "."
	}
	head := t.render(before)
	if j.english == ": " && head.unknown != nil && !strings.Contains(before, " ") { // a file or plugin, before its error
		head.unknown = nil
	}
	if head.unknown != nil && !j.loose {
		return r, false
	}
	tail := t.render(after)
	if tail.unknown != nil && !j.loose {
		return r, false
	}
	if j.english == ", " && !tail.translated {
		j.chinese = "、"
	}
	r.include(head)
	r.include(tail)
	r.text = glue(head.text+j.chinese, tail.text)
	return r, true
}
