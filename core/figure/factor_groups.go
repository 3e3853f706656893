package figure

import (
	"fmt"
	"slices"

	"tidings/core/evaluate"
)

// grouping is one way to split the Rank IC. The factors of a comparison may lack different groups.
type grouping struct {
	evaluate.Comparison
	of    func(evaluate.Result) []evaluate.Group
	names []string
}

func groupBy(c evaluate.Comparison, of func(evaluate.Result) []evaluate.Group) grouping {
	g := grouping{Comparison: c, of: of}
	for _, r := range c.Factors {
		for _, group := range of(r) {
			if !slices.Contains(g.names, group.Name) && group.Days > 0 {
				g.names = append(g.names, group.Name)
			}
		}
	}
	return g
}

func (g grouping) sorted() grouping {
	slices.Sort(g.names)
	return g
}

func (g grouping) summary(r evaluate.Result, name string) evaluate.Summary {
	if i := slices.IndexFunc(g.of(r), func(group evaluate.Group) bool { return group.Name == name }); i >= 0 {
		return g.of(r)[i].Summary
	}
	return evaluate.Summary{}
}

// tables returns the table of the groups, or nothing if there are none.
func (g grouping) tables(title, note string) []Table {
	t := newByFactor(g.Comparison, title, note)
	for _, name := range g.names {
		t.add(name, func(r evaluate.Result) string { return icCell(g.summary(r, name)) })
	}
	return []Table{t.Table}[:min(len(g.names), 1)]
}

// charts returns the chart of the groups' means, or nothing if there are none. Only bars get whiskers.
func (g grouping) charts(colors Palette, kind Kind, id, title, note string) []Chart {
	chart := Chart{ID: id, Title: title, Note: note + caveats(g.Factors...), Kind: kind, YLabel: "Mean Rank IC", Unit: Number, X: slices.Clone(g.names)}
	for _, r := range g.Factors {
		var summaries []evaluate.Summary
		for _, name := range g.names {
			summaries = append(summaries, g.summary(r, name))
		}
		series := means(r.Name, colors[r.Name], summaries)
		if kind != Bars {
			series.Low, series.High = nil, nil
		}
		chart.Series = append(chart.Series, series)
	}
	return []Chart{chart}[:min(len(g.names), 1)]
}

func addBreakdowns(sheet *Sheet, c evaluate.Comparison, colors Palette) {
	type groups = []evaluate.Group
	years := groupBy(c, func(r evaluate.Result) groups { return r.ByYear }).sorted()
	months := groupBy(c, func(r evaluate.Result) groups { return r.ByMonth }).sorted()
	industries := groupBy(c, func(r evaluate.Result) groups { return r.ByIndustry }).sorted()
	sizes := groupBy(c, func(r evaluate.Result) groups { return r.BySize })
	universes := groupBy(c, func(r evaluate.Result) groups { return r.ByUniverse })
	horizons := groupBy(c, func(r evaluate.Result) groups { return r.ByHorizon })
	delays := groupBy(c, func(r evaluate.Result) groups { return r.ByDelay })
	sheet.Summary = slices.Concat(sheet.Summary,
		years.tables("Rank IC by year", tNote),
		universes.tables("Rank IC by universe", "Treated anew within each. "+tNote),
		sizes.tables("Rank IC by size", "Thirds of the universe by market value. "+tNote))
	sheet.Charts = slices.Concat(sheet.Charts,
		months.charts(colors, Curve, "rank-ic-by-month", "Rank IC by month", fmt.Sprintf("The mean of each month's dates, for the %s.", c.Options.Return())),
		horizons.charts(colors, Bars, "rank-ic-by-horizon", "Rank IC by horizon", "Trading days of the forward return; each horizon has its own sample."+whiskerNote),
		delays.charts(colors, Bars, "rank-ic-decay", "Decay of the Rank IC", "With the one-day return that starts so many trading days after execution."+whiskerNote))
	sheet.Appendix = slices.Concat(sheet.Appendix,
		horizons.tables("Rank IC by horizon", "Trading days of the forward return. "+tNote),
		delays.tables("Decay of the Rank IC", "With the one-day return that starts so many trading days after execution. "+tNote),
		industries.tables("Rank IC by industry", fmt.Sprintf("On dates when the industry has %d stocks. %s", min(c.Options.MinStocks, evaluate.MinGroupStocks), tNote)))
}
