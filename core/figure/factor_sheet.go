package figure

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"tidings/core/evaluate"
	"tidings/core/study"
	"tidings/core/tally"
)

// FactorSheet lays out a comparison. runs holds each factor's record, or nil for an imported one.
func FactorSheet(c evaluate.Comparison, runs []*study.Record, synthetic bool) Sheet {
	sheet := Sheet{
		Title:       "Factor comparison",
		Subtitle:    fmt.Sprintf("%s to %s · %d-day horizon · universe: %s", c.From, c.To, c.Options.Horizon, c.Options.Universe),
		Synthetic:   synthetic,
		Warnings:    []string{},
		Summary:     []Table{summary(c)},
		Charts:      []Chart{cumulativeIC(c), layerExcess(c)},
		Conventions: c.Conventions,
		Appendix:    []Table{leftOut(c, runs), provenance(c, runs)},
	}
	if len(c.Factors) == 1 {
		sheet.Title = "Factor test: " + c.Factors[0].Name
	}
	for i, r := range c.Factors {
		for _, warning := range r.Warnings {
			if !slices.Contains(sheet.Warnings, warning) {
				sheet.Warnings = append(sheet.Warnings, warning)
			}
		}
		sheet.Charts = append(sheet.Charts, layerCurves(i, r, c.Options))
	}
	sheet.Charts = append(sheet.Charts, coverage(c))
	return sheet
}

// byFactor starts a table with a column for each factor, and returns a function that adds a row.
func byFactor(table *Table, c evaluate.Comparison, numeric bool) func(label string, cell func(i int) string) {
	table.Columns = []Column{{}}
	for _, r := range c.Factors {
		table.Columns = append(table.Columns, Column{Name: r.Name, Numeric: numeric})
	}
	return func(label string, cell func(i int) string) {
		row := []string{label}
		for i := range c.Factors {
			row = append(row, cell(i))
		}
		table.Rows = append(table.Rows, row)
	}
}

func summary(c evaluate.Comparison) Table {
	notes := []string{"Layer returns are annual and after costs."}
	for _, r := range c.Factors {
		if r.Hindsight != "" {
			notes = append(notes, r.Hindsight)
		}
	}
	table := Table{Title: "Rank IC and layers", Note: strings.Join(notes, " ")}
	add, f := byFactor(&table, c, true), c.Factors
	add("Mean Rank IC", func(i int) string { return Decimal(f[i].RankIC.Mean, 4) })
	add("IC deviation", func(i int) string { return Decimal(f[i].RankIC.Deviation, 4) })
	add("IC IR", func(i int) string { return Decimal(f[i].RankIC.IR, 2) })
	add("Newey-West t", func(i int) string { return Decimal(f[i].RankIC.T, 2) })
	add("Days with IC > 0", func(i int) string { return percent(f[i].RankIC.PositiveShare) })
	add("Days with an IC", func(i int) string { return strconv.Itoa(f[i].RankIC.Days) })
	add("Stocks a day", func(i int) string { return Decimal(&f[i].Coverage.MeanStocks, 0) })
	add("Coverage", func(i int) string { return percent(&f[i].Coverage.MeanShare) })
	addLayers := func(label string, figure func(bottom, top evaluate.LayerSummary) *float64) {
		add(label, func(i int) string {
			if len(f[i].Layers) == 0 {
				return Missing
			}
			return percent(figure(f[i].Layers[0], f[i].Layers[len(f[i].Layers)-1]))
		})
	}
	addLayers("Top layer over universe", func(_, top evaluate.LayerSummary) *float64 { return top.AnnualExcess })
	addLayers("Top minus bottom layer", func(bottom, top evaluate.LayerSummary) *float64 {
		if top.AnnualReturn == nil || bottom.AnnualReturn == nil {
			return nil
		}
		return new(*top.AnnualReturn - *bottom.AnnualReturn)
	})
	addLayers("Top layer turnover", func(_, top evaluate.LayerSummary) *float64 { return top.Turnover })
	add("Traded at", func(i int) string { return strings.ReplaceAll(string(f[i].Trade), "-", " ") })
	return table
}

// LayerTable lists each layer of one factor, and the benchmark.
func LayerTable(r evaluate.Result) Table {
	table := Table{Title: "Layers of " + r.Name, Note: r.Hindsight, Rows: [][]string{}, Columns: []Column{
		{Name: "Layer"}, {"Total return", true}, {"Annual return", true}, {"Over universe", true}, {"Max drawdown", true}, {"Turnover", true},
	}}
	add := func(name string, l evaluate.LayerSummary) {
		table.Rows = append(table.Rows, []string{name, percent(&l.TotalReturn), percent(l.AnnualReturn), percent(l.AnnualExcess), percent(&l.MaxDrawdown), percent(l.Turnover)})
	}
	for k, layer := range r.Layers {
		add(layerName(k, len(r.Layers)), layer)
	}
	if r.Benchmark != nil {
		add("Universe", *r.Benchmark)
	}
	return table
}

func leftOut(c evaluate.Comparison, runs []*study.Record) Table {
	table := Table{Title: "Left out", Note: "Counts by reason, in making each factor and in testing it.", Rows: [][]string{}}
	add := byFactor(&table, c, true)
	counts := make([]tally.Counts, len(c.Factors))
	var reasons tally.Counts
	include := func(i int, some tally.Counts) {
		for _, count := range some {
			counts[i].Add(count.Reason, count.Count)
			reasons.Add(count.Reason, count.Count)
		}
	}
	for i, run := range runs {
		if run != nil {
			include(i, run.LeftOut)
		}
	}
	for i, r := range c.Factors {
		include(i, r.LeftOut)
	}
	for _, reason := range reasons {
		add(reason.Reason, func(i int) string { return strconv.Itoa(counts[i].Of(reason.Reason)) })
	}
	return table
}

func provenance(c evaluate.Comparison, runs []*study.Record) Table {
	table := Table{Title: "Provenance", Columns: []Column{{Name: "Factor"}, {Name: "Item"}, {Name: "Value"}}}
	for i, run := range runs {
		name := c.Factors[i].Name
		if run == nil {
			table.Rows = append(table.Rows, []string{name, "Source", "imported"})
			continue
		}
		for _, row := range RunTable(*run).Rows {
			table.Rows = append(table.Rows, append([]string{name}, row...))
			name = ""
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
	s := r.Spec
	add("Plugin", "%s %s (binary %.12s), on %s in %s, seed %d", r.Plugin, r.Version, r.Binary, r.Device, r.Precision, r.Seed)
	add("Parameters", "%s", r.Params)
	add("Data", "texts %s (data hash %.12s), %d scores", s.Texts, r.DataHash, r.Samples)
	if r.Labels != "" {
		add("Labels", "%s", r.Labels)
	}
	if r.Folds > 0 {
		target := "labels"
		if s.Horizon > 0 {
			target = fmt.Sprintf("%d-day excess returns", s.Horizon)
		}
		history := fmt.Sprintf("%d months", s.TrainMonths)
		if s.TrainTexts != "" {
			history = "all earlier texts of " + s.TrainTexts
		}
		add("Training", "%d folds (%d reused) from %s, trained on the %s of %s, tested on %d months", r.Folds, r.Reused, s.Start, target, history, s.TestMonths)
	}
	aggregation := "each day's own scores"
	if s.Window > 0 {
		aggregation = fmt.Sprintf("%s over %d days", strings.ReplaceAll(s.Aggregate, "-", " "), s.Window)
	}
	add("Factor", "%s; %d values from %s to %s", aggregation, r.Values, r.First, r.Last)
	for _, outside := range r.Outside {
		add("Outside knowledge", "%s", outside)
	}
	add("Made", "%s in %.1f s, by Tidings %s", r.Started.Format(time.DateTime+" UTC"), r.Seconds, r.Tidings)
	return table
}
