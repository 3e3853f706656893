// Package figure defines each chart and table once, as data. The window draws
// them with ECharts and package report draws them into files.
package figure

import "tidings/core/study"

// Kind is the form of a chart.
type Kind string

// The kinds of chart.
const (
	Lines Kind = "lines" // X holds rising dates, written YYYY-MM-DD
	Curve Kind = "curve" // X holds category names, evenly spaced and joined by lines
	Bars  Kind = "bars"  // X holds category names; the series stand side by side
	Cloud Kind = "cloud" // X holds words, each with a value in one series; Words says where they stand

	Scatter Kind = "scatter" // each series has Points, and X is empty
	Heat    Kind = "heat"    // X names the columns and each series is a row, shaded from white at 0 to its colour at the largest value
	Passage Kind = "passage" // Pieces is a text; the first series colours its positive shades and the second its negative ones
)

// Unit says how to print a value.
type Unit string

// The units of an axis.
const (
	Number  Unit = "number"
	Percent Unit = "percent" // 0.05 prints as 5%
	Count   Unit = "count"
)

// Language is the language that a sheet or chart is written in. A report's own words follow it.
type Language string

// The languages of a report. The zero value is English.
const (
	English Language = "en"
	Chinese Language = "zh"
)

// Pick returns the wording in this language.
func (l Language) Pick(english, chinese string) string {
	if l == Chinese {
		return chinese
	}
	return english
}

// Chart is everything needed to draw one figure.
type Chart struct {
	ID     string        `json:"id" doc:"Unique in its report, and safe as a file name"`
	Title  string        `json:"title"`
	Note   string        `json:"note" doc:"Conventions and warnings, printed with the chart wherever it goes"`
	Kind   Kind          `json:"kind" enum:"lines,curve,bars,cloud,scatter,heat,passage"`
	XLabel string        `json:"x_label,omitempty" doc:"Of a scatter or a heat map"`
	YLabel string        `json:"y_label"`
	Unit   Unit          `json:"unit" enum:"number,percent,count"`
	X      []string      `json:"x"`
	Series []Series      `json:"series"`
	Words  []Word        `json:"words,omitempty"`
	Pieces []study.Piece `json:"pieces,omitempty"`
	Mark   string        `json:"mark,omitempty" doc:"A category of a curve that was chosen, shown by an upright line"`
	// Verbatim says that X holds the user's own words, which are never translated.
	Verbatim bool `json:"verbatim,omitempty"`
	// Empty replaces the plot when there is nothing to draw, and says why.
	Empty string `json:"empty,omitempty"`
	// Language is that of a chart exported alone. In a report, the sheet's holds.
	Language Language `json:"language,omitempty" enum:"en,zh"`
	Sources  []string `json:"sources,omitempty" locale:"-" doc:"The files behind it, for its source line"`
}

// Series is one line or one set of bars.
type Series struct {
	Name   string     `json:"name"`
	Color  string     `json:"color" doc:"#rrggbb"`
	Dashed bool       `json:"dashed"`
	Dots   bool       `json:"dots,omitempty" doc:"Among lines: a dot at each value, and no line"`
	Y      []*float64 `json:"y" doc:"One value for each X; null is a gap"`
	// Low and High bound an interval around Y: a band along a line, or a whisker on a bar.
	Low    []*float64 `json:"low,omitempty"`
	High   []*float64 `json:"high,omitempty"`
	Points []Point    `json:"points,omitempty"`
	// Verbatim says that Name is the user's own word, which is never translated.
	Verbatim bool `json:"verbatim,omitempty"`
}

// Point is one dot of a scatter.
type Point struct {
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	Label string  `json:"label" doc:"What the dot stands for"`
}

// Table is a grid of values already formatted for reading.
type Table struct {
	Title   string     `json:"title"`
	Note    string     `json:"note"`
	Columns []Column   `json:"columns"`
	Rows    [][]string `json:"rows"`
	// Verbatim lists the columns that hold the user's own text, which is never translated.
	Verbatim []int `json:"verbatim,omitempty"`
	// Links has an entry for each row, or none. The window opens it when the row is clicked.
	Links []Link `json:"links,omitempty"`
	// Sortable tables may be reordered by any column.
	Sortable bool `json:"sortable,omitempty"`
}

// Link is what a row is about: a date, a stock, a stock on a date, or a text about a stock.
type Link struct {
	Date     string `json:"date,omitempty"`
	Ticker   string `json:"ticker,omitempty"`
	Document int64  `json:"document,omitempty"`
}

// Column heads one column of a Table.
type Column struct {
	Name    string `json:"name"`
	Numeric bool   `json:"numeric" doc:"Aligned to the right"`
}

// Sheet is a whole comparison, in reading order: the window shows it and a report prints it.
type Sheet struct {
	// Names are the user's words in it, such as classes, beyond the workspace's names. They are never translated.
	Names []string `json:"-" locale:"-"`

	Title     string   `json:"title"`
	Subtitle  string   `json:"subtitle"`
	Language  Language `json:"language,omitempty" enum:"en,zh"`
	Synthetic bool     `json:"synthetic" doc:"The data is generated; every page and chart must say so"`
	Abstract  []string `json:"abstract,omitempty" doc:"The findings in plain sentences, read first"`
	Warnings  []string `json:"warnings" doc:"What the reader must know before the numbers"`
	Summary   []Table  `json:"summary"`
	Charts    []Chart  `json:"charts"`
	// Conventions and Appendix close the sheet: how the numbers were made, and from what.
	Conventions []string `json:"conventions"`
	Appendix    []Table  `json:"appendix"`
	Sources     []string `json:"sources,omitempty" locale:"-" doc:"The files behind it, for the source lines of a report"`
}
