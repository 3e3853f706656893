package workbook

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"tidings/core/figure"
	"tidings/core/report/outline"
	"tidings/core/table"
)

func heading(name string, numeric bool) cell {
	return cell{name, look{heading: true, wrapped: true, rightward: numeric}}
}

// chartGrid lists a chart's values in full precision.
func chartGrid(chart figure.Chart) [][]cell {
	columns, rows := outline.Values(chart)
	format := map[figure.Unit]string{figure.Number: "0.0000", figure.Percent: "0.00%", figure.Count: "#,##0"}[chart.Unit]
	grid := make([][]cell, 1+len(rows))
	for _, column := range columns {
		grid[0] = append(grid[0], heading(column.Name, column.Type == table.Number))
	}
	for r, row := range rows {
		for _, value := range row {
			c := cell{value: value}
			switch value := value.(type) {
			case float64:
				c.format = format
			case string:
				if chart.Kind == figure.Lines {
					c = dateOr(c, value)
				}
			}
			grid[1+r] = append(grid[1+r], c)
		}
	}
	return grid
}

// dateOr returns the date that a text spells, or else the cell.
func dateOr(c cell, text string) cell {
	if date, err := time.Parse(time.DateOnly, text); err == nil && date.Year() > 1900 { // spreadsheets have no earlier dates
		return cell{date, look{format: "yyyy-mm-dd"}}
	}
	return c
}

// tableGrid turns the printed figures of a table back into numbers, shown as they were. A column
// whose cells hold two, such as a mean and its t or the ends of a range, becomes two columns.
func tableGrid(t figure.Table, language figure.Language) [][]cell {
	grid := make([][]cell, 1+len(t.Rows))
	for c, column := range t.Columns {
		first, second := []cell{heading(column.Name, column.Numeric)}, make([]cell, len(grid))
		isFigures := column.Numeric && !slices.Contains(t.Verbatim, c)
		for r, row := range t.Rows {
			text := outline.Cell(row, c)
			first = append(first, cell{text, look{wrapped: true, rightward: column.Numeric}})
			if text == "" || isFigures && text == figure.Missing {
				first[1+r].value = nil
			}
			if !slices.Contains(t.Verbatim, c) {
				first[1+r] = dateOr(first[1+r], text)
			}
			parts := figures.FindStringSubmatch(text)
			if !isFigures || parts == nil {
				continue
			}
			first[1+r] = number(parts[1], "", "")
			if inBrackets, joint, other := parts[2], parts[3], parts[4]; inBrackets != "" {
				second[0], second[1+r] = heading(column.Name+language.Pick(" (in brackets)", "（括号内）"), true), number(inBrackets, "(", ")")
			} else if other != "" {
				second[0], second[1+r] = heading(column.Name+language.Pick(" ("+joint+")", "（"+joint+"）"), true), number(other, joint+" ", "")
			}
		}
		for r := range grid {
			if grid[r] = append(grid[r], first[r]); second[0].value != nil {
				grid[r] = append(grid[r], second[r])
			}
		}
	}
	return grid
}

// printed matches a number that a spreadsheet holds exactly. A leading zero marks a code, which stays text.
const printed = `([-+]?(?:0|[1-9]\d{0,14}|[1-9]\d{0,2}(?:,\d{3}){1,4})(?:\.\d+)?(?:e[-+]\d\d)?%?)`

var figures = regexp.MustCompile(`^` + printed + `(?: ?[(（]` + printed + `[)）]| ?(to|至|±) ?` + printed + `)?$`)

// number reads a printed number, and gives it the format that prints it again between two texts.
func number(text, before, after string) cell {
	digits, isPercent := strings.CutSuffix(strings.ReplaceAll(text, ",", ""), "%")
	value, _ := strconv.ParseFloat(digits, 64) // the pattern has checked it
	mantissa, _, hasExponent := strings.Cut(digits, "e")
	format := "0"
	if strings.Contains(text, ",") {
		format = "#,##0"
	}
	if _, decimals, found := strings.Cut(mantissa, "."); found {
		format += "." + strings.Repeat("0", len(decimals))
	}
	if hasExponent {
		format += "E+00"
	}
	if isPercent {
		value, format = value/100, format+"%"
	}
	if text[0] == '+' || before != "" {
		between := func(before string) string { return strings.ReplaceAll(`"`+before+`"`+format+`"`+after+`"`, `""`, "") }
		plus := text[:strings.IndexFunc(text, func(r rune) bool { return r != '+' })]
		format = between(before+plus) + ";" + between(before+"-")
	}
	return cell{value, look{format: format}}
}
