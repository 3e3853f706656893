package expression

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"tidings/plugins/internal/text"
)

const (
	maxExpressions  = 5000
	maxPatternBytes = 20_000  // with macros expanded
	maxFileBytes    = 4 << 20 // likewise
	defaultTheme    = "other"
)

// Set is the expressions of one or more files. The zero value is empty and ready to use.
type Set struct {
	Expressions []Expression
	macros      map[string]string
}

// Parse adds a file's expressions. It may use the macros of earlier files, and a name that one of
// them used replaces that expression in its place. path only names the file in errors, after which s is unchanged.
func (s *Set) Parse(path, content string) error {
	f := file{
		Set:         Set{slices.Clone(s.Expressions), map[string]string{}},
		theme:       defaultTheme,
		ownNames:    map[string]bool{},
		ownMacros:   map[string]bool{},
		themeLine:   regexp.MustCompile(`^(?i:theme|主题)\s*[:=]\s*(.*)$`),
		macroLine:   regexp.MustCompile(`^(?i:let)\s+([^=]*?)\s*=\s*(.*)$`),
		nameAndRest: regexp.MustCompile(`^([^=\\(\[]*|[^=\\(\[]+\([^=\\(\[?]*\)[^=\\(\[]*)=\s*(.*)$`),
		word:        regexp.MustCompile(`^[\pL_][\pL\d_]*$`),
		comment:     regexp.MustCompile(`(^|\s)#.*`),
		macroUse:    regexp.MustCompile(`\\[pPx]\{[^}]*\}|\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\{\s*[\pL_][\pL\d_]*\s*\}`),
	}
	maps.Copy(f.macros, s.macros)
	if err := text.EachLine(path, content, f.readLine); err != nil {
		return err
	}
	*s = f.Set
	return nil
}

// file is a Set while one file is being added to it.
type file struct {
	Set
	theme               string
	ownNames, ownMacros map[string]bool
	expanded            int // bytes so far

	themeLine, macroLine, nameAndRest, word, comment, macroUse *regexp.Regexp
}

func (f *file) readLine(line string) error {
	line = strings.TrimSpace(f.comment.ReplaceAllString(narrowOutsideRegexSyntax(line), ""))
	if line == "" {
		return nil
	}
	if parts := f.themeLine.FindStringSubmatch(strings.Replace(line, "：", ":", 1)); parts != nil {
		return f.setTheme(parts[1])
	}
	if parts := f.macroLine.FindStringSubmatch(line); parts != nil {
		return f.addMacro(parts[1], parts[2])
	}
	if first := strings.ToLower(strings.Fields(line)[0]); first == "let" || first == "theme" {
		return errors.New("is incomplete; write `theme: earnings` or `let UP = 增长|提升`")
	}
	return f.addExpression(line)
}

func (f *file) setTheme(theme string) error {
	if theme == "" {
		return errors.New("names no theme; write `theme: earnings`")
	}
	if f.theme = strings.ToLower(theme); slices.Contains([]string{"risks", "风险", "风险提示"}, f.theme) {
		f.theme = RiskTheme
	}
	return nil
}

func (f *file) addMacro(name, source string) error {
	if !f.word.MatchString(name) {
		return errors.New("needs a macro name of letters, digits and _, as in `let UP = 增长|提升`")
	}
	if f.ownMacros[name] {
		return fmt.Errorf("defines the macro %s again; rename one of the two", name)
	}
	pattern, err := f.expand(source)
	if err != nil {
		return err
	}
	if _, err := parsePattern(pattern); err != nil {
		return err
	}
	if strings.HasPrefix(source, "|") || strings.Contains(source, "||") || strings.HasSuffix(source, "|") {
		return errors.New("matches the empty string through a stray |; remove it, and write {MACRO}? where the macro is optional")
	}
	f.macros[name], f.ownMacros[name] = pattern, true
	return nil
}

func (f *file) addExpression(line string) error {
	e := Expression{Theme: f.theme}
	e.Sign, line = cutSign(line)
	if parts := f.nameAndRest.FindStringSubmatch(line); parts != nil {
		e.Name, line = strings.TrimSpace(parts[1]), parts[2]
	}
	if sign, _ := cutSign(line); sign != 0 {
		return errors.New(`has a sign where the regex starts; put one sign first on the line, or write \+ or \- to match one`)
	}
	e.Name = cmp.Or(e.Name, line)
	var err error
	if e.Pattern, err = f.expand(line); err != nil {
		return err
	}
	if _, err := parseExpression(e.Pattern); err != nil {
		return err
	}
	return f.put(e)
}

func (f *file) put(e Expression) error {
	if f.ownNames[e.Name] {
		return fmt.Errorf("repeats the name %s; rename one of the two, or join them with |", e.Name)
	}
	f.ownNames[e.Name] = true
	switch earlier := slices.IndexFunc(f.Expressions, func(other Expression) bool { return other.Name == e.Name }); {
	case earlier >= 0:
		f.Expressions[earlier] = e
	case len(f.Expressions) == maxExpressions:
		return fmt.Errorf("is past the limit of %d expressions; join similar ones with |", maxExpressions)
	default:
		f.Expressions = append(f.Expressions, e)
	}
	return nil
}

func cutSign(line string) (sign int, rest string) {
	for _, plus := range []string{"+", "＋"} {
		if rest, ok := strings.CutPrefix(line, plus); ok {
			return +1, strings.TrimSpace(rest)
		}
	}
	for _, minus := range []string{"-", "——", "—"} {
		if rest, ok := strings.CutPrefix(line, minus); ok {
			return -1, strings.TrimSpace(rest)
		}
	}
	return 0, line
}

// expand checks a regex as it was typed, and replaces each {MACRO} outside escapes and [classes] with its definition.
func (f *file) expand(source string) (string, error) {
	if err := checkTyping(source); err != nil {
		return "", err
	}
	var err error
	size := len(source)
	pattern := f.macroUse.ReplaceAllStringFunc(source, func(use string) string {
		if use[0] == '[' {
			for name := range f.macros {
				if strings.Contains(use, "{"+name+"}") {
					err = errors.New("has a macro inside [ ], which holds single characters only; move it out")
				}
			}
		}
		if use[0] != '{' {
			return use
		}
		definition, ok := f.macros[strings.TrimSpace(use[1:len(use)-1])]
		if !ok {
			err = fmt.Errorf("uses the unknown macro %s; define it above with `let`, in the same case", use)
		}
		group := "(?:" + definition + ")"
		if size += len(group) - len(use); size > maxPatternBytes {
			return ""
		}
		return group
	})
	if size > maxPatternBytes {
		return "", fmt.Errorf("is longer than %d bytes with its macros expanded; split it", maxPatternBytes)
	}
	if f.expanded += size; f.expanded > maxFileBytes {
		return "", fmt.Errorf("takes the file past the limit of %d MiB with its macros expanded; use fewer or shorter ones", maxFileBytes>>20)
	}
	return pattern, err
}
