package figure

import (
	"fmt"
	"strings"

	"tidings/core/study"
	"tidings/plugins/sdk"
)

const (
	termsTabled = 20  // of a text, in its own table
	widestHeat  = 130 // columns: a window of the usual length
)

// ExplanationSheet shows one text as each of one or more models reads it.
func ExplanationSheet(explanations []study.Explanation, synthetic bool) Sheet {
	sheet := Sheet{Title: "Explanation of a text", Synthetic: synthetic, Summary: []Table{scoresTable(explanations)}}
	var names []string
	var heats []Chart
	for i, e := range explanations {
		name := modelName(e.Run, e.Fold)
		names, sheet.Warnings = append(names, name), append(sheet.Warnings, e.Warnings...)
		if e.Score == nil {
			sheet.Warnings = append(sheet.Warnings, name+" has no opinion: it knows nothing in this text.")
			continue
		}
		for _, term := range e.Terms[:min(len(e.Terms), termsTabled)] {
			sheet.Names = append(sheet.Names, shortLine(term.Term, longestHeadline))
		}
		passage := passageChart(e.Pieces, e.Signed)
		passage.ID, passage.Title, passage.Note = fmt.Sprint("text-", i+1), fmt.Sprintf("%s: score %s", name, Significant(*e.Score)), e.Note
		sheet.Charts, sheet.Summary = append(sheet.Charts, passage), append(sheet.Summary, termsTable(name, e))
		for j, matrix := range e.Matrices {
			heat := heatChart(matrix)
			heat.ID, heat.Note = fmt.Sprintf("heat-%d-%d", i+1, j+1), name+"."
			heats = append(heats, heat)
		}
	}
	sheet.Subtitle, sheet.Charts = "by "+strings.Join(names, " and "), append(sheet.Charts, heats...)
	sheet.Conventions = []string{
		"The text is scored as one new document. Shades are relative within one model's text, and each plugin's score has its own scale.",
		"With several seeds, the score and the weights are their means, and a heat map is the first seed's.",
	}
	return sheet
}

func modelName(run string, fold int) string {
	if fold == 0 {
		return run
	}
	return fmt.Sprintf("%s, fold %d", run, fold)
}

func scoresTable(explanations []study.Explanation) Table {
	table := Table{Title: "Scores", Columns: []Column{{Name: "Model"}, {Name: "Method"}, {Name: "Score", Numeric: true}}, Verbatim: []int{1}}
	if edit := explanations[0].Edit; edit != nil {
		table.Columns = append(table.Columns, Column{Name: "Before the edit", Numeric: true}, Column{Name: "Change", Numeric: true})
		table.Note = "Before the edit: " + shortLine(edit.Was, 200)
	}
	for _, e := range explanations {
		row := []string{modelName(e.Run, e.Fold), e.Method, optional(e.Score)}
		if e.Edit != nil {
			row = append(row, optional(e.Edit.Score), optional(e.Edit.Change))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func optional(v *float64) string {
	if v == nil {
		return Missing
	}
	return Significant(*v)
}

// termsTable lists the heaviest terms and, where they add up to it, the rest of the score.
func termsTable(name string, e study.Explanation) Table {
	table := Table{Title: "Heaviest terms: " + name, Columns: []Column{{Name: "Term"}, {Name: "Times", Numeric: true}, {Name: "Weight", Numeric: true}}}
	others, miss := 0.0, *e.Score-e.Base
	for i, term := range e.Terms {
		if miss -= term.Weight; i < termsTabled {
			table.Rows = append(table.Rows, []string{shortLine(term.Term, longestHeadline), fmt.Sprint(term.Count), Significant(term.Weight)})
		} else {
			others += term.Weight
		}
	}
	add := func(label string, value float64) {
		table.Rows = append(table.Rows, []string{"(" + label + ")", "", Significant(value)})
	}
	if len(e.Terms) > termsTabled {
		add(fmt.Sprint(len(e.Terms)-termsTabled, " more"), others)
	}
	if sdk.AddsUp(e.Method) {
		table.Columns[2].Name = "Contribution"
		if add("base", e.Base); e.Method == sdk.IntegratedGradients {
			add("the integral's error", miss)
		}
		add("score", *e.Score)
	}
	return table
}

func passageChart(pieces []study.Piece, signed bool) Chart {
	chart := Chart{Kind: Passage, Unit: Number, Pieces: pieces, Series: []Series{{Name: "the deeper, the more heeded", Color: FactorColor(0)}}}
	if signed {
		chart.Series = []Series{{Name: "raises the score", Color: RisingColor}, {Name: "lowers it", Color: FallingColor}}
	}
	return chart
}

func heatChart(m study.Matrix) Chart {
	chart := Chart{Title: m.Name, Kind: Heat, Unit: Number, XLabel: m.Columns.Name, YLabel: m.Rows.Name}
	if min(len(m.Rows.Labels), len(m.Columns.Labels)) > widestHeat {
		chart.Empty = fmt.Sprintf("%d rows by %d columns are too many to draw; --json has the numbers.", len(m.Rows.Labels), len(m.Columns.Labels))
		return chart
	}
	chart.X = m.Columns.Labels
	for i, row := range m.Values {
		chart.Series = append(chart.Series, Series{Name: m.Rows.Labels[i], Verbatim: true, Color: FactorColor(0), Y: points(row)})
	}
	return chart
}
