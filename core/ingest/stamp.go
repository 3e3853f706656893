package ingest

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/width"

	"tidings/core/market"
)

// The values of Options.DateOrder.
const (
	dayFirst   = "dmy"
	monthFirst = "mdy"
	yearFirst  = "ymd"
)

// stamp is a date, a time of day or both, as written.
type stamp struct {
	date    market.Date
	hasDate bool
	clock   time.Duration  // since midnight
	zone    *time.Location // nil if none is written
}

// in returns the instant, with zone standing in if the stamp has none.
func (s stamp) in(zone *time.Location) time.Time {
	if s.zone != nil {
		zone = s.zone
	}
	year, month, day := s.date.Time().Date()
	return time.Date(year, month, day, 0, 0, int(s.clock/time.Second), int(s.clock%time.Second), zone)
}

// stampParser reads dates and times.
type stampParser struct {
	market     market.Market
	order      string    // empty if unknown
	serialZero time.Time // of spreadsheet date numbers
}

var errNotADate = errors.New("is not a date or time; write it as 2021-03-04 or 2021-03-04 15:30:00")

func (p stampParser) parse(original string) (stamp, error) {
	if s, ok := parseISO(original); ok {
		return s, nil
	}
	text := strings.ToUpper(strings.TrimSpace(width.Fold.String(original)))
	if digits, ok := strings.CutSuffix(text, "E+07"); ok && len(digits) == len("2.0180502") && digits[1] == '.' {
		text = digits[:1] + digits[2:] // with fewer digits the day would have been rounded
	}
	var s stamp
	var err error
	if whole, fraction, _ := strings.Cut(text, "."); allDigits(whole) && (fraction == "" || allDigits(fraction)) {
		s, err = p.parseNumber(whole, fraction)
	} else {
		s, err = p.parseText(text)
	}
	if err != nil {
		return s, fmt.Errorf("%.60q %w", original, err)
	}
	return s, nil
}

// parseISO is the fast path for 20210304, 2021-03-04, 2021-03-04 15:30:00 and RFC 3339.
func parseISO(text string) (stamp, bool) {
	var layout string
	switch size := len(text); {
	case size == len("20060102") && text[0] == '2':
		layout = "20060102"
	case size < len(time.DateOnly) || text[4] != '-' || text[0] != '2':
		return stamp{}, false
	case size == len(time.DateOnly):
		layout = time.DateOnly
	case size == len(time.DateTime):
		layout = time.DateTime
	default:
		layout = time.RFC3339
	}
	t, err := time.ParseInLocation(layout, text, time.UTC)
	s := stampOf(t)
	if layout != time.RFC3339 {
		s.zone = nil
	}
	return s, err == nil
}

func stampOf(t time.Time) stamp {
	hour, minute, second := t.Clock()
	clock := time.Duration(hour*3600+minute*60+second)*time.Second + time.Duration(t.Nanosecond())
	return stamp{date: market.DateOf(t), hasDate: true, clock: clock, zone: t.Location()}
}

// parseNumber reads 20180502, 20180502093000, Unix times and spreadsheet serials.
func (p stampParser) parseNumber(whole, fraction string) (stamp, error) {
	number, _ := strconv.ParseFloat(whole+"."+fraction, 64)
	const firstSerial, lastSerial = 10000, 80000 // 1927 to 2119
	switch size := len(whole); {
	case number < 1 || number >= firstSerial && number <= lastSerial:
		days, part := math.Modf(number)
		millis := min(math.Round(part*86400e3), 86400e3-1)
		return stamp{
			date: market.DateOf(p.serialZero) + market.Date(days), hasDate: days > 0,
			clock: time.Duration(millis) * time.Millisecond,
		}, nil
	case size == 8 && strings.Trim(fraction, "0") == "":
		return p.parseText(whole)
	case (size == 12 || size == 14) && fraction == "":
		return p.parseText(whole[:8] + " " + whole[8:])
	case (size == 10 || size == 13 || size == 16 || size == 19) && whole[0] == '1': // 2001 to 2033
		seconds, _ := strconv.ParseInt(whole[:10], 10, 64)
		return stampOf(time.Unix(seconds, int64(nanoseconds(whole[10:]+fraction))).UTC()), nil
	}
	return stamp{}, errNotADate
}

// nanoseconds reads the digits after a second's decimal point.
func nanoseconds(fraction string) time.Duration {
	return time.Duration(atoi((fraction + "000000000")[:9]))
}

func atoi(digits string) int {
	n, _ := strconv.Atoi(digits) // too many digits give a number out of every range
	return n
}

// parseText takes the time of day and its zone out of text; the rest is the date.
func (p stampParser) parseText(text string) (s stamp, err error) {
	text = colonClock(text)
	if colon := strings.IndexByte(text, ':'); colon >= 0 {
		before := strings.TrimRight(text[:colon], "0123456789")
		var after string
		if s.clock, after, err = cutClock(text[len(before):]); err != nil {
			return s, err
		}
		if n := len(before); n > 1 && before[n-1] == 'T' && isDigit(before[n-2]) {
			before = before[:n-1]
		}
		words := strings.Fields(after)
		for _, half := range []string{"上午", "下午"} {
			if rest, found := strings.CutSuffix(strings.TrimSpace(before), half); found {
				before, words = rest, append([]string{half}, words...)
			}
		}
		for _, word := range words {
			switch zone := p.zoneNamed(word); {
			case word == "AM" || word == "上午":
				s.clock %= 12 * time.Hour
			case word == "PM" || word == "下午":
				s.clock = s.clock%(12*time.Hour) + 12*time.Hour
			case zone != nil && (s.zone == nil || s.zone == time.UTC):
				s.zone = zone
			case zone == nil && allDigits(word): // Wed Jan 01 03:59:03 +0000 2014
				before += " " + word
			case zone == nil:
				return s, fmt.Errorf("has the unknown or ambiguous time zone %q; write an offset such as +08:00", word)
			}
		}
		if text = before; strings.TrimSpace(text) == "" {
			return s, nil
		}
	}
	s.date, err = p.parseDate(text)
	s.hasDate = true
	return s, err
}

// colonClock rewrites 9时30分, 20180502T093000Z and 20180502 0930 with colons.
func colonClock(text string) string {
	if strings.ContainsAny(text, "时点") {
		text = strings.NewReplacer("时", ":", "点", ":", "分", ":", "秒", "").Replace(text)
		return strings.TrimSuffix(text, ":")
	}
	if len(text) < 13 || !allDigits(text[:8]) || text[8] != 'T' && text[8] != ' ' || !allDigits(text[9:13]) {
		return text
	}
	if len(text) >= 15 && allDigits(text[13:15]) {
		text = text[:13] + ":" + text[13:]
	}
	return text[:11] + ":" + text[11:]
}

// cutClock reads H:MM[:SS[.fraction]] from the front of text.
func cutClock(text string) (clock time.Duration, rest string, err error) {
	rest = strings.TrimLeft(text, "0123456789:.")
	whole, fraction, _ := strings.Cut(text[:len(text)-len(rest)], ".")
	parts := strings.Split(whole, ":")
	if len(parts) > 3 || fraction != "" && (len(parts) < 3 || !allDigits(fraction)) {
		return 0, "", errNotADate
	}
	unit, limit := time.Hour, 24
	for _, part := range parts {
		if !allDigits(part) || atoi(part) >= limit {
			return 0, "", errors.New("has an impossible time of day")
		}
		clock += time.Duration(atoi(part)) * unit
		unit, limit = unit/60, 60
	}
	return clock + nanoseconds(fraction), rest, nil
}

// zoneNamed returns the zone that an upper-case word stands for, or nil.
func (p stampParser) zoneNamed(word string) *time.Location {
	word = strings.Trim(word, "()[]")
	switch word {
	case "Z", "UTC", "GMT":
		return time.UTC
	case "ET", "AMERICA/NEW_YORK", "US/EASTERN":
		return market.US.Zone()
	case "EST":
		word = "-05"
	case "EDT":
		word = "-04"
	case "HKT", "北京时间", "ASIA/SHANGHAI":
		word = "+08"
	case "CST": // in the US it may mean Chicago or China
		if p.market == market.China {
			word = "+08"
		}
	}
	word = strings.TrimPrefix(strings.TrimPrefix(word, "UTC"), "GMT")
	if word == "" || word[0] != '+' && word[0] != '-' {
		return nil
	}
	digits := strings.Replace(word[1:], ":", "", 1)
	if len(digits) <= 2 {
		digits += "00"
	}
	hours, minutes := atoi(digits)/100, atoi(digits)%100
	if len(word) == 1 || !allDigits(digits) || hours > 14 || minutes > 59 {
		return nil
	}
	offset := hours*3600 + minutes*60
	if word[0] == '-' {
		offset = -offset
	}
	return time.FixedZone("", offset)
}

// parseDate reads three numbers, or two and the name of a month.
func (p stampParser) parseDate(text string) (market.Date, error) {
	numbers, month, ok := dateParts(text)
	switch {
	case !ok:
	case month == 0 && len(numbers) == 1 && len(numbers[0]) == 8:
		return civilDate(numbers[0][:4], atoi(numbers[0][4:6]), numbers[0][6:])
	case month != 0 && len(numbers) == 2 && (len(numbers[0]) == 4 || p.order == yearFirst && len(numbers[1]) < 4):
		return civilDate(numbers[0], month, numbers[1])
	case month != 0 && len(numbers) == 2:
		return civilDate(numbers[1], month, numbers[0])
	case month == 0 && len(numbers) == 3:
		if len(numbers[0]) == 4 || strings.Contains(text, "年") || p.order == yearFirst && len(numbers[2]) < 4 {
			return civilDate(numbers[0], atoi(numbers[1]), numbers[2])
		}
		return p.yearLast(numbers[0], numbers[1], numbers[2])
	}
	return 0, errNotADate
}

func (p stampParser) yearLast(first, second, year string) (market.Date, error) {
	dmy, dmyErr := civilDate(year, atoi(second), first)
	mdy, mdyErr := civilDate(year, atoi(first), second)
	_, ymdErr := civilDate(first, atoi(second), year)
	switch {
	case p.order == dayFirst:
		return dmy, dmyErr
	case p.order == monthFirst:
		return mdy, mdyErr
	case dmyErr == nil && mdyErr == nil && dmy != mdy:
		return 0, ambiguity{fmt.Errorf("could be %s or %s; pass --date-order mdy or dmy", mdy.Time().Month(), dmy.Time().Month())}
	case ymdErr == nil:
		return 0, ambiguity{errors.New("could start or end with the year; pass --date-order ymd, dmy or mdy")}
	case dmyErr == nil:
		return dmy, nil
	}
	return mdy, mdyErr
}

// dateParts splits a date into its numbers and the month that it names, if
// any. It fails on any other word but a weekday.
func dateParts(text string) (numbers []string, month int, ok bool) {
	if at := max(strings.Index(text, "星期"), strings.Index(text, "周")); at >= 0 {
		text = text[:at]
	}
	for text != "" {
		text = strings.TrimLeft(text, " \u00a0\u202f-/.,()年月日号")
		rest := strings.TrimLeft(text, "0123456789")
		if rest != text {
			numbers, text = append(numbers, text[:len(text)-len(rest)]), rest
			continue
		}
		rest = strings.TrimLeftFunc(text, unicode.IsUpper)
		word := text[:len(text)-len(rest)]
		named := func(name fmt.Stringer) bool {
			return len(word) >= 3 && strings.HasPrefix(strings.ToUpper(name.String()), word)
		}
		known := text == "" || word == "ST" || word == "ND" || word == "RD" || word == "TH"
		for i := 1; i <= 12 && !known; i++ {
			if named(time.Month(i)) {
				month = i
			}
			known = named(time.Month(i)) || named(time.Weekday(i%7))
		}
		if !known {
			return nil, 0, false
		}
		text = rest
	}
	return numbers, month, true
}

// civilDate checks that a day exists. Two-digit years run from 1969 to 2068.
func civilDate(yearDigits string, month int, dayDigits string) (market.Date, error) {
	year, day := atoi(yearDigits), atoi(dayDigits)
	if len(yearDigits) == 2 {
		year = 1969 + (year+31)%100
	}
	if year < 1800 || year > 9999 || month < 1 || month > 12 || day < 1 || day > 31 {
		return 0, errNoSuchDay
	}
	date := market.NewDate(year, time.Month(month), day)
	if date.Time().Day() != day {
		return 0, errNoSuchDay
	}
	return date, nil
}

var errNoSuchDay = errors.New("is not a day of the calendar")
