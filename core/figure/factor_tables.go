package figure

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tidings/core/backtest"
	"tidings/core/evaluate"
)

// byFactor is a table with a column for each factor.
type byFactor struct {
	Table
	results []evaluate.Result
}

func newByFactor(c evaluate.Comparison, title, note string) *byFactor {
	t := &byFactor{Table{Title: title, Note: note, Columns: []Column{{}}, Rows: [][]string{}}, c.Factors}
	for _, r := range c.Factors {
		t.Columns = append(t.Columns, Column{r.Name, true})
	}
	return t
}

func (t *byFactor) add(label string, cell func(r evaluate.Result) string) {
	row := []string{label}
	for _, r := range t.results {
		row = append(row, cell(r))
	}
	t.Rows = append(t.Rows, row)
}

// withT writes a mean that is already formatted, with its t, or with its number of dates if they are too few for one.
func withT(mean string, s evaluate.Summary) string {
	switch {
	case s.Days == 0:
		return mean
	case s.T == nil:
		return fmt.Sprintf("%s (n=%d)", mean, s.Days)
	}
	return fmt.Sprintf("%s (%s)", mean, Decimal(s.T, 1))
}

func icCell(s evaluate.Summary) string { return withT(Decimal(s.Mean, 4), s) }

func returnCell(s evaluate.Summary) string { return withT(finePercent(s.Mean), s) }

func finePercent(v *float64) string {
	if v == nil {
		return Missing
	}
	return Decimal(new(*v*100), 2) + "%"
}

const tNote = "In brackets, the Newey-West t, or the number of dates if they give none."

func icTable(c evaluate.Comparison) Table {
	type result = evaluate.Result
	notes := []string{tNote}
	if len(c.Factors) > 1 {
		notes = append(notes, fmt.Sprintf("The factors share %.0f stocks a day, %s of the universe.", c.Shared.MeanStocks, percent(&c.Shared.MeanShare)))
	}
	for _, r := range c.Factors {
		if r.Hindsight != "" {
			notes = append(notes, r.Hindsight)
		}
	}
	t := newByFactor(c, "Rank IC", strings.Join(notes, " "))
	t.add("Mean Rank IC", func(r result) string { return Decimal(r.RankIC.Mean, 4) })
	t.add("Newey-West t", func(r result) string { return Decimal(r.RankIC.T, 2) })
	t.add("Deviation", func(r result) string { return Decimal(r.RankIC.Deviation, 4) })
	t.add("ICIR", func(r result) string { return Decimal(r.RankIC.IR, 2) })
	t.add("ICIR, annualised", func(r result) string { return Decimal(r.AnnualIR, 2) })
	t.add("Dates above 0", func(r result) string { return percent(r.RankIC.PositiveShare) })
	t.add("Dates", func(r result) string { return strconv.Itoa(r.RankIC.Days) })
	t.add("Pearson IC", func(r result) string { return icCell(r.IC) })
	if len(c.Factors) > 1 {
		t.add("Without the others", func(r result) string { return icCell(*r.Unique) })
		t.add("On its own stocks", func(r result) string { return icCell(r.OwnRankIC) })
	}
	t.add("Its stocks a day", func(r result) string { return Decimal(&r.Coverage.MeanStocks, 0) })
	t.add("Its coverage", func(r result) string { return percent(&r.Coverage.MeanShare) })
	return t.Table
}

func layerSummary(c evaluate.Comparison) Table {
	type result = evaluate.Result
	t := newByFactor(c, "Layers", fmt.Sprintf("The spread is the highest layer's mean %s less the lowest's, before costs, with its t.", c.Options.Return()))
	t.add("Spread", func(r result) string { return returnCell(r.Spread) })
	t.add("Monotonicity", func(r result) string { return Decimal(r.Monotonicity, 2) })
	t.add("Autocorrelation", func(r result) string { return Decimal(r.Autocorrelation, 3) })
	t.add("Traded at", func(r result) string { return strings.ReplaceAll(string(r.Trade), "-", " ") })
	if !c.Options.Full {
		return t.Table
	}
	t.Note += " " + layerNote(c.Options)
	traded := func(label string, cell func(bottom, top backtest.Performance) string) {
		t.add(label, func(r result) string {
			if layers := r.Traded.Layers; len(layers) > 0 {
				return cell(layers[0].Performance, layers[len(layers)-1].Performance)
			}
			return Missing
		})
	}
	traded("Top layer a year", func(_, top backtest.Performance) string { return percent(top.AnnualReturn) })
	traded("Over the universe", func(_, top backtest.Performance) string { return percent(top.AnnualExcess) })
	traded("Information ratio", func(_, top backtest.Performance) string { return Decimal(top.InformationRatio, 2) })
	traded("Max drawdown", func(_, top backtest.Performance) string { return percent(&top.MaxDrawdown) })
	traded("Turnover a rebalancing", func(_, top backtest.Performance) string { return percent(top.Turnover) })
	traded("Bottom layer a year", func(bottom, _ backtest.Performance) string { return percent(bottom.AnnualReturn) })
	return t.Table
}

func regressionTable(c evaluate.Comparison) Table {
	type result = evaluate.Result
	unit := "standard deviation"
	if c.Options.Raw {
		unit = "unit"
	}
	t := newByFactor(c, "Regression test", fmt.Sprintf("The factor return is the %s for one %s of the factor, with its t.", c.Options.Return(), unit))
	t.add("Mean |t|", func(r result) string { return Decimal(r.Regression.MeanAbsT, 2) })
	t.add("Dates with |t| > 2", func(r result) string { return percent(r.Regression.ShareAbove2) })
	t.add("Mean t", func(r result) string { return Decimal(r.Regression.MeanT, 2) })
	t.add("Factor return", func(r result) string { return returnCell(r.Regression.FactorReturn) })
	return t.Table
}

func verdicts(c evaluate.Comparison) Table {
	table := Table{
		Title: "Which is better", Sortable: true,
		Note: fmt.Sprintf("The difference is in mean Rank IC, the first less the second, with 95%% bootstrap intervals. The verdict follows the wider one, "+
			"which allows for the %d factors tried. The correlations are of values and of Rank IC series.", c.Variants),
		Columns: []Column{{Name: "Pair"}, {Name: "Verdict"}, {"Difference", true}, {"This pair alone", true}, {fmt.Sprintf("Among %d tried", c.Variants), true}, {"Value corr.", true}, {"IC corr.", true}},
	}
	decidedFirst := func(a, b evaluate.Pair) int {
		return b.Difference.Winner*b.Difference.Winner - a.Difference.Winner*a.Difference.Winner
	}
	for _, p := range slices.SortedStableFunc(slices.Values(c.Pairs), decidedFirst) {
		d := p.Difference
		table.Rows = append(table.Rows, []string{
			p.A + ", " + p.B, p.Verdict, Decimal(d.Mean, 4), interval(d.Low, d.High), interval(d.AdjustedLow, d.AdjustedHigh),
			Decimal(p.ValueCorrelation, 2), Decimal(p.ICCorrelation, 2),
		})
	}
	return table
}

// layerTable lists each layer of one factor.
func layerTable(r evaluate.Result, o evaluate.Options) Table {
	table := Table{
		Title:   "Layers of " + r.Name,
		Note:    fmt.Sprintf("The mean %s before costs, its excess with t, and the share of stocks that are new since the factor's date before.", o.Return()),
		Columns: []Column{{Name: "Layer"}, {"Mean return", true}, {"Excess", true}, {"New stocks", true}},
	}
	for k, layer := range r.Layers {
		table.Rows = append(table.Rows, []string{layerName(k, len(r.Layers)), finePercent(layer.MeanReturn), returnCell(layer.Excess), percent(layer.Turnover)})
	}
	if len(r.Traded.Layers) == 0 {
		return table
	}
	table.Note += fmt.Sprintf(" The other columns describe the portfolios, after costs. Blocked orders: %s.", r.Traded.Blocked)
	table.Columns = append(table.Columns, Column{"Annual return", true}, Column{"Over universe", true}, Column{"Sharpe", true}, Column{"Max drawdown", true})
	for k, layer := range r.Traded.Layers {
		p := layer.Performance
		table.Rows[k] = append(table.Rows[k], percent(p.AnnualReturn), percent(p.AnnualExcess), Decimal(p.Sharpe, 2), percent(&p.MaxDrawdown))
	}
	return table
}
