package figure

import (
	"fmt"
	"strings"

	"tidings/core/study"
)

func describeSweep(r study.Record) string {
	axes := make([]string, len(r.Sweep.Keys))
	for i, key := range r.Sweep.Keys {
		axes[i] = fmt.Sprint(key, " ", r.Spec.Grid[key])
	}
	when := "in each fold"
	if r.Spec.Choose == study.ChooseOnce {
		when = "before the first test day"
	}
	return fmt.Sprintf("%d settings of %s; one is chosen %s", len(r.Sweep.Settings), strings.Join(axes, " × "), when)
}

// ChoiceTable lists the setting that each fold of a sweep took.
func ChoiceTable(r study.Record) Table {
	table := Table{
		Title: "Choices", Columns: []Column{{Name: "Fold"}, {Name: "Tested from"}, {Name: "Validated on"}, {Name: "Setting"}},
		Note: "Each is the setting whose rank-weighted long-short earned most, before costs, in that validation period.",
	}
	for i, choice := range r.Sweep.Choices {
		setting := r.Sweep.Chosen(i + 1).Label
		switch settings := len(r.Sweep.Settings); {
		case choice.Rivals == 0:
			setting += " (the first, since none took a position)"
		case choice.Rivals < settings:
			setting += fmt.Sprintf(" (%d of %d took a position)", choice.Rivals, settings)
		}
		table.Rows = append(table.Rows, []string{fmt.Sprint(i + 1), r.Schedule[i].TestFrom, choice.From + " to " + choice.To, setting})
	}
	return table
}
