package figure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tidings/core/econ"
	"tidings/core/study"
	"tidings/plugins/sdk"
)

const (
	namesListed   = 8  // of each sign, in a fold's row
	namesCompared = 50 // between neighbouring folds
	// namesInFront is how many findings have their folds in the summary and the chart; the rest go to the appendix.
	namesInFront = 2
)

// RunFindingsSheet shows the findings of one fold, and how they change across all the folds.
func RunFindingsSheet(run study.Record, shown study.Lesson, all []study.Lesson) Sheet {
	subtitle := fmt.Sprintf("%s on %s · fold %d of %d, tested from %s", run.Plugin, run.Spec.Texts, shown.Fold, len(run.Schedule), shown.TestFrom)
	if run.Sweep != nil {
		subtitle += " · " + run.Sweep.Chosen(shown.Fold).Label
	}
	sheet := FindingsSheet("Findings of "+run.Name, subtitle, withAllPeriods(shown.Findings, all), run.Synthetic)
	if sheet.Names = runNames(run); len(run.Spec.Seeds) > 1 {
		sheet.Conventions = append(sheet.Conventions, fmt.Sprintf("The run averages %d seeds; these are the findings of seed %d.", len(run.Spec.Seeds), run.Seed))
	}
	if doubts := run.Doubts(run.Last); doubts != "" {
		sheet.Warnings = append(sheet.Warnings, doubts)
	}
	if len(all) > 1 {
		addFolds(&sheet, all)
	}
	return sheet
}

// withAllPeriods gives each table of periods those of every fold.
func withAllPeriods(findings []sdk.Finding, all []study.Lesson) []sdk.Finding {
	findings = slices.Clone(findings)
	for i, f := range findings {
		if f.Chart != sdk.ChartPeriods {
			continue
		}
		var columns []sdk.Column
		for _, version := range versionsOf(f.Title, all) {
			if slices.Equal(version.Labels, f.Labels) {
				columns = append(columns, version.Columns...)
			}
		}
		slices.SortStableFunc(columns, func(a, b sdk.Column) int {
			return cmp.Or(strings.Compare(a.Name, b.Name), slices.Compare(b.Values, a.Values))
		})
		findings[i].Columns = slices.CompactFunc(columns, func(a, b sdk.Column) bool { return a.Name == b.Name })
		findings[i].Note += " Each period is from the fold that has most of it."
	}
	return findings
}

func addFolds(sheet *Sheet, all []study.Lesson) {
	overlaps := Chart{
		ID: "overlap-by-fold", Title: "Overlap with the fold before", Kind: Curve, Unit: Percent, YLabel: "Names kept",
		Note: fmt.Sprintf("The share of a fold's %d heaviest names that are among the previous fold's, with the same sign. Folds share training data, which raises it.", namesCompared),
	}
	for _, lesson := range all[1:] {
		overlaps.X = append(overlaps.X, fmt.Sprint("Fold ", lesson.Fold))
	}
	marks := foldTable("Chosen in each fold", all)
	marks.Note = "Each cell names the row that the fold marked in that finding, not its value. A dash means that it marked none."
	for _, finding := range distinctFindings(all) {
		versions := versionsOf(finding.Title, all)
		if slices.ContainsFunc(versions, func(f sdk.Finding) bool { return f.Mark != "" }) {
			addColumn(&marks, Column{Name: finding.Title, Numeric: true}, func(i int) string { return versions[i].Mark })
		}
		if !listsNames(finding) {
			continue
		}
		if table, kept := namesByFold(finding.Title, versions, all); len(overlaps.Series) < namesInFront {
			sheet.Summary = append(sheet.Summary, table)
			overlaps.Series = append(overlaps.Series, Series{Name: finding.Title, Color: FactorColor(len(overlaps.Series)), Y: kept[1:]})
		} else {
			sheet.Appendix = append(sheet.Appendix, table)
		}
	}
	if len(marks.Columns) > 2 {
		sheet.Summary = append(sheet.Summary, marks)
	}
	if len(overlaps.Series) > 0 {
		sheet.Charts = append(sheet.Charts, overlaps)
	}
}

// distinctFindings returns one finding of each title, in the order of the fold that has the most.
func distinctFindings(all []study.Lesson) (distinct []sdk.Finding) {
	fullestFirst := func(a, b study.Lesson) int { return len(b.Findings) - len(a.Findings) }
	for _, lesson := range slices.SortedStableFunc(slices.Values(all), fullestFirst) {
		for _, finding := range lesson.Findings {
			if !slices.ContainsFunc(distinct, func(f sdk.Finding) bool { return f.Title == finding.Title }) {
				distinct = append(distinct, finding)
			}
		}
	}
	return distinct
}

// versionsOf returns each fold's finding of a title, or the zero Finding.
func versionsOf(title string, all []study.Lesson) []sdk.Finding {
	versions := make([]sdk.Finding, len(all))
	for i, lesson := range all {
		if at := slices.IndexFunc(lesson.Findings, func(f sdk.Finding) bool { return f.Title == title }); at >= 0 {
			versions[i] = lesson.Findings[at]
		}
	}
	return versions
}

func foldTable(title string, all []study.Lesson) Table {
	table := Table{Title: title, Columns: []Column{{Name: "Fold", Numeric: true}, {Name: "Tested from"}}}
	for _, lesson := range all {
		table.Rows = append(table.Rows, []string{fmt.Sprint(lesson.Fold), lesson.TestFrom})
	}
	return table
}

func addColumn(table *Table, column Column, cell func(row int) string) {
	table.Columns = append(table.Columns, column)
	for i := range table.Rows {
		table.Rows[i] = append(table.Rows[i], cmp.Or(cell(i), Missing))
	}
}

// namesByFold lists each fold's heaviest names, and the share of them kept from the fold before.
func namesByFold(title string, versions []sdk.Finding, all []study.Lesson) (Table, []*float64) {
	ranked, kept := make([][]weighted, len(versions)), make([]*float64, len(versions))
	for i, f := range versions {
		if listsNames(f) {
			ranked[i] = heaviest(f.Labels, f.Columns[0].Values, len(f.Labels))
		}
		if i > 0 {
			kept[i] = econ.Number(overlap(ranked[i], ranked[i-1]))
		}
	}
	table := foldTable(title+", by fold", all)
	addColumn(&table, Column{Name: "Overlap", Numeric: true}, func(i int) string { return percent(kept[i]) })
	sides := []weighted{{"Heaviest", 1}} // such as attention, which has no direction
	if slices.ContainsFunc(slices.Concat(ranked...), func(w weighted) bool { return w.weight < 0 }) {
		sides = []weighted{{"Most positive", 1}, {"Most negative", -1}}
	}
	for _, side := range sides {
		listed := make([]string, len(ranked))
		for i, list := range ranked {
			listed[i] = strings.Join(namesOfSign(list, side.weight), ", ")
		}
		if strings.Join(listed, "") != "" {
			table.Verbatim = append(table.Verbatim, len(table.Columns))
			addColumn(&table, Column{Name: side.name}, func(i int) string { return listed[i] })
		}
	}
	return table, kept
}

func namesOfSign(ranked []weighted, sign float64) (names []string) {
	for _, w := range ranked {
		if w.weight*sign > 0 && len(names) < namesListed {
			names = append(names, w.name)
		}
	}
	return names
}

// overlap is NaN where now is empty.
func overlap(now, before []weighted) float64 {
	now, before = now[:min(len(now), namesCompared)], before[:min(len(before), namesCompared)]
	var shared float64
	for _, w := range now {
		if slices.ContainsFunc(before, func(b weighted) bool { return b.name == w.name && b.weight > 0 == (w.weight > 0) }) {
			shared++
		}
	}
	return shared / float64(len(now))
}
