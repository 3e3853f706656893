// Package outline orders and numbers the parts of a report, so that every format has the same ones.
package outline

import (
	"fmt"
	"slices"
	"time"

	"tidings/core/figure"
)

// Report is a sheet arranged for print.
type Report struct {
	figure.Sheet
	Words
	Date     string
	Source   string
	Sections []Section
}

// Section holds exhibits or numbered sentences.
type Section struct {
	Number, Name string
	Exhibits     []Exhibit
	Sentences    []string
}

// Exhibit is a numbered table or figure.
type Exhibit struct {
	Label, Title, Note string
	Table              *figure.Table
	Chart              *figure.Chart
}

// longTable is the most rows that may stand between a reader and the charts.
const longTable = 40

// New arranges a sheet as of a day. The first chart follows the first table, and long tables move to the appendix.
func New(sheet figure.Sheet, day time.Time) Report {
	pick := sheet.Language.Pick
	r := Report{Sheet: sheet, Words: WordsIn(sheet.Language), Source: Source(sheet.Language, sheet.Sources, sheet.Synthetic)}
	r.Date = day.Format(pick("2 January 2006", "2006年1月2日"))
	var results, charts, appendix []Exhibit
	for i, table := range slices.Concat(sheet.Summary, sheet.Appendix) {
		table = upright(table)
		exhibit := Exhibit{Title: table.Title, Note: table.Note, Table: &table}
		if i == 0 && len(sheet.Summary) > 0 || i < len(sheet.Summary) && len(table.Rows) <= longTable {
			results = append(results, exhibit)
		} else {
			appendix = append(appendix, exhibit)
		}
	}
	for _, chart := range sheet.Charts {
		chart.Language = sheet.Language
		charts = append(charts, Exhibit{Title: chart.Title, Note: chart.Note, Chart: &chart})
	}
	if len(results) > 1 && len(charts) > 1 {
		results, charts = slices.Insert(results, 1, charts[0]), charts[1:]
	}
	r.Sections = slices.DeleteFunc([]Section{
		{Name: pick("Results", "主要结果"), Exhibits: results},
		{Name: pick("Charts", "图表"), Exhibits: charts},
		{Name: pick("Conventions", "口径说明"), Sentences: sheet.Conventions},
		{Name: pick("Appendix", "附录"), Exhibits: appendix},
	}, func(s Section) bool { return len(s.Exhibits)+len(s.Sentences) == 0 })
	r.number()
	return r
}

func (r Report) number() {
	pick, tables, figures := r.Language.Pick, 0, 0
	for s, section := range r.Sections {
		r.Sections[s].Number = pick(fmt.Sprint(s+1, ". "), string([]rune("一二三四")[s])+"、")
		for i, exhibit := range section.Exhibits {
			if exhibit.Table != nil {
				tables++
				section.Exhibits[i].Label = fmt.Sprint(pick("Table ", "表 "), tables)
			} else {
				figures++
				section.Exhibits[i].Label = fmt.Sprint(pick("Figure ", "图 "), figures)
			}
		}
	}
}

// Exhibits lists every table and figure in order.
func (r Report) Exhibits() (all []Exhibit) {
	for _, section := range r.Sections {
		all = append(all, section.Exhibits...)
	}
	return all
}

// IsLong reports whether a reader needs a list of contents.
func (r Report) IsLong() bool { return len(r.Exhibits()) > 12 }

// upright turns a grid of numbers with a column for each of many names, so that each has a row.
func upright(table figure.Table) figure.Table {
	const wide = 9
	if len(table.Columns) <= max(wide, len(table.Rows)+1) || len(table.Rows) == 0 || table.Columns[0].Name != "" ||
		slices.ContainsFunc(table.Columns[1:], func(c figure.Column) bool { return !c.Numeric }) {
		return table
	}
	turned := figure.Table{Title: table.Title, Note: table.Note, Columns: []figure.Column{{}}}
	for _, row := range table.Rows {
		turned.Columns = append(turned.Columns, figure.Column{Name: Cell(row, 0), Numeric: true})
	}
	for c := 1; c < len(table.Columns); c++ {
		cells := []string{table.Columns[c].Name}
		for _, row := range table.Rows {
			cells = append(cells, Cell(row, c))
		}
		turned.Rows = append(turned.Rows, cells)
	}
	return turned
}

// Cell returns a row's cell, which is blank beyond the end of a short row.
func Cell(row []string, index int) string {
	if index < len(row) {
		return row[index]
	}
	return ""
}
