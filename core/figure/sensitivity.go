package figure

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"tidings/core/backtest"
	"tidings/core/evaluate"
	"tidings/core/study"
)

// Outcome is how one factor did out of sample, traded long and short.
type Outcome struct {
	Name    string                `json:"name"`
	From    string                `json:"from"`
	To      string                `json:"to"`
	RankIC  evaluate.Summary      `json:"rank_ic"`
	Sparse  bool                  `json:"sparse"`
	Gross   *backtest.Performance `json:"gross"`
	Net     *backtest.Performance `json:"net"`
	Years   []backtest.Year       `json:"years"`
	Sizes   []backtest.Case       `json:"sizes" doc:"After costs, by the number of stocks in each leg"`
	Problem string                `json:"problem,omitempty" doc:"Why figures are missing"`

	Warnings    []string `json:"warnings"`
	Conventions []string `json:"-"`
}

// SweepOutcome is a run's outcome beside those of its settings, if it is a sweep.
type SweepOutcome struct {
	Outcome
	Settings []Outcome    `json:"settings"`
	Record   study.Record `json:"-"`
}

const notForChoosing = "Description only: these figures come from the test periods, so a setting picked from them has not been tested."

// SensitivitySheet shows how the results move with each sweep's settings, and with the portfolio's size.
func SensitivitySheet(runs []SweepOutcome, o evaluate.Options, synthetic bool) Sheet {
	sheet := Sheet{
		Title: "Sensitivity", Synthetic: synthetic,
		Subtitle: fmt.Sprintf("long-short, at most %d stocks a side · Rank IC on the %s · universe: %s", o.Trading.K, o.Return(), o.Universe),
		Warnings: []string{notForChoosing + " A sweep's own factor chose on earlier data alone, and is the one to judge."},
		Conventions: []string{fmt.Sprintf(
			"Each setting is tested alone, on the stocks that it covers. A date has a Rank IC if at least %d stocks have a value.", o.MinStocks)},
	}
	var sparse []string
	for i, run := range runs {
		sheet.Names = append(sheet.Names, runNames(run.Record)...)
		sheet.Summary, sheet.Appendix = append(sheet.Summary, settingsTable(run)), append(sheet.Appendix, yearsBySetting(run))
		if run.Record.Sweep != nil {
			sheet.Charts = append(sheet.Charts, settingsChart(i, run))
		}
		sheet.Warnings, sheet.Conventions = appendNew(sheet.Warnings, run.Warnings...), appendNew(sheet.Conventions, run.Conventions...)
		for _, outcome := range run.all() {
			if outcome.Sparse {
				sparse = append(sparse, outcome.Name)
			}
			if outcome.Problem != "" {
				sheet.Warnings = appendNew(sheet.Warnings, fmt.Sprintf("%s lacks figures: %s.", outcome.Name, strings.TrimPrefix(outcome.Problem, outcome.Name+": ")))
			}
		}
	}
	if sparse != nil {
		sheet.Warnings = append(sheet.Warnings, "Too sparse to draw conclusions from: "+strings.Join(sparse, ", ")+".")
	}
	sheet.Summary = append(sheet.Summary, sizesTable(runs))
	return sheet
}

func appendNew(list []string, more ...string) []string {
	for _, sentence := range more {
		if !slices.Contains(list, sentence) {
			list = append(list, sentence)
		}
	}
	return list
}

// all lists the settings, then the run itself.
func (r SweepOutcome) all() []Outcome { return append(slices.Clone(r.Settings), r.Outcome) }

// labels names the outcomes of all.
func (r SweepOutcome) labels() (labels []string) {
	if r.Record.Sweep == nil {
		return []string{r.Name}
	}
	for _, setting := range r.Record.Sweep.Settings {
		labels = append(labels, strings.Join(setting.Values, ", "))
	}
	return append(labels, "as chosen")
}

// labelled starts a table with a row for each outcome.
func (r SweepOutcome) labelled(title, note string) Table {
	table := Table{Title: title, Note: note, Columns: []Column{{Name: "Run"}}}
	if r.Record.Sweep != nil {
		table.Columns[0].Name = strings.Join(r.Record.Sweep.Keys, ", ")
	}
	for _, label := range r.labels() {
		table.Rows = append(table.Rows, []string{label})
	}
	return table
}

// timesChosen counts the folds up to the last tested day, so that a locked period's choices stay out.
func (r SweepOutcome) timesChosen(setting int) (count int) {
	for i, choice := range r.Record.Sweep.Choices {
		if choice.Setting == setting && r.Record.Schedule[i].TestFrom <= r.To {
			count++
		}
	}
	return count
}

func settingsTable(r SweepOutcome) Table {
	table, all := r.labelled(r.Name, "Newey-West t in brackets. "+notForChoosing), r.all()
	if r.From != "" {
		table.Title = fmt.Sprintf("%s, %s to %s", r.Name, r.From, r.To)
	}
	add := func(name string, cell func(i int, o Outcome) string) {
		addColumn(&table, Column{Name: name, Numeric: true}, func(i int) string {
			if all[i].Gross == nil {
				return ""
			}
			return cell(i, all[i])
		})
	}
	if r.Record.Sweep != nil {
		add("Folds chosen", func(i int, _ Outcome) string {
			if i == len(r.Settings) {
				return ""
			}
			return fmt.Sprint(r.timesChosen(i))
		})
	}
	add("Rank IC", func(_ int, o Outcome) string { return icCell(o.RankIC) })
	add("IC days", func(_ int, o Outcome) string { return fmt.Sprint(o.RankIC.Days) })
	add("Gross a year", func(_ int, o Outcome) string { return percent(o.Gross.AnnualReturn) })
	add("Gross Sharpe", func(_ int, o Outcome) string { return Decimal(o.Gross.Sharpe, 2) })
	add("Net a year", func(_ int, o Outcome) string { return percent(o.Net.AnnualReturn) })
	add("Net Sharpe", func(_ int, o Outcome) string { return Decimal(o.Net.Sharpe, 2) })
	return table
}

func yearsBySetting(r SweepOutcome) Table {
	table, all := r.labelled(r.Name+": gross return by year", "The first and last years may be partial. "+notForChoosing), r.all()
	returns := map[int][]*float64{}
	for i, outcome := range all {
		for _, year := range outcome.Years {
			if returns[year.Year] == nil {
				returns[year.Year] = make([]*float64, len(all))
			}
			returns[year.Year][i] = &year.Gross
		}
	}
	for _, year := range slices.Sorted(maps.Keys(returns)) {
		addColumn(&table, Column{Name: fmt.Sprint(year), Numeric: true}, func(i int) string { return percent(returns[year][i]) })
	}
	return table
}

func settingsChart(position int, r SweepOutcome) Chart {
	gross, net := Series{Name: "before costs", Color: FactorColor(0)}, Series{Name: "after costs", Color: FactorColor(1)}
	for _, o := range r.all() {
		if o.Gross == nil {
			gross.Y, net.Y = append(gross.Y, nil), append(net.Y, nil)
		} else {
			gross.Y, net.Y = append(gross.Y, o.Gross.AnnualReturn), append(net.Y, o.Net.AnnualReturn)
		}
	}
	return Chart{
		ID: fmt.Sprint("sensitivity-", position+1), Title: fmt.Sprintf("%s by %s", r.Name, strings.Join(r.Record.Sweep.Keys, ", ")),
		Note: notForChoosing, Kind: Bars, Unit: Percent, YLabel: "Long-short return a year", X: r.labels(), Series: []Series{gross, net},
	}
}

func sizesTable(runs []SweepOutcome) Table {
	table := Table{Title: "Portfolio size", Columns: []Column{{Name: "Run"}}, Rows: [][]string{},
		Note: "Net return a year, and Sharpe ratio in brackets, by the most stocks on each side; places that stay unfilled hold cash. " + notForChoosing}
	for _, run := range runs {
		row := []string{run.Name}
		for _, size := range run.Sizes {
			cell := Missing
			if p := size.Performance; p != nil {
				cell = fmt.Sprintf("%s (%s)", percent(p.AnnualReturn), Decimal(p.Sharpe, 2))
			}
			if row = append(row, cell); len(table.Columns) < len(row) {
				table.Columns = append(table.Columns, Column{Name: size.Label, Numeric: true})
			}
		}
		if len(row) > 1 {
			table.Rows = append(table.Rows, row)
		}
	}
	return table
}
