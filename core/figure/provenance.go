package figure

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"tidings/core/study"
	"tidings/core/tally"
)

// Origin says where a factor came from. One that is neither a run nor a control was imported.
type Origin struct {
	Name      string
	Run       *study.Record
	IsControl bool
}

// ProvenanceTitle heads the table of how the factors were made.
const ProvenanceTitle = "Provenance"

// Accounts returns the tables that close a sheet: what was left out of each factor, and how it was made.
func Accounts(origins []Origin, leftOut ...tally.Counts) []Table {
	return []Table{leftOutTable(origins, leftOut), provenance(origins)}
}

func leftOutTable(origins []Origin, tested []tally.Counts) Table {
	table := Table{Title: "Left out", Note: "Counts by reason, in making each factor and in testing it.", Columns: []Column{{}}, Rows: [][]string{}}
	made := make([]tally.Counts, len(origins))
	for i, origin := range origins {
		if table.Columns = append(table.Columns, Column{origin.Name, true}); origin.Run != nil {
			made[i] = origin.Run.LeftOut
		}
	}
	var reasons tally.Counts
	for _, c := range slices.Concat(slices.Concat(made, tested)...) {
		reasons.Add(c.Reason, c.Count)
	}
	for _, reason := range reasons {
		row := []string{reason.Reason}
		for i := range origins {
			row = append(row, count(made[i].Of(reason.Reason)+tested[i].Of(reason.Reason)))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func provenance(origins []Origin) Table {
	table := Table{Title: ProvenanceTitle, Columns: []Column{{Name: "Factor"}, {Name: "Item"}, {Name: "Value"}}, Verbatim: []int{0}}
	for _, origin := range origins {
		name, rows := origin.Name, [][]string{{"Source", "imported"}}
		if origin.IsControl {
			rows = [][]string{{"Source", "built-in control factor"}}
		} else if origin.Run != nil {
			rows = RunTable(*origin.Run).Rows
		}
		for _, row := range rows {
			table.Rows, name = append(table.Rows, append([]string{name}, row...)), ""
		}
	}
	return table
}

// RunTable describes how a run was made.
func RunTable(r study.Record) Table {
	table := Table{Title: "Run " + r.Name, Columns: []Column{{Name: "Item"}, {Name: "Value"}}}
	add := func(item, format string, args ...any) {
		table.Rows = append(table.Rows, []string{item, fmt.Sprintf(format, args...)})
	}
	aggregation := "each day's own scores"
	if r.Blend == nil {
		describeModel(r, add)
	} else {
		var terms []string
		for i, name := range r.Blend.Factors {
			terms = append(terms, fmt.Sprintf("%s (weight %g)", name, r.Blend.Weights[i]))
		}
		add("Blend of", "%s", strings.Join(terms, ", "))
		aggregation = "the mean of the clipped, standardised members that a stock has"
	}
	if r.Sweep != nil {
		aggregation = "in each test period, the chosen setting's"
	} else if r.Spec.Window > 0 {
		aggregation = fmt.Sprintf("%s over %d days", strings.ReplaceAll(r.Spec.Aggregate, "-", " "), r.Spec.Window)
	}
	add("Factor", "%s; %d values from %s to %s", aggregation, r.Values, r.First, r.Last)
	for _, outside := range r.Outside {
		add("Outside knowledge", "%s", outside)
	}
	add("Made", "%s in %.1f s, by Tidings %s", r.Started.Format(time.DateTime+" UTC"), r.Seconds, r.Tidings)
	return table
}

func describeModel(r study.Record, add func(item, format string, args ...any)) {
	s, seeds := r.Spec, fmt.Sprint("seed ", r.Seed)
	if len(s.Seeds) > 1 {
		seeds = fmt.Sprint("the mean of the seeds ", s.Seeds)
	}
	add("Plugin", "%s %s (binary %.12s), on %s in %s, %s", r.Plugin, r.Version, r.Binary, r.Device, r.Precision, seeds)
	add("Parameters", "%s", r.Params)
	if r.Sweep != nil {
		add("Sweep", "%s", describeSweep(r))
	}
	if s.TextShare > 0 && s.TextShare < 1 {
		add("Share of texts", "%s", percent(&s.TextShare))
	}
	add("Data", "texts %s (data hash %.12s), %d scores", s.Texts, r.DataHash, r.Samples)
	if r.Labels != "" {
		add("Labels", "%s", r.Labels)
	}
	if len(r.Revisions) > 0 {
		add("Revisions", "%s", r.Revisions)
	}
	if r.Folds > 0 {
		target := s.TargetName()
		if r.Sweep != nil {
			target = "chosen setting's targets"
		}
		history := fmt.Sprintf("%d months", s.TrainMonths)
		if s.TrainTexts != "" {
			history = "all earlier texts of " + s.TrainTexts
		}
		add("Training", "%d folds (%d reused) from %s, trained on the %s of %s, tested on %d months", r.Folds, r.Reused, s.Start, target, history, s.TestMonths)
	}
}
