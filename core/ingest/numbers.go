package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"tidings/core/market"
	"tidings/core/table"
)

// isMissing recognises a blank and the marks that vendors write for one.
func isMissing(cell table.Cell) bool {
	const longestMark = 8
	text := strings.TrimSpace(cell.Text)
	if cell.IsNumber || len(text) > longestMark || text != "" && isDigit(text[0]) {
		return false
	}
	switch strings.ToLower(text) {
	case "", "-", "--", "---", "—", "——", "–", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "nat", "null", "none", `\n`:
		return true
	}
	return false
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

func allDigits(text string) bool {
	for i := range len(text) {
		if !isDigit(text[i]) {
			return false
		}
	}
	return text != ""
}

// notation is how a file writes numbers.
type notation struct {
	decimal byte // '.' or ','
	// doubtful is set if nothing shows whether 1,234 is a thousand or about one.
	doubtful bool
	// inPercent is set for a column that counts in percent, where 5% is 5.
	inPercent bool
	units     map[string]float64
}

// notationOf finds the decimal mark from the first rows of the named columns.
func (f *file) notationOf(names ...string) notation {
	point, comma := notation{decimal: '.', units: f.names.Units}, notation{decimal: ',', units: f.names.Units}
	if f.table.Separator != ';' && !slices.ContainsFunc(names, f.mayGroupOrUseCommas) {
		return point
	}
	onlyPoint, onlyComma := 0, 0
	for _, name := range names {
		for cell := range f.preview(f.columns[name]) {
			_, pointErr := point.parse(cell)
			_, commaErr := comma.parse(cell)
			switch {
			case pointErr == nil && commaErr != nil:
				onlyPoint++
			case pointErr != nil && commaErr == nil:
				onlyComma++
			}
		}
	}
	if onlyComma > onlyPoint {
		f.note("numbers were read with a decimal comma")
		return comma
	}
	point.doubtful = onlyPoint == 0 && f.table.Separator == ';'
	return point
}

// mayGroupOrUseCommas spares most files the trial of both notations.
func (f *file) mayGroupOrUseCommas(name string) bool {
	for cell := range f.preview(f.columns[name]) {
		if strings.Contains(cell.Text, ",") || strings.Contains(cell.Text, "，") || strings.Count(cell.Text, ".") > 1 {
			return true
		}
	}
	return false
}

// parse returns a cell's finite number, or NaN if it is missing.
func (n notation) parse(cell table.Cell) (float64, error) {
	value := cell.Number
	if !cell.IsNumber {
		if value, ok := plainDecimal(cell.Text, n.decimal); ok {
			return value, nil
		}
		if isMissing(cell) {
			return math.NaN(), nil
		}
		var err error
		if value, err = n.parseText(cell.Text); err != nil {
			return 0, err
		}
	}
	if math.IsInf(value, 0) {
		return 0, fmt.Errorf("%q is not a finite number", cell)
	}
	return value, nil
}

// plainDecimal is the fast path for up to 15 digits around one decimal mark.
// Digits and scale are then both exact, so their quotient is correctly rounded.
func plainDecimal(text string, decimal byte) (float64, bool) {
	if text == "" || len(text) > 15 || !isDigit(text[0]) {
		return 0, false
	}
	digits, places := int64(0), -1
	for i := range len(text) {
		switch c := text[i]; {
		case isDigit(c):
			digits = digits*10 + int64(c-'0')
		case c == decimal && places < 0:
			places = len(text) - 1 - i
		default:
			return 0, false
		}
	}
	return float64(digits) / math.Pow10(max(places, 0)), true
}

// parseText reads signs, exponents, grouping, currency marks, per cent and units.
func (n notation) parseText(original string) (float64, error) {
	if value, err := strconv.ParseFloat(original, 64); err == nil && n.decimal == '.' && !strings.ContainsAny(original, "_xX") {
		return value, nil
	}
	text := strings.ReplaceAll(strings.TrimSpace(width.Fold.String(original)), "−", "-")
	scale := 1.0
	if strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")") { // an accountant's minus
		text, scale = text[1:len(text)-1], -1
	} else if rest, negative := strings.CutPrefix(text, "-"); negative {
		text, scale = rest, -1
	} else if rest, negative := strings.CutSuffix(text, "-"); negative {
		text, scale = rest, -1
	}
	text = strings.Trim(strings.TrimPrefix(text, "+"), "$¥ \u00a0")
	exponent := ""
	if rest, percent := strings.CutSuffix(text, "%"); percent && n.inPercent {
		text = rest
	} else if percent {
		text, exponent = rest, "e-2"
	} else if rest := strings.TrimRightFunc(text, unicode.IsLetter); rest != text {
		unit, _ := unitScale(n.units, text[len(rest):])
		text, scale = rest, scale*unit
	}
	plain, ok := n.ungroup(strings.TrimSpace(text))
	value, err := strconv.ParseFloat(plain+exponent, 64)
	switch {
	case !ok || err != nil || scale == 0 || strings.Trim(plain, "0123456789.eE+-") != "" || scale < 0 && value < 0:
		return 0, fmt.Errorf("%.60q is not a number", original)
	case n.doubtful && strings.Count(text, ",") == 1 && !strings.Contains(text, "."):
		return 0, ambiguity{fmt.Errorf("the comma in %q could mark decimals or thousands; save the file without thousands separators and with a decimal point", original)}
	}
	return value * scale, nil
}

// ungroup removes thousands separators, if they stand three digits apart.
func (n notation) ungroup(text string) (string, bool) {
	whole, fraction, hasFraction := strings.Cut(text, string(n.decimal))
	if at := strings.IndexAny(whole, ",.' ’\u00a0\u202f"); at >= 0 {
		groups := strings.Split(whole, string([]rune(whole[at:])[0]))
		if at == 0 || at > 3 || whole[0] == '0' || slices.ContainsFunc(groups[1:], func(g string) bool { return len(g) != 3 || !allDigits(g) }) {
			return "", false
		}
		whole = strings.Join(groups, "")
	}
	if hasFraction {
		whole += "." + fraction
	}
	return whole, true
}

// unitScale returns the multiplier of a unit such as 万元 or "USD mn".
func unitScale(units map[string]float64, unit string) (scale float64, known bool) {
	scale = 1
	for word := range strings.FieldsFuncSeq(strings.ToLower(unit), func(r rune) bool { return strings.ContainsRune(" ,:$¥", r) }) {
		factor, ok := units[word]
		if !ok {
			factor, ok = units[strings.TrimRight(word, "美元股")]
		}
		if !ok && word != "单位" {
			return 0, false
		}
		scale *= max(factor, 1)
	}
	return scale, true
}

// unitOf returns the multiplier that c's header states or its vendor implies.
func (f *file) unitOf(c *column) float64 {
	name, unit := splitRemark(c.header)
	reason := "its header says"
	unit = cmp.Or(unit, f.units[c.index])
	for _, implied := range f.names.Implied {
		if unit == "" && f.options.Market == market.China && slices.Contains(strings.Fields(implied.Headers), name) && hasHeaders(f.table.Header, implied.With) {
			unit, reason = implied.Unit, implied.Vendor+" writes it"
		}
	}
	scale, known := unitScale(f.names.Units, unit)
	switch {
	case !known:
		f.note("%s was read as written: %q is not a known unit", c.header, unit)
		return 1
	case scale != 1:
		f.note("%s is in %s, as %s, and was multiplied by %.0f", c.header, unit, reason, scale)
	}
	return scale
}

// numbers returns a reader of the named column, which gives NaN where the
// value or the column is missing. Values come out in the base unit.
func (f *file) numbers(name string, n notation) func() float64 {
	c := f.columns[name]
	if c == nil {
		return math.NaN
	}
	scale := 1.0
	if !n.inPercent {
		scale = f.unitOf(c)
	}
	return func() float64 {
		cell := f.row.Cells[c.index]
		value, err := n.parse(cell)
		if err == nil && scale != 1 && strings.TrimRightFunc(cell.Text, unicode.IsLetter) != cell.Text {
			return value // the cell has its own unit
		}
		f.reject(c, err)
		return value * scale
	}
}

// flags returns a reader of a yes-or-no column as 1, 0 or NaN. yes and no list
// further words that only this column uses.
func (f *file) flags(name string, yes, no []string) func() float64 {
	c := f.columns[name]
	if c == nil {
		return math.NaN
	}
	yes = append([]string{"1", "true", "t", "yes", "y", "是"}, yes...)
	no = append([]string{"0", "false", "f", "no", "n", "否"}, no...)
	return memo(f, c, func(cell table.Cell) (float64, error) {
		switch word := strings.ToLower(wholeNumber(cell)); {
		case isMissing(cell):
			return math.NaN(), nil
		case slices.Contains(yes, word):
			return 1, nil
		case slices.Contains(no, word):
			return 0, nil
		}
		return 0, fmt.Errorf("%.60q is neither yes nor no; write 1 or 0", cell)
	})
}

// wholeNumber returns a cell's trimmed text, with 1 for 1.0, 1.0E+00 or a full-width 1.
func wholeNumber(cell table.Cell) string {
	text := strings.TrimSpace(cell.String())
	if text == "" || allDigits(text) {
		return text
	}
	narrow := width.Fold.String(text)
	if strings.Trim(narrow, "0123456789.eE+-") == "" && narrow[0] != '+' {
		if value, err := strconv.ParseFloat(narrow, 64); err == nil && value == math.Trunc(value) && math.Abs(value) < 1e15 {
			return strconv.FormatInt(int64(value), 10)
		}
	}
	return text
}

var errBlank = errors.New("the value is missing")
