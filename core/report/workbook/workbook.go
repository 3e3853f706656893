// Package workbook writes a report as xlsx: a cover, and a sheet for each table and chart.
package workbook

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/rivo/uniseg"
	"github.com/xuri/excelize/v2"

	"tidings/core/report/graph"
	"tidings/core/report/outline"
	"tidings/core/report/typeset"
)

// look is how a cell is shown.
type look struct {
	format                   string
	title, heading, muted    bool
	link, wrapped, rightward bool
}

// cell holds a string, a float64, a time.Time or nil. A string is never a formula.
type cell struct {
	value any
	look
}

// book is a workbook being written. It keeps the first error.
type book struct {
	*excelize.File
	report outline.Report
	styles map[look]int
	err    error
}

// Write writes the report.
func Write(w io.Writer, r outline.Report) error {
	b := &book{File: excelize.NewFile(), report: r, styles: map[look]int{}}
	b.check(b.SetDocProps(&excelize.DocProperties{Title: r.Title, Creator: "Tidings"}))
	b.cover()
	for _, e := range r.Exhibits() {
		b.exhibit(e)
	}
	if b.err == nil {
		b.check(b.Write(w))
	}
	return errors.Join(b.err, b.Close())
}

func (b *book) check(err error) { b.err = cmp.Or(b.err, err) }

// cover holds the title block, the summary, the warnings, a link to each sheet, and the conventions.
func (b *book) cover() {
	const width = 120
	r, name := b.report, b.report.KeyPoints
	b.check(b.SetSheetName(b.GetSheetName(0), name))
	b.check(b.SetColWidth(name, "A", "A", width))
	row := 0
	add := func(text string, l look) string {
		row++
		place := fmt.Sprint("A", row)
		l.wrapped = true
		b.check(b.SetCellStr(name, place, text))
		b.check(b.SetCellStyle(name, place, place, b.style(cell{text, l})))
		return place
	}
	list := func(heading string, sentences []string) {
		if len(sentences) > 0 {
			row++
			add(heading, look{heading: true})
		}
		for _, sentence := range sentences {
			add(sentence, look{})
		}
	}
	add(r.Title, look{title: true})
	add(r.Subtitle, look{})
	add(r.Date+" · "+b.source(), look{muted: true})
	list(r.KeyPoints, r.Abstract)
	list(r.Cautions, r.Warnings)
	row++
	add(r.Contents, look{heading: true})
	for _, e := range r.Exhibits() {
		target := "'" + sheetName(e) + "'!A1"
		b.check(b.SetCellHyperLink(name, add(e.Label+" "+e.Title, look{link: true}), target, "Location"))
	}
	for _, section := range r.Sections {
		list(section.Name, section.Sentences)
	}
}

func (b *book) source() string {
	if b.report.Synthetic {
		return graph.SyntheticMark + " · " + b.report.Source
	}
	return b.report.Source
}

// exhibit writes the title, the note and the source on a row each, and then the values under their frozen headings.
func (b *book) exhibit(e outline.Exhibit) {
	name := sheetName(e)
	var grid [][]cell
	if e.Table != nil {
		grid = tableGrid(*e.Table, b.report.Language)
	} else {
		grid = chartGrid(*e.Chart)
		e.Note = strings.TrimSpace(e.Note + " " + e.Chart.Empty)
		if e.Chart.YLabel != "" {
			e.Title += " · " + e.Chart.YLabel
		}
	}
	above := [][]cell{{{e.Label + " " + e.Title, look{title: true}}}, {{e.Note, look{muted: true}}}, {{b.source(), look{muted: true}}}}
	b.stream(name, above, grid)
}

func (b *book) stream(name string, above, grid [][]cell) {
	_, err := b.NewSheet(name)
	b.check(err)
	stream, err := b.NewStreamWriter(name)
	if b.check(err); b.err != nil {
		return
	}
	frozen := len(above) + 1
	b.check(stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: frozen, TopLeftCell: fmt.Sprint("A", frozen+1), ActivePane: "bottomLeft"}))
	for column := range grid[0] {
		b.check(stream.SetColWidth(column+1, column+1, columnWidth(grid, column)))
	}
	for r, row := range append(above, grid...) {
		cells := make([]any, len(row))
		for i, c := range row {
			cells[i] = excelize.Cell{Value: c.value, StyleID: b.style(c)}
		}
		b.check(stream.SetRow(fmt.Sprint("A", r+1), cells))
	}
	b.check(stream.Flush())
}

// columnWidth is in digits.
func columnWidth(grid [][]cell, column int) float64 {
	const least, most, mostHeading = 12, 80, 24
	width := 0
	for r, row := range grid {
		text, _ := row[column].value.(string)
		if width = max(width, uniseg.StringWidth(text)+2); r == 0 {
			width = min(width, mostHeading)
		}
	}
	return float64(min(max(width, least), most))
}

func (b *book) style(c cell) int {
	// The text format keeps such a cell from turning into a formula when someone edits it.
	if text, _ := c.value.(string); text != "" && strings.ContainsRune("=+-@", rune(text[0])) {
		c.format = "@"
	}
	if id, known := b.styles[c.look]; known {
		return id
	}
	style := excelize.Style{Font: &excelize.Font{Size: 10}, Alignment: &excelize.Alignment{Vertical: "top", WrapText: c.wrapped}}
	if c.format != "" {
		style.CustomNumFmt = &c.format
	}
	if c.rightward {
		style.Alignment.Horizontal = "right"
	}
	switch {
	case c.title:
		style.Font = &excelize.Font{Size: 13, Bold: true, Color: typeset.Hex(typeset.Accent)}
	case c.heading:
		style.Font.Bold, style.Font.Color = true, typeset.Hex(typeset.Paper)
		style.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{typeset.Hex(typeset.Accent)}}
	case c.muted:
		style.Font.Color = typeset.Hex(typeset.Muted)
	case c.link:
		style.Font.Color, style.Font.Underline = typeset.Hex(typeset.Accent), "single"
	}
	id, err := b.NewStyle(&style)
	b.check(err)
	b.styles[c.look] = id
	return id
}

// sheetName is an exhibit's label, which makes it unique, and as much of its title as a name may hold.
func sheetName(e outline.Exhibit) string {
	words := strings.FieldsFunc(e.Label+" "+e.Title, func(r rune) bool { return !unicode.IsGraphic(r) || strings.ContainsRune(` :\/?*[]'`, r) })
	name := []rune(strings.Join(words, " "))
	name = name[:min(len(name), excelize.MaxSheetNameLength)]
	for len(utf16.Encode(name)) > excelize.MaxSheetNameLength {
		name = name[:len(name)-1]
	}
	return strings.TrimSpace(string(name))
}
