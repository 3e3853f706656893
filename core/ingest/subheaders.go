package ingest

import (
	"strings"
	"unicode"
)

// skipSubheaders takes the rows of names, units and other facts that CSMAR and Wind put under a header.
// The units count as if the header had stated them.
func (f *file) skipSubheaders() {
	const most = 12
	rows := 0
	for _, row := range f.table.Preview[:min(len(f.table.Preview), most)] {
		if row.Fault != "" {
			break
		}
		texts := row.Texts()
		names, units, filled := 0, map[int]string{}, 0
		for i, text := range texts {
			if text == "" {
				continue
			}
			filled++
			if unit, ok := f.names.unitNamed(text); ok {
				units[i] = unit
			} else if f.names.knows(text) {
				names++
			}
		}
		labelled := texts[0] != "" && among(f.names.Words.RowLabels, texts[0]) && f.kind != "texts"
		telling := names + len(units)
		if !labelled && (telling < 2 || 3*telling < filled || strings.ContainsFunc(strings.Join(texts, ""), unicode.IsDigit)) {
			break
		}
		if rows++; len(units) > 0 && names == 0 {
			f.units = units
		}
	}
	f.table.SkipRows(rows)
}

// unitNamed returns the unit that a cell names, which is "" for one that says there is none.
func (v vocabulary) unitNamed(text string) (string, bool) {
	const longestUnit = 24
	if len(text) > longestUnit {
		return "", false
	}
	if among(v.Words.NoUnit, text) {
		return "", headerKey(text) != ""
	}
	unit, _, _ := strings.Cut(strings.Trim(text, "()（）[]"), "/") // 元/股
	_, known := unitScale(v.Units, unit)
	return unit, known && headerKey(unit) != ""
}
