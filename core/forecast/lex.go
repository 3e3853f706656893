package forecast

import (
	"math"
	"slices"
	"unicode"
)

func isDigit(r rune) bool   { return r >= '0' && r <= '9' }
func isNumeric(r rune) bool { return isDigit(r) || r == '.' }
func isLetter(r rune) bool  { return r >= 'a' && r <= 'z' }

// fold maps a character to lower case and half-width. The full-width comma
// stays, because it never groups thousands.
func fold(r rune) rune {
	switch {
	case r == '，' || r == '、' || r == ' ':
		return r
	case r >= '！' && r <= '～':
		r -= '！' - '!'
	case r >= '‐' && r <= '―' || r == '−':
		return '-'
	case r == '〜':
		return '~'
	case r == '\u200b' || unicode.IsSpace(r):
		return ' '
	}
	if r >= 'A' && r <= 'Z' {
		r += 'a' - 'A'
	}
	return r
}

// normalize folds a sentence into buffer, and drops the spaces that typesetting
// scatters through it. One stays between words, and between numbers unless they
// are spelt out digit by digit, as in "2 0 2 5".
func normalize(buffer []rune, sentence string) []rune {
	text := buffer[:0]
	for _, r := range sentence {
		if (r < '一' || r >= '！') && (r <= ' ' || r >= 'A') { // most characters need no folding
			r = fold(r)
		}
		if r != ' ' || len(text) > 0 && text[len(text)-1] != ' ' {
			text = append(text, r)
		}
	}
	kept, run := text[:0], 0 // run counts the digits and points just passed
	for i, r := range text {
		if r != ' ' {
			kept = append(kept, r)
		} else if before, after := kept[len(kept)-1], runeAt(text, i+1); isLetter(before) && isLetter(after) ||
			isDigit(before) && isDigit(after) && (run > 1 || isNumeric(runeAt(text, i+2))) {
			kept = append(kept, r)
		}
		if run++; !isNumeric(r) {
			run = 0
		}
	}
	return kept
}

func runeAt(text []rune, i int) rune {
	if i < len(text) {
		return text[i]
	}
	return 0
}

// lex cuts a sentence into p.tokens.
func (p *parser) lex(sentence string) {
	p.text, p.tokens = normalize(p.text, sentence), p.tokens[:0]
	for i := 0; i < len(p.text); {
		n := 1
		switch rest := p.text[i:]; {
		case isDigit(rest[0]):
			var figure token
			figure, n = lexDigits(rest, i >= 2 && p.text[i-2] == 'f' && p.text[i-1] == 'y')
			p.push(&figure, n)
		case rest[0] != ' ':
			var word *token
			word, n = lexWord(rest)
			p.push(word, n)
		}
		i += n
	}
	resolveSoftVerbs(p.tokens)
}

func lexWord(text []rune) (*token, int) {
	if t, n := vocabulary.match(text); n > 0 {
		return t, n
	}
	n := 1
	for isLetter(text[0]) && isLetter(runeAt(text, n)) {
		n++
	}
	for n < len(text) && text[n] >= '一' && vocabulary.index[uint16(text[n])] == 0 {
		n++
	}
	return &blank, n
}

// push appends a token of the given length, joining it to the last if they make one word.
func (p *parser) push(t *token, length int) {
	last := &blank
	if n := len(p.tokens); n > 0 {
		last = &p.tokens[n-1]
	}
	switch {
	case t.kind == filler:
		return
	case t.kind == unknown && last.kind == unknown && len(p.tokens) > 0:
		last.value += float64(length)
		return
	case t.kind == unknown:
		p.tokens = append(p.tokens, token{value: float64(length)})
		return
	case t.kind == measure && last.kind == measure && last.unit == money && t.unit != money: // 亿 美元, 万 吨
		last.foreign = t.foreign
		if t.unit != yuan {
			last.unit = count
		}
		return
	case t.kind == subject && last.kind == subject && t.metric.isProfit() && last.metric.isProfit(): // 扣非 归母净利润
		if t.metric == adjusted || t.metric == perShare || last.metric == earnings {
			last.metric = t.metric
		}
		return
	}
	p.tokens = append(p.tokens, *t)
	if t.metric == earnings && length == len([]rune("盈利预测")) {
		p.tokens = append(p.tokens, token{kind: noun})
	}
}

// lexDigits reads the years, period, date or number at the start of text.
func lexDigits(text []rune, afterFY bool) (token, int) {
	_, n := integer(text)
	switch next := runeAt(text, n); {
	case n == 1 && (next == 'q' || next == 'h'): // 3Q24
		_, year := integer(text[2:])
		return token{kind: period}, 2 + year
	case next == '月' || next == '日':
		return token{}, n + 1
	}
	if span, length := lexYears(text, afterFY); length > 0 {
		if _, month := integer(text[length:]); month > 0 && runeAt(text, length+month) == '月' {
			return token{}, length
		}
		return token{kind: fiscal, years: span}, length
	}
	return lexNumber(text)
}

// lexNumber reads a decimal with optional thousands commas. Numbers that have
// run together, as in 1.21.5, are NaN.
func lexNumber(text []rune) (token, int) {
	value, n := integer(text)
	for grouped := n <= 3; grouped && runeAt(text, n) == ','; {
		group, digits := integer(text[n+1:])
		if grouped = digits == 3; grouped {
			value, n = value*1000+group, n+4
		}
	}
	for points := 0; runeAt(text, n) == '.' && isDigit(runeAt(text, n+1)); points++ {
		fraction, digits := integer(text[n+1:])
		scale := math.Pow10(digits)
		value, n = (value*scale+fraction)/scale, n+1+digits
		if points > 0 {
			value = math.NaN()
		}
	}
	if value > 1e15 {
		value = math.NaN()
	}
	return token{kind: number, value: value}, n
}

// integer returns the run of digits at the start of text, and its length.
func integer(text []rune) (value float64, n int) {
	for ; n < len(text) && isDigit(text[n]); n++ {
		value = value*10 + float64(text[n]-'0')
	}
	return value, n
}

// resolveSoftVerbs makes 提高 and its like a revision in "提高盈利预测",
// "预测由1提高至2" and "较上次提高", and growth anywhere else.
func resolveSoftVerbs(tokens []token) {
	const reach = 10 // tokens
	for i := range tokens {
		if tokens[i].kind != softVerb {
			continue
		}
		before, after := tokens[max(i-reach, 0):i], tokens[i+1:min(i+reach, len(tokens))]
		tokens[i].kind = growth
		if object := slices.IndexFunc(after, func(t token) bool {
			return t.kind != fiscal && t.kind != we && t.kind != earlier && !t.metric.isProfit()
		}); object > 0 && after[object].kind == noun && after[object-1].metric.isProfit() {
			tokens[i].kind = verb
		}
		for j, t := range slices.Backward(before) {
			if t.kind == versus || t.kind == noun && j > 0 && before[j-1].metric.isProfit() && j+1 < len(before) && before[j+1].kind == from {
				tokens[i].kind = verb
			}
			if t.kind == growth || t.kind == comma || t.kind == semicolon || t.kind == unknown {
				break
			}
		}
	}
}
