package figure

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"tidings/core/study"
)

const (
	longestDotLabel = 120 // characters
	plainColor      = "#b0b0b0"
)

// TextMapSheet draws a map of texts by label and by error, where they have labels, and by score.
func TextMapSheet(m study.TextMap, synthetic bool) Sheet {
	sheet := Sheet{
		Title: "Map of texts", Subtitle: fmt.Sprintf("%d texts, as %s reads them", len(m.Texts), modelName(m.Run, m.Fold)), Synthetic: synthetic, Warnings: m.Warnings,
		Conventions: []string{
			"A dot is a text. The axes are the first two principal components of the model's vectors, so texts that lie apart do differ, and ones that lie together may differ in what is not drawn.",
			"With several seeds, the vectors and scores are the first's.",
		},
	}
	for _, t := range m.Texts {
		sheet.Names = appendNew(sheet.Names, t.Label)
	}
	if len(m.LeftOut) > 0 {
		sheet.Conventions = append(sheet.Conventions, fmt.Sprintf("Left out: %s.", m.LeftOut))
	}
	if labels := labelGroups(m.Texts); len(labels) > 0 {
		unlabelled := dotGroup{"no label", "#4d4d4d", func(t study.MappedText) bool { return t.Label == "" }}
		errors := mapChart(m, "map-by-error", "By error", unlabelled,
			dotGroup{"right", plainColor, func(t study.MappedText) bool { return t.Label != "" && !t.Wrong }},
			dotGroup{"wrong", FactorColor(1), func(t study.MappedText) bool { return t.Wrong }})
		errors.Note = "The model's answer is its likeliest class or, if its classes are not the labels, the label nearest its score."
		sheet.Charts = []Chart{mapChart(m, "map-by-label", "By label", append([]dotGroup{unlabelled}, labels...)...), errors}
		sheet.Appendix = []Table{labelsTable(m.Texts, labels)}
	} else {
		sheet.Charts = []Chart{mapChart(m, "map-by-score", "By score",
			dotGroup{"below 0", FallingColor, func(t study.MappedText) bool { return t.Score < 0 }},
			dotGroup{"0 or above", RisingColor, func(t study.MappedText) bool { return t.Score >= 0 }})}
		sheet.Charts[0].Note = "The texts have no labels."
	}
	return sheet
}

// dotGroup is the texts of one colour.
type dotGroup struct {
	name, color string
	holds       func(study.MappedText) bool
}

// labelGroups has one group for each polarity, the most negative first.
func labelGroups(texts []study.MappedText) (groups []dotGroup) {
	names := map[float64]string{}
	for _, t := range texts {
		if t.Label != "" {
			names[t.Polarity] = cmp.Or(names[t.Polarity], t.Label)
		}
	}
	const mostLabels = 7
	if len(names) > mostLabels { // a continuous label
		return []dotGroup{
			{"negative label", FallingColor, func(t study.MappedText) bool { return t.Label != "" && t.Polarity < 0 }},
			{"neutral or positive label", RisingColor, func(t study.MappedText) bool { return t.Label != "" && t.Polarity >= 0 }},
		}
	}
	for _, polarity := range slices.Sorted(maps.Keys(names)) {
		groups = append(groups, dotGroup{names[polarity], polarityColor(polarity), func(t study.MappedText) bool { return t.Label != "" && t.Polarity == polarity }})
	}
	return groups
}

func polarityColor(polarity float64) string {
	switch {
	case polarity < -0.75:
		return FallingColor
	case polarity < 0:
		return "#6a3d9a"
	case polarity == 0:
		return "#8c8c8c"
	case polarity <= 0.75:
		return "#56b4e9"
	}
	return RisingColor
}

func mapChart(m study.TextMap, id, title string, groups ...dotGroup) Chart {
	chart := Chart{
		ID: id, Title: title, Kind: Scatter, Unit: Number,
		XLabel: fmt.Sprintf("First component, %s of the variance", percent(&m.Variance[0])), YLabel: "Second, " + percent(&m.Variance[1]),
	}
	for _, group := range groups {
		series := Series{Name: group.name, Color: group.color}
		for _, t := range m.Texts {
			if group.holds(t) {
				series.Points = append(series.Points, Point{t.X, t.Y, fmt.Sprintf("%s (%s)", shortLine(t.Text, longestDotLabel), Significant(t.Score))})
			}
		}
		if len(series.Points) > 0 {
			chart.Series = append(chart.Series, series)
		}
	}
	return chart
}

func labelsTable(texts []study.MappedText, labels []dotGroup) Table {
	table := Table{Title: "Texts on the map", Columns: []Column{{Name: "Label"}, {Name: "Texts", Numeric: true}, {Name: "Wrong", Numeric: true}}}
	for _, label := range labels {
		held := slices.DeleteFunc(slices.Clone(texts), func(t study.MappedText) bool { return !label.holds(t) })
		count := len(held)
		wrong := len(slices.DeleteFunc(held, func(t study.MappedText) bool { return !t.Wrong }))
		table.Rows = append(table.Rows, []string{label.name, fmt.Sprint(count), fmt.Sprint(wrong)})
	}
	return table
}
