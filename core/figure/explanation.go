package figure

import (
	"fmt"

	"tidings/core/study"
	"tidings/plugins/sdk"
)

// ExplanationTable lists the weight of each term and, where they add up to it, the base and the score.
func ExplanationTable(e study.Explanation) Table {
	table := Table{
		Title: "No opinion: the model knows nothing in this text", Note: e.Note, Rows: [][]string{},
		Columns: []Column{{Name: "Term"}, {Name: "Times", Numeric: true}, {Name: "Weight", Numeric: true}},
	}
	if e.Score == nil {
		return table
	}
	table.Title = "Score " + Significant(*e.Score)
	for _, term := range e.Terms {
		table.Rows = append(table.Rows, []string{term.Term, fmt.Sprint(term.Count), Significant(term.Weight)})
	}
	if e.Method == sdk.Contributions {
		table.Columns[2].Name = "Contribution"
		table.Rows = append(table.Rows, []string{"(base)", "", Significant(e.Base)}, []string{"(score)", "", Significant(*e.Score)})
	}
	return table
}
