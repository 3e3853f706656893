package expression

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"strings"
	"unicode"
)

// What a Chinese keyboard types for the characters of regex syntax, and those characters.
const (
	wideSyntax   = "（）｜丨［］【】｛｝「」＊＋？．。＼＾＄，：；！"
	narrowSyntax = `()||[][]{}{}*+?..\^$,:;!`
)

// maxInstructions bounds the work on one clause, which counted repeats can multiply.
const maxInstructions = 20_000

// narrowOutsideRegexSyntax narrows the full-width characters that can mean only one thing, such as ＝ and ％.
func narrowOutsideRegexSyntax(line string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(wideSyntax, r) {
			return r
		}
		return narrow(r)
	}, line)
}

// checkTyping refuses what is a valid regex but would not do what its author meant.
func checkTyping(source string) error {
	if source == "" {
		return errors.New("has no regex; write `+ name = regex`")
	}
	runes := []rune(source)
	inClass := false
	for i := 0; i < len(runes); i++ {
		switch r, rest := runes[i], string(runes[i:min(i+4, len(runes))]); {
		case r == '\\':
			i++
		case r == '[' || r == ']':
			inClass = r == '['
		case inClass:
		case strings.ContainsRune(wideSyntax, r):
			return wideError(r)
		case r == ',' && strings.IndexAny(strings.TrimLeft(rest, ",?)"), `0123456789\[`) != 0:
			return wideError('，')
		case r == '…':
			return errors.New("has …; write .{0,10} for a gap of up to ten characters")
		case r == '、' && len(rest) > len("、") && strings.ContainsRune("dswb", runes[i+1]):
			return errors.New(`has 、 before a letter; type \ with the keyboard in English, or [、] to match the mark itself`)
		case strings.HasPrefix(rest, "(?-"):
			return errors.New("turns a flag off, but letters always match in either case; remove (?-…)")
		case r == '{' && badCount(runes[i+1:]):
			return errors.New(`has a { that starts neither a {MACRO} nor a count such as {0,10} (both numbers, no spaces); write \{ to match one`)
		case r == '{':
			for runes[i] != '}' {
				i++
			}
		case unicode.IsSpace(r) && straySpace(runes, i):
			return errors.New(`has a space that the text would need too; remove it, write \s to match one, or put = after a name`)
		}
	}
	return nil
}

func wideError(r rune) error {
	typed := []rune(narrowSyntax)[len([]rune(wideSyntax[:strings.IndexRune(wideSyntax, r)]))]
	if strings.ContainsRune("，：；！", r) {
		return fmt.Errorf("has %c, which ends a clause, and an expression matches inside one; remove it, or put = after a name", narrow(r))
	}
	if endsClause(r) {
		return fmt.Errorf("has the full-width %c; type %c with the keyboard in English, or remove it", r, typed)
	}
	return fmt.Errorf("has the full-width %c; type %c with the keyboard in English, or [%c] to match the mark itself", r, typed, r)
}

// badCount reports whether what follows a { is neither a name nor a count, which RE2 would read as plain text.
func badCount(runes []rune) bool {
	inside, _, closed := strings.Cut(string(runes), "}")
	if first := []rune(strings.TrimSpace(inside) + " ")[0]; !closed || !unicode.IsDigit(first) {
		notInName := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
		return !closed || first == ' ' || strings.ContainsFunc(strings.TrimSpace(inside), notInName)
	}
	return strings.Trim(strings.Replace(inside, ",", "", 1), "0123456789") != ""
}

// straySpace reports whether the space at i is required beside Chinese, or pads a bar.
func straySpace(runes []rune, i int) bool {
	if i == 0 || i == len(runes)-1 {
		return true
	}
	before, after := runes[i-1], runes[i+1]
	if after == '?' || after == '*' {
		return false
	}
	return isHan(before) || isHan(after) || before == '|' && unicode.IsSpace(runes[max(i-2, 0)])
}

// parsePattern parses a regex so that it applies to folded text.
func parsePattern(pattern string) (*syntax.Regexp, error) {
	re, err := syntax.Parse(narrowPattern(pattern), syntax.Perl|syntax.FoldCase)
	var bad *syntax.Error
	if errors.As(err, &bad) {
		return nil, plainError(bad)
	}
	if err != nil {
		return nil, err
	}
	if literal := spansClauses(re); literal != "" {
		return nil, fmt.Errorf("has %q, which ends a clause, and an expression matches inside one; "+
			"remove the punctuation, or put = after a name", literal)
	}
	return re, nil
}

// parseExpression is parsePattern for a whole expression, which unlike a macro must match something.
func parseExpression(pattern string) (*syntax.Regexp, error) {
	re, err := parsePattern(pattern)
	if err != nil {
		return nil, err
	}
	if matchesEmpty(re) {
		return nil, errors.New("matches the empty string, and so every clause; look for a stray |, ? or *")
	}
	if program, err := syntax.Compile(re.Simplify()); err != nil || len(program.Inst) > maxInstructions {
		return nil, fmt.Errorf("is longer than %d steps with its counts written out; lower them, or split it", maxInstructions)
	}
	return re, nil
}

// narrowPattern makes a pattern's full-width characters match text, in which they have been narrowed.
func narrowPattern(pattern string) string {
	var narrowed strings.Builder
	escaped := false
	for _, r := range pattern {
		switch {
		case narrow(r) == r:
			narrowed.WriteRune(r)
		case escaped:
			fmt.Fprintf(&narrowed, `x{%x}`, narrow(r))
		default:
			fmt.Fprintf(&narrowed, `\x{%x}`, narrow(r))
		}
		escaped = r == '\\' && !escaped
	}
	return narrowed.String()
}

func plainError(err *syntax.Error) error {
	starts := func(prefixes ...string) bool {
		for _, prefix := range prefixes {
			if strings.HasPrefix(err.Expr, prefix) {
				return true
			}
		}
		return false
	}
	switch escape := err.Code == syntax.ErrInvalidEscape; {
	case starts("(?=", "(?!", "(?<=", "(?<!"):
		return errors.New("uses look-around, which is not supported; exclude characters with a gap such as [^不未]{0,8}")
	case starts("(?P=") || escape && len(err.Expr) > 1 && strings.ContainsRune("123456789kg", rune(err.Expr[1])):
		return errors.New("uses a backreference, which is not supported; write the words out, or use a macro")
	case escape && starts(`\u`):
		return errors.New(`uses \u, which is not supported; type the character itself, as in [一-龥]`)
	default:
		return fmt.Errorf("is not a valid regex: %s in %.40q", err.Code, err.Expr)
	}
}

// spansClauses returns a literal or class of re that no clause can hold, or "".
func spansClauses(re *syntax.Regexp) string {
	if re.Op == syntax.OpLiteral {
		amongDigits := "0" + string(re.Rune) + "000"
		for i, r := range amongDigits {
			if endsClauseAt(amongDigits, i, r) {
				return string(re.Rune)
			}
		}
	}
	if re.Op == syntax.OpCharClass {
		marks := strings.Join(spellClass(re.Rune), "")
		if marks != ",." && !strings.ContainsFunc(marks, func(r rune) bool { return !endsClause(r) }) {
			return marks
		}
	}
	for _, sub := range re.Sub {
		if literal := spansClauses(sub); literal != "" {
			return literal
		}
	}
	return ""
}

// matchesEmpty reports whether re can match without taking a character.
func matchesEmpty(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpLiteral, syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL, syntax.OpNoMatch:
		return false
	case syntax.OpCapture, syntax.OpPlus:
		return matchesEmpty(re.Sub[0])
	case syntax.OpRepeat:
		return re.Min == 0 || matchesEmpty(re.Sub[0])
	case syntax.OpConcat, syntax.OpAlternate:
		empty := 0
		for _, sub := range re.Sub {
			if matchesEmpty(sub) {
				empty++
			}
		}
		return empty == len(re.Sub) || empty > 0 && re.Op == syntax.OpAlternate
	default:
		return true
	}
}
