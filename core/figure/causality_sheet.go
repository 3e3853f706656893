package figure

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"tidings/core/econ"
	"tidings/core/series"
	"tidings/core/tally"
)

// CausalitySheet lays out the tests of two series from a source.
func CausalitySheet(source string, a series.Analysis, synthetic bool) Sheet {
	sheet := analysisSheet(a, synthetic)
	sheet.Title = fmt.Sprintf("Lead and lag: %s and %s", a.Tested.Names[0], a.Tested.Names[1])
	sheet.Subtitle = fmt.Sprintf("%s · %s to %s · %d periods", source, a.From, a.To, a.Observations)
	for _, name := range a.Tested.Names {
		sheet.Names = append(sheet.Names, strings.TrimPrefix(name, "log "))
	}
	sheet.Charts = slices.Insert(sheet.Charts, 0, pairChart(a.Tested))
	sheet.Appendix = append(sheet.Appendix, leftOutTable([]Origin{{Name: "Count"}}, []tally.Counts{a.LeftOut}))
	sheet.Appendix[len(sheet.Appendix)-1].Note = ""
	return sheet
}

// analysisSheet holds the tests, if there are any. The dynamics on which the summary rests come first.
func analysisSheet(a series.Analysis, synthetic bool) Sheet {
	sheet := Sheet{Synthetic: synthetic, Warnings: a.Warnings, Summary: []Table{}, Charts: []Chart{}, Conventions: a.Conventions}
	if a.Causality == nil {
		return sheet
	}
	sheet.Abstract = a.Summary
	c, reliable := *a.Causality, a.Reliable()
	sheet.Summary = []Table{grangerTable(c), unitRootTable(c), johansenTable(c), varianceTable(reliable)}
	sheet.Charts = append(responseCharts("response", reliable, ""), varianceChart(reliable))
	sheet.Appendix = []Table{orderTable(reliable), coefficientTable(reliable)}
	if c.Differenced != nil {
		sheet.Charts = append(sheet.Charts, responseCharts("level-response", c.Dynamics, " From the VAR in levels, whose bands are unreliable with a unit root.")[:2]...)
		sheet.Appendix = append(sheet.Appendix, orderTable(c.Dynamics), coefficientTable(c.Dynamics), varianceTable(c.Dynamics))
	}
	return sheet
}

func pValue(p float64) string {
	if p < 0.0001 {
		return "< 0.0001"
	}
	return Decimal(&p, 4)
}

func yesOrNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

func pairName(d econ.Dynamics) string { return d.VAR.Series[0] + " and " + d.VAR.Series[1] }

func grangerTable(c econ.Causality) Table {
	table := Table{
		Title: "Granger tests", Note: "Whether the past of the cause improves a forecast of the effect.",
		Columns: []Column{{Name: "Test"}, {Name: "Cause"}, {Name: "Effect"}, {"Lags", true}, {"F", true}, {"p", true}, {"Leads", true}},
	}
	notJudged := func(bool) string { return "not judged" }
	add := func(tests [2]econ.Granger, kind string, verdict func(bool) string) {
		for _, g := range tests {
			table.Rows = append(table.Rows, []string{kind, g.Cause, g.Effect, strconv.Itoa(g.Lags), Decimal(&g.F, 3), pValue(g.P), verdict(g.Leads())})
		}
	}
	d := c.Reliable()
	if add(d.Granger, "Main", yesOrNo); c.Tied != nil {
		add(*c.Tied, "Toda-Yamamoto", yesOrNo)
	}
	if d.AtAIC != nil {
		add(*d.AtAIC, "At AIC's order", notJudged)
	}
	if c.Differenced != nil {
		add(c.Granger, "As given", notJudged)
		table.Note += " On the series as given the test finds too many leads, since a level is not stationary."
	}
	return table
}

func unitRootTable(c econ.Causality) Table {
	table := Table{
		Title: "Unit roots (ADF)", Note: "With a constant, lags by AIC and MacKinnon's p-values.",
		Columns: []Column{{Name: "Series"}, {"Lags", true}, {"t", true}, {"p", true}, {"Stationary", true}},
	}
	for _, u := range slices.Concat(c.Levels[:], c.Changes[:]) {
		table.Rows = append(table.Rows, []string{u.Series, strconv.Itoa(u.Lags), Decimal(&u.Statistic, 3), pValue(u.P), yesOrNo(u.IsStationary())})
	}
	return table
}

func johansenTable(c econ.Causality) Table {
	table := Table{
		Title: "Cointegration (Johansen)", Note: "The trace test on the VAR in levels, with a constant. It matters only if neither level is stationary.",
		Columns: []Column{{Name: "Long-run ties"}, {"Eigenvalue", true}, {"Trace", true}, {"Critical, 5%", true}, {"Rejected", true}},
	}
	j := c.Johansen
	for i, rank := range []string{"None", "At most one"} {
		rejected := yesOrNo(i < j.Rank)
		if i > j.Rank {
			rejected = "not reached"
		}
		table.Rows = append(table.Rows, []string{rank, Decimal(&j.Eigenvalues[i], 4), Decimal(&j.Trace[i], 2), Decimal(&j.Critical[i], 2), rejected})
	}
	return table
}

func varianceTable(d econ.Dynamics) Table {
	table := Table{Title: "Variance decomposition: " + pairName(d), Note: varianceNote, Columns: []Column{{Name: "Periods ahead"}}}
	across := d.Across()
	for _, r := range across {
		table.Columns = append(table.Columns, Column{varianceName(r), true})
	}
	last := max(len(across[0].VarianceShares)-1, 2)
	for ahead := 1; ahead <= last; ahead++ {
		if ahead == last || slices.Contains([]int{1, 2, 5, 10, 20}, ahead) {
			table.Rows = append(table.Rows, []string{strconv.Itoa(ahead), percent(&across[0].VarianceShares[ahead-1]), percent(&across[1].VarianceShares[ahead-1])})
		}
	}
	return table
}

func orderTable(d econ.Dynamics) Table {
	table := Table{
		Title: "VAR order: " + pairName(d), Note: fmt.Sprintf("A star marks each criterion's lowest value. The order used is %d.", d.VAR.Lags),
		Columns: []Column{{Name: "Lags"}},
		Rows:    [][]string{{"AIC"}, {"SC"}},
	}
	for lags := range d.Orders.AIC {
		table.Columns = append(table.Columns, Column{strconv.Itoa(lags), true})
		for i, criterion := range [][]float64{d.Orders.AIC, d.Orders.SC} {
			cell := Decimal(&criterion[lags], 3)
			if lags == floats.MinIdx(criterion) {
				cell = "*" + cell
			}
			table.Rows[i] = append(table.Rows[i], cell)
		}
	}
	return table
}

func coefficientTable(d econ.Dynamics) Table {
	m, stability := d.VAR, "not stable"
	if m.Stable {
		stability = "stable"
	}
	table := Table{
		Title:   "VAR: " + pairName(d),
		Note:    fmt.Sprintf("Each column is an equation with a constant, over %d periods; t is in brackets. The largest root is %.4f, so the VAR is %s.", m.Observations, m.Roots[0], stability),
		Columns: []Column{{}, {m.Series[0], true}, {m.Series[1], true}},
	}
	for j := range m.Coefficients[0] {
		row := []string{fmt.Sprintf("%s, lag %d", m.Series[j%2], j/2+1)}
		for _, equation := range m.Coefficients {
			cell := Missing
			if e := equation[j]; e.Value != nil {
				cell = estimateCell(fmt.Sprintf("%.4g", *e.Value), e)
			}
			row = append(row, cell)
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}
