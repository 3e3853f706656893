package figure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tidings/core/study"
	"tidings/plugins/sdk"
)

const (
	termsListed     = 5  // of a text, in its row
	longestHeadline = 40 // characters
)

// StockExplanationSheet lists the days and texts behind a stock's scores on one date, with each text's heaviest words.
func StockExplanationSheet(run study.Record, e study.StockExplanation) Sheet {
	sheet := Sheet{
		Title: fmt.Sprintf("%s on %s", e.Ticker, e.Date), Subtitle: "scored by " + e.Run, Synthetic: run.Synthetic, Warnings: e.Warnings,
		Conventions: stockConventions(run, e),
	}
	if run.Folds > 0 {
		sheet.Subtitle += fmt.Sprintf(", with the model of fold %d", e.Samples[0].Fold)
	}
	for i, s := range e.Samples {
		table := sampleTable(s)
		if len(e.Samples) > 1 {
			table.Title = fmt.Sprintf("Text %d of %d: score %s", i+1, len(e.Samples), Significant(s.Stored))
		}
		if sdk.AddsUp(s.Method) {
			table.Note = fmt.Sprintf("The weights and a base of %s add up to the score.", Significant(s.Base))
		}
		if e.Note == "" {
			table.Note = strings.TrimSpace(table.Note + " " + s.Note)
		}
		if sheet.Summary = append(sheet.Summary, table); len(s.Days) > 1 && s.Days[0].Weight != nil {
			sheet.Charts = append(sheet.Charts, daysChart(s))
		}
	}
	return sheet
}

func stockConventions(run study.Record, e study.StockExplanation) (conventions []string) {
	if e.Note != "" {
		conventions = append(conventions, e.Note)
	}
	conventions = append(conventions, "Times are the market's. A text from after one day's cut-off belongs to the next day.")
	if seeds := len(run.Spec.Seeds); seeds > 1 {
		conventions = append(conventions, fmt.Sprintf("The score and the weights are means over %d seeds.", seeds))
	}
	if run.Spec.Window > 0 {
		conventions = append(conventions, fmt.Sprintf("These are the scores that first count on this date; its factor value draws on those of %d days.", run.Spec.Window))
	}
	return conventions
}

func sampleTable(s study.ExplainedSample) Table {
	table := Table{Title: "Score " + Significant(s.Stored), Columns: []Column{
		{Name: "Day"}, {Name: "Day's weight", Numeric: true}, {Name: "Time"}, {Name: "Text's weight", Numeric: true}, {Name: "Title"}, {Name: "Heaviest words"},
	}, Verbatim: []int{4, 5}}
	for _, day := range s.Days {
		date, weight := day.Date, optional(day.Weight)
		if len(day.Texts) == 0 {
			table.Rows = append(table.Rows, []string{date, weight, "(no text)", "", "", ""})
		}
		for _, text := range day.Texts {
			var terms []string
			for _, term := range text.Terms[:min(len(text.Terms), termsListed)] {
				terms = append(terms, fmt.Sprintf("%s %.2g", term.Term, term.Weight))
			}
			table.Rows = append(table.Rows, []string{date, weight, text.Time, optional(text.Weight), headline(text), strings.Join(terms, ", ")})
			date, weight = "", ""
		}
	}
	return table
}

// headline is a text's title, or else its opening, on one short line.
func headline(text study.ExplainedText) string {
	var read strings.Builder
	for _, piece := range text.Pieces {
		read.WriteString(piece.Text)
	}
	return shortLine(cmp.Or(text.Title, read.String()), longestHeadline)
}

func shortLine(text string, longest int) string {
	line := []rune(strings.Join(strings.Fields(text), " "))
	if len(line) > longest {
		return string(line[:longest]) + "…"
	}
	return string(line)
}

func daysChart(s study.ExplainedSample) Chart {
	chart := Chart{ID: "weight-by-day", Title: "Weight by day", Kind: Bars, Unit: Number, YLabel: "Weight", Series: []Series{{Name: "Weight", Color: FactorColor(0)}}}
	for _, day := range slices.Backward(s.Days) {
		chart.X, chart.Series[0].Y = append(chart.X, day.Date[len("2006-"):]), append(chart.Series[0].Y, day.Weight)
	}
	return chart
}
