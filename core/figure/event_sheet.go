package figure

import (
	"fmt"
	"strconv"

	"tidings/core/econ"
	"tidings/core/event"
)

// EventSheet lays out a factor's event study and regressions.
func EventSheet(origin Origin, r event.Report, synthetic bool) Sheet {
	sheet := Sheet{
		Title:       "Event study: " + origin.Name,
		Subtitle:    fmt.Sprintf("%s to %s · %d scores · tradable from day %d", r.From, r.To, r.Scores, r.FirstTradable),
		Synthetic:   synthetic,
		Abstract:    eventAbstract(r),
		Warnings:    r.Warnings,
		Summary:     []Table{},
		Charts:      []Chart{},
		Conventions: r.Conventions,
		Appendix:    Accounts([]Origin{origin}, r.LeftOut),
	}
	if r.Study != nil {
		sheet.Summary, sheet.Charts = append(sheet.Summary, eventTable(r)), append(sheet.Charts, eventCharts(r)...)
	}
	if r.Panel != nil {
		sheet.Summary, sheet.Charts = append(sheet.Summary, panelTable(r)), append(sheet.Charts, panelChart(r))
	}
	if r.Market != nil {
		sheet.Summary = append(sheet.Summary, marketTable(r))
	}
	return sheet
}

func eventTable(r event.Report) Table {
	table := Table{
		Title: "Abnormal returns around scores",
		Note:  "Mean cumulative return before costs, with t in brackets. " + untradable(r),
		Columns: []Column{
			{}, {"Events", true}, {"Before, " + daySpan(-r.Options.Before, -1), true},
			{"Not tradable, " + daySpan(0, r.FirstTradable-1), true}, {"Tradable, " + daySpan(r.FirstTradable, r.Options.After), true},
		},
	}
	add := func(name string, p event.Path) {
		table.Rows = append(table.Rows, []string{name, strconv.Itoa(p.Events), returnEstimate(p.RunUp), returnEstimate(p.Reaction), returnEstimate(p.Drift)})
	}
	add("High scores", r.Study.Events.High)
	add("Low scores", r.Study.Events.Low)
	add("High minus low", r.Study.Events.Difference)
	add("Placebo, high", r.Study.Placebo.High)
	add("Placebo, low", r.Study.Placebo.Low)
	add("Placebo, high minus low", r.Study.Placebo.Difference)
	return table
}

func panelTable(r event.Report) Table {
	table := Table{
		Title: "Panel regression",
		Note: fmt.Sprintf("A stock's abnormal return on its past, over %d stock-days and %d dates, with date effects. "+
			"In brackets, t clustered by date and by stock.", r.Panel.Rows, r.Panel.Dates),
		Columns: []Column{{Name: "Days earlier"}, {"Per deviation of the score", true}, {"Slope on the abnormal return", true}},
	}
	for i, score := range r.Panel.Scores {
		past := r.Panel.Returns[i]
		table.Rows = append(table.Rows, []string{lagName(r, i+1), returnEstimate(score), estimateCell(Decimal(past.Value, 4), past)})
	}
	table.Rows = append(table.Rows, []string{"Sum of the tradable", returnEstimate(r.Panel.Tradable), ""})
	return table
}

func marketTable(r event.Report) Table {
	table := Table{
		Title: "Market regression",
		Note: "The market's return per standard deviation of an earlier day's mean score and dispersion, with Newey-West t in brackets. " +
			"A score that holds only news of single stocks shows nothing here, apart from one figure in twenty by chance.",
		Columns: []Column{{Name: "Days earlier"}, {"Dates", true}, {"Mean score", true}, {"Dispersion of scores", true}},
	}
	for i, lag := range r.Market.Lags {
		table.Rows = append(table.Rows, []string{lagName(r, i+1), strconv.Itoa(lag.Dates), returnEstimate(lag.Mean), returnEstimate(lag.Dispersion)})
	}
	return table
}

func untradable(r event.Report) string {
	return fmt.Sprintf("Day %d and earlier could not be traded.", r.FirstTradable-1)
}

func daySpan(from, to int) string {
	if from == to {
		return fmt.Sprint("day ", from)
	}
	return fmt.Sprintf("days %d to %d", from, to)
}

func lagName(r event.Report, lag int) string {
	if lag < r.FirstTradable {
		return fmt.Sprint(lag, " (not tradable)")
	}
	return strconv.Itoa(lag)
}

// returnEstimate shows tenths of a basis point, since a day's effect is small.
func returnEstimate(e econ.Estimate) string {
	if e.Value == nil {
		return Missing
	}
	return estimateCell(Decimal(new(*e.Value*100), 3)+"%", e)
}

func estimateCell(value string, e econ.Estimate) string {
	return fmt.Sprintf("%s (%s)", value, Decimal(e.T, 1))
}
