package figure

import (
	"fmt"
	"slices"

	"tidings/core/backtest"
	"tidings/core/econ"
	"tidings/core/evaluate"
)

// SeedOutcome is how one seed's factor, or that of their mean score, did out of sample.
type SeedOutcome struct {
	Name   string               `json:"name"`
	RankIC evaluate.Summary     `json:"rank_ic"`
	Net    backtest.Performance `json:"net" doc:"Of the main portfolio, after costs"`
	Traded Traded               `json:"-"`
}

// SeedSpread is a run beside each of its seeds.
type SeedSpread struct {
	SeedOutcome
	Seeds        []SeedOutcome `json:"seeds"`
	RankICSpread econ.Spread   `json:"rank_ic_spread"`
	ReturnSpread econ.Spread   `json:"return_spread" doc:"Of the annual return after costs; over less than a quarter, of the total"`
}

// NewSeedSpread takes a run's outcome, and then its seeds'.
func NewSeedSpread(outcomes []SeedOutcome) SeedSpread {
	_, own, _ := outcomes[0].Traded.view().measure()
	var ics, returns []*float64
	for _, seed := range outcomes[1:] {
		ics, returns = append(ics, seed.RankIC.Mean), append(returns, own(seed.Net))
	}
	return SeedSpread{outcomes[0], outcomes[1:], econ.SpreadOf(ics), econ.SpreadOf(returns)}
}

// SeedsSheet shows how far the seeds of each run lie apart.
func SeedsSheet(runs []SeedSpread, o evaluate.Options, synthetic bool) Sheet {
	var means []Traded
	for _, run := range runs {
		means = append(means, run.Traded)
	}
	sheet := Sheet{
		Title: "Spread between seeds", Synthetic: synthetic, Abstract: seedsAbstract(runs), Warnings: tradedWarnings(means), Summary: []Table{spreadTable(runs)},
		Subtitle: fmt.Sprintf("%s · Rank IC on the %s · universe: %s", means[0].view().subtitle(), o.Return(), o.Universe),
		Conventions: append([]string{
			"A run's factor comes from the mean of its seeds' scores, so its figures are not the mean of theirs. It is the one to trade: a seed picked from these figures has not been tested.",
			"The seeds share their data, so their spread shows the luck of training alone, and not that of the period. A gap between runs that is within it may be no more than that.",
			fmt.Sprintf("A date has a Rank IC if at least %d stocks have a value.", o.MinStocks),
		}, tradedConventions(means)...),
	}
	for i, run := range runs {
		sheet.Summary, sheet.Charts = append(sheet.Summary, seedsTable(run)), append(sheet.Charts, seedsChart(i, run))
	}
	return sheet
}

func spreadTable(runs []SeedSpread) Table {
	period, own, _ := runs[0].Traded.view().measure()
	table := Table{
		Title: "Each run beside its seeds", Note: "Returns are after costs. ± is the sample deviation between the seeds, around their mean.",
		Columns: ledgerColumns(1, "Run", "Seeds", "Rank IC", "Seeds' Rank IC", "Range", period+" return", "Seeds' return", "Range"),
	}
	cells := func(value *float64, s econ.Spread, write func(*float64) string) []string {
		return []string{write(value), write(s.Mean) + " ± " + write(s.Deviation), write(s.Lowest) + " to " + write(s.Highest)}
	}
	for _, run := range runs {
		table.Rows = append(table.Rows, slices.Concat([]string{run.Name, fmt.Sprint(len(run.Seeds))},
			cells(run.RankIC.Mean, run.RankICSpread, func(v *float64) string { return Decimal(v, 4) }), cells(own(run.Net), run.ReturnSpread, percent)))
	}
	return table
}

// seedLabel is the part of a seed's name that follows its run's.
func (r SeedSpread) seedLabel(seed SeedOutcome) string { return seed.Name[len(r.Name+"/"):] }

const meanOfSeeds = "mean score"

func seedsTable(run SeedSpread) Table {
	period, own, excess := run.Traded.view().measure()
	table := Table{Title: "Seeds of " + run.Name, Note: "Newey-West t in brackets. Returns are after costs.", Columns: ledgerColumns(1, "Factor", "Rank IC", period+" return", "Excess", "Sharpe")}
	add := func(label string, o SeedOutcome) {
		table.Rows = append(table.Rows, []string{label, icCell(o.RankIC), percent(own(o.Net)), percent(excess(o.Net)), Decimal(o.Net.Sharpe, 2)})
	}
	for _, seed := range run.Seeds {
		add(run.seedLabel(seed), seed)
	}
	add(meanOfSeeds, run.SeedOutcome)
	return table
}

func seedsChart(position int, run SeedSpread) Chart {
	b := run.Traded.view()
	chart := b.overTime(fmt.Sprint("seeds-", position+1), run.Name+" by seed", "Ahead of the benchmark", Percent, "After costs: the portfolio's value over the benchmark's, less one.")
	for i, seed := range run.Seeds {
		own := seed.Traded.view()
		chart.Series = append(chart.Series, Series{Name: run.seedLabel(seed), Color: FactorColor(i), Dashed: true, Y: points(own.relative(own.main.Net.Value))})
	}
	chart.Series = append(chart.Series, Series{Name: meanOfSeeds, Color: benchmarkColor, Y: points(b.relative(b.main.Net.Value))})
	return chart
}
