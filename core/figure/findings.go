package figure

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tidings/plugins/sdk"
)

// barsShown is as many bars as have room for their names.
const barsShown = 10

// rowsInFront is the longest table that may come before the charts.
const rowsInFront = 20

// rowsOfFacts is the longest plain table whose labels are taken for the plugin's own. A longer one lists words of the texts.
const rowsOfFacts = 8

// FindingsSheet shows what one fit found: a table for each finding, and a chart where it hints at one.
func FindingsSheet(title, subtitle string, findings []sdk.Finding, synthetic bool) Sheet {
	sheet := Sheet{Title: title, Subtitle: subtitle, Synthetic: synthetic, Abstract: findingsAbstract(findings), Conventions: []string{
		"Findings describe what a model learned from its training data. They are no evidence that its scores predict returns.",
	}}
	for i, finding := range findings {
		chart, drawn := findingChart(finding, slices.ContainsFunc(findings, weighsAgainst))
		if !drawn {
			place := &sheet.Summary
			if len(finding.Labels) > rowsInFront {
				place = &sheet.Appendix
			}
			*place = append(*place, FindingTable(finding))
			continue
		}
		chart.ID, chart.Title, chart.Note = fmt.Sprintf("finding-%d", i+1), finding.Title, strings.TrimSpace(finding.Note+" "+chart.Note)
		if len(chart.X) == 0 {
			chart.Empty = "The model found none."
		}
		sheet.Charts, sheet.Appendix = append(sheet.Charts, chart), append(sheet.Appendix, FindingTable(finding))
	}
	return sheet
}

// listsNames reports whether a finding's rows are names with weights, such as words.
func listsNames(f sdk.Finding) bool {
	return len(f.Columns) > 0 && (f.Chart == sdk.ChartCloud || f.Chart == sdk.ChartBars)
}

// weighsAgainst reports whether a finding gives a name a negative weight, as attention never does.
func weighsAgainst(f sdk.Finding) bool {
	return listsNames(f) && slices.ContainsFunc(f.Columns[0].Values, func(weight float64) bool { return weight < 0 })
}

// findingChart draws a finding. If the fit's weights are signed, bars are coloured by their sign.
func findingChart(f sdk.Finding, signed bool) (chart Chart, drawn bool) {
	if len(f.Columns) == 0 {
		return chart, false
	}
	first := f.Columns[0]
	switch f.Chart {
	case sdk.ChartCloud:
		chart = WordCloud(f.Labels, first.Values)
		chart.Note = fmt.Sprintf("Size shows the magnitude of the %s; %d of %d are drawn.", first.Name, len(chart.Words), len(f.Labels))
	case sdk.ChartBars:
		chart = Chart{Kind: Bars, Unit: Number, YLabel: first.Name, Verbatim: true, Series: signs()}
		for _, w := range heaviest(f.Labels, first.Values, barsShown) {
			addSigned(&chart, w)
		}
		chart.Series = slices.DeleteFunc(chart.Series, func(s Series) bool { return cmp.Or(s.Y...) == nil })
		if !signed && len(chart.Series) > 0 {
			chart.Series[0].Name, chart.Series[0].Color = first.Name, FactorColor(0)
		}
		if len(chart.X) < len(f.Labels) {
			chart.Note = fmt.Sprintf("The %d heaviest of %d.", len(chart.X), len(f.Labels))
		}
	case sdk.ChartLines:
		chart = Chart{Kind: Curve, Unit: Number, X: f.Labels}
		for i, column := range f.Columns {
			chart.Series = append(chart.Series, Series{Name: column.Name, Color: FactorColor(i), Y: points(column.Values)})
		}
		chart.Mark = f.Mark
	default:
		return chart, false
	}
	return chart, true
}

// FindingTable writes a finding's values to four significant digits, and points out its marked row.
func FindingTable(f sdk.Finding) Table {
	table := Table{Title: f.Title, Note: f.Note, Columns: []Column{{}}, Rows: [][]string{}}
	if listsNames(f) || f.Chart == "" && f.Mark == "" && len(f.Labels) > rowsOfFacts {
		table.Verbatim = []int{0}
	}
	for _, column := range f.Columns {
		table.Columns = append(table.Columns, Column{Name: column.Name, Numeric: true})
	}
	for i, label := range f.Labels {
		row := append([]string{label}, slices.Repeat([]string{Missing}, len(f.Columns))...)
		if label == f.Mark && f.Mark != "" {
			row[0] += " (chosen)"
		}
		for c, column := range f.Columns {
			if i < len(column.Values) {
				row[1+c] = Significant(column.Values[i])
			}
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// Significant writes a value to four significant digits, and a large one in full.
func Significant(v float64) string {
	if v >= 1000 || v <= -1000 {
		return strconv.FormatFloat(v, 'f', 0, 64)
	}
	return strconv.FormatFloat(v, 'g', 4, 64)
}
