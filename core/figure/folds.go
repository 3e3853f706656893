package figure

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tidings/core/market"
	"tidings/core/store"
	"tidings/core/study"
)

// Folds shows the folds of a run, planned or finished, on a timeline and in a table.
type Folds struct {
	Schedule []study.Fold `json:"schedule"`
	Lanes    [][]Span     `json:"lanes" doc:"The timeline's: one for each fold, in order of time"`
	Locked   string       `json:"locked,omitempty" doc:"The first day of the locked period"`
	Table    Table        `json:"table"`
}

// Span is a stretch of days in a fold, with both its ends.
type Span struct {
	Role    string `json:"role" enum:"train,validation,purge,test,skipped"`
	From    string `json:"from"`
	To      string `json:"to"`
	Samples int    `json:"samples"`
}

// NewFolds lays out a schedule.
func NewFolds(schedule []study.Fold, locks store.Locks) Folds {
	f := Folds{Schedule: schedule, Table: FoldTable(schedule)}
	if lock := locks.Closed(); lock != nil {
		f.Locked = lock.From.String()
	}
	for _, fold := range schedule {
		f.Lanes = append(f.Lanes, lane(fold))
	}
	return f
}

func lane(f study.Fold) []Span {
	if f.Skipped != "" {
		return []Span{{"skipped", f.TestFrom, f.TestTo, f.Test}}
	}
	beforeValidation, beforeTest := f.Purged()
	spans := []Span{
		{"train", f.TrainFrom, f.TrainTo, f.Train}, purge(f.TrainTo, f.ValidationFrom, beforeValidation),
		{"validation", f.ValidationFrom, f.ValidationTo, f.Validation}, purge(f.ValidationTo, f.TestFrom, beforeTest),
		{"test", f.TestFrom, f.TestTo, f.Test},
	}
	return slices.DeleteFunc(spans, func(s Span) bool { return s.From == "" })
}

// purge is the days between two spans, if samples were dropped there. Otherwise those days merely have no text.
func purge(after, before string, samples int) Span {
	last, err := market.ParseDate(after)
	next, nextErr := market.ParseDate(before)
	if err != nil || nextErr != nil || samples == 0 || last+1 >= next {
		return Span{}
	}
	return Span{"purge", (last + 1).String(), (next - 1).String(), samples}
}

// FoldTable lists the days and samples of each fold, and what became of its model.
func FoldTable(schedule []study.Fold) Table {
	table := Table{Title: "Folds", Rows: [][]string{}, Columns: []Column{
		{"Fold", true}, {Name: "Trains"}, {Name: "Validates"}, {Name: "Tests"},
		{"N train", true}, {"N validation", true}, {"N purged", true}, {"N test", true},
	}}
	if slices.ContainsFunc(schedule, func(f study.Fold) bool { return foldOutcome(f) != "" }) {
		table.Columns = append(table.Columns, Column{Name: "Model"})
	}
	for _, f := range schedule {
		beforeValidation, beforeTest := f.Purged()
		table.Rows = append(table.Rows, []string{
			strconv.Itoa(f.Number), dayRange(f.TrainFrom, f.TrainTo), dayRange(f.ValidationFrom, f.ValidationTo), dayRange(f.TestFrom, f.TestTo),
			strconv.Itoa(f.Train), strconv.Itoa(f.Validation), strconv.Itoa(beforeValidation + beforeTest), strconv.Itoa(f.Test), foldOutcome(f),
		}[:len(table.Columns)])
	}
	return table
}

func dayRange(from, to string) string {
	if from == "" {
		return Missing
	}
	return fmt.Sprintf("%s to %s", from, to)
}

func foldOutcome(f study.Fold) string {
	switch {
	case f.Skipped != "":
		return fmt.Sprintf("Skipped: %s", f.Skipped)
	case f.Fit == "":
		return f.Warning
	case f.Reused:
		return strings.TrimSpace("Reused. " + f.Warning)
	}
	return strings.TrimSpace(fmt.Sprintf("Fitted in %.1f s. ", f.Seconds) + f.Warning)
}
