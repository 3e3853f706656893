package forecast

// years are n consecutive fiscal years.
type years struct{ first, n int }

const (
	// unstated and above stand in for years the text does not name. They pair
	// figures just as real years do, and sort after them.
	unstated = 10000
	// thisYear stands in for 今年, so that what is masked never depends on a date.
	thisYear = 5000
	maxYears = 6
)

func (y years) end() int { return y.first + y.n }

// lexYears reads 2025年, 25-27年, 2025E/2026E and their like from the start of
// text. Its length is 0 if the digits are some other number.
func lexYears(text []rune, afterFY bool) (span years, length int) {
	var sofar years
	sure, ranged := afterFY, false
	for at := 0; ; {
		year, n, marked := lexYear(text[at:])
		switch {
		case n == 0:
			return span, length
		case at == 0:
			sofar = years{year, 1}
		case year == sofar.end() || ranged && year > sofar.first && year < sofar.first+maxYears:
			sofar.n = year - sofar.first + 1
		default:
			return span, length
		}
		at += n
		sure = sure || marked
		joint, isRange := lexJoint(text[at:])
		next, _ := lexWordAt(text, at)
		// Two bare digits end a list of years only if no list of figures goes on.
		named := next.kind == earlier || next.metric.isProfit() || next.metric == revenue
		if marked || (sure || named && sofar.n > 1) && (joint == 0 || !isDigit(runeAt(text, at+joint))) {
			span, length = sofar, at
		}
		if joint == 0 || sofar.n >= maxYears {
			return span, length
		}
		at, ranged = at+joint, isRange
		if runeAt(text, at) == 'f' && runeAt(text, at+1) == 'y' {
			span, length, at = sofar, at-joint, at+2
		}
	}
}

// lexYear reads one possible year. It is marked if it has four digits or a suffix.
func lexYear(text []rune) (year, length int, marked bool) {
	value, n := integer(text)
	if n == 2 {
		value += 2000
	}
	if n != 2 && n != 4 || value < 2000 || value > 2060 || runeAt(text, n) == '.' && isDigit(runeAt(text, n+1)) {
		return 0, 0, false
	}
	if next, _ := lexWordAt(text, n); next.kind == measure {
		return 0, 0, false
	}
	length = n
	if r := runeAt(text, length); (r == 'e' || r == 'f' || r == 'a') && !startsWord(text[length:]) {
		length++
	}
	if runeAt(text, length) == '财' && runeAt(text, length+1) == '年' {
		length++
	}
	if runeAt(text, length) == '年' {
		length++
	}
	return int(value), length, n == 4 || length > n
}

// startsWord tells the E of "2025EPS" from that of "2025E" and "2025EEPS".
func startsWord(text []rune) bool {
	_, n := vocabulary.match(text)
	return n > 1 || isLetter(runeAt(text, 1)) && runeAt(text, 1) != 'e' && runeAt(text, 1) != 'p'
}

// lexJoint reads what joins two years.
func lexJoint(text []rune) (length int, isRange bool) {
	switch t, n := lexWordAt(text, 0); t.kind {
	case dash:
		if runeAt(text, 1) == '-' {
			n++
		}
		return n, true
	case to:
		return n, true
	case and, comma:
		return n, false
	}
	return 0, false
}

func lexWordAt(text []rune, at int) (*token, int) {
	if at >= len(text) {
		return &blank, 0
	}
	return vocabulary.match(text[at:])
}
