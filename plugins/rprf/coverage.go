package main

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"tidings/plugins/rprf/expression"
	"tidings/plugins/sdk"
)

// isDirectional reports whether an expression has a direction and matches outside the risk paragraph.
func isDirectional(e expression.Expression) bool {
	return e.Sign != 0 && e.Theme != expression.RiskTheme
}

// coverage says what share of each year's examples the expressions match, in all and by theme.
func (c columns) coverage(rows [][]int32, examples []sdk.Example) []sdk.Finding {
	type group struct {
		name  string
		holds func(expression.Expression) bool
	}
	groups := []group{{"any expression", func(expression.Expression) bool { return true }}, {"a directional one outside the risk paragraph", isDirectional}}
	for _, e := range c {
		if name := "theme " + e.Theme; e.Theme != "" && !slices.ContainsFunc(groups, func(g group) bool { return g.name == name }) {
			groups = append(groups, group{name, func(other expression.Expression) bool { return other.Theme == e.Theme }})
		}
	}
	counts := map[string][]float64{} // the reports, and then those in each group
	for _, e := range examples {
		year := "undated"
		if e.Day != 0 {
			year = strconv.Itoa(time.Unix(0, 0).UTC().AddDate(0, 0, e.Day).Year())
		}
		if counts[year] == nil {
			counts[year] = make([]float64, 1+len(groups))
		}
		count := counts[year]
		count[0]++
		for k, g := range groups {
			if slices.ContainsFunc(rows[e.Document()], func(column int32) bool { return g.holds(c[column]) }) {
				count[1+k]++
			}
		}
	}
	f := sdk.Finding{Title: "Expression coverage by year", Chart: sdk.ChartPeriods, Labels: []string{"reports"}, Note: "The share of the training and validation reports that match."}
	for _, g := range groups {
		f.Labels = append(f.Labels, g.name)
	}
	for _, year := range slices.Sorted(maps.Keys(counts)) {
		for k := range groups {
			counts[year][1+k] /= counts[year][0]
		}
		f.Columns = append(f.Columns, sdk.Column{Name: year, Values: counts[year]})
	}
	return []sdk.Finding{f}
}
