package figure

import (
	"fmt"
	"slices"

	"tidings/core/econ"
	"tidings/core/study"
)

// ClassifiersSheet shows one classifier in full, or several side by side on the test texts that they share.
func ClassifiersSheet(r study.Rivalry) Sheet {
	first := r.Classifiers[0]
	if len(r.Classifiers) == 1 {
		return WithFindings(ClassifierSheet(first), first)
	}
	sheet := Sheet{
		Title: "Classifiers side by side", Subtitle: fmt.Sprintf("%s shared test texts of %s", count(r.Samples), first.Spec.TestCorpus()),
		Synthetic: first.Synthetic, Warnings: []string{}, Summary: []Table{standingsTable(r), duelsTable(r)},
		Charts: []Chart{accuracyChart(r), f1Chart(r)}, Appendix: classifierAccounts(r.Classifiers),
	}
	attempts := 0
	for _, c := range r.Classifiers {
		attempts, sheet.Names = max(attempts, c.Attempts), append(sheet.Names, classifierNames(c)...)
		if c.Test.Samples > r.Samples {
			sheet.Warnings = append(sheet.Warnings, fmt.Sprintf("%s: only %s of its %s test texts are shared, and count here.", c.Name, count(r.Samples), count(c.Test.Samples)))
		}
		for _, warning := range classifierWarnings(c) {
			sheet.Warnings = append(sheet.Warnings, c.Name+": "+warning)
		}
		for _, convention := range classifierConventions(c) {
			if !slices.Contains(sheet.Conventions, convention) {
				sheet.Conventions = append(sheet.Conventions, convention)
			}
		}
	}
	if attempts > len(r.Classifiers) {
		sheet.Warnings = append(sheet.Warnings, attemptsWarning(attempts)...)
	}
	return sheet
}

func standingsTable(r study.Rivalry) Table {
	table := Table{
		Title: "Results", Note: "Choose among models by their validation accuracy; a test figure is fair only for a model that was not chosen by it.",
		Columns: ledgerColumns(2, append([]string{"Classifier", "Plugin", "Trained on", "Validation"}, metricNames()...)...),
	}
	for i, c := range r.Classifiers {
		trained := Missing
		if c.Fit != "" {
			trained = count(c.Train.Samples)
		}
		table.Rows = append(table.Rows, append([]string{c.Name, c.Plugin, trained, metricCells(c.Validation.ClassMetrics)[0]}, metricCells(r.Shared[i].ClassMetrics)...))
	}
	return table
}

func duelsTable(r study.Rivalry) Table {
	table := Table{
		Title: "Which is more accurate", Note: "p is McNemar's exact test, times the number of pairs. It covers the luck of the test texts, and not that of training.",
		Columns: append(ledgerColumns(2, "First", "Second", "Gap", "95% interval", "Only first right", "Only second right", "p"), Column{Name: "Verdict"}),
	}
	for _, d := range r.Pairs {
		p, verdict := share(d.Adjusted), "too close to tell"
		if d.Adjusted < econ.DefaultLevel {
			verdict = "first is better"
		}
		if p == share(0) {
			p = "<0.001"
		}
		table.Rows = append(table.Rows, []string{d.First, d.Second, share(d.Gap), shareRange(d.Interval), count(d.OnlyFirst), count(d.OnlySecond), p, verdict})
	}
	return table
}

func accuracyChart(r study.Rivalry) Chart {
	chart := Chart{ID: "accuracy", Title: "Test accuracy", Note: "With 95% intervals.", Kind: Bars, Unit: Percent, YLabel: "Accuracy", X: []string{"all classes"}}
	for i, s := range r.Shared {
		chart.Series = append(chart.Series, Series{Name: s.Name, Color: FactorColor(i), Y: []*float64{&s.Accuracy}, Low: []*float64{&s.Interval.Low}, High: []*float64{&s.Interval.High}})
	}
	return chart
}

func f1Chart(r study.Rivalry) Chart {
	chart := Chart{ID: "f1", Title: "F1 by class", Note: "The most negative class is first.", Kind: Bars, Unit: Number, YLabel: "F1", X: r.Classifiers[0].ClassNames()}
	for i, s := range r.Shared {
		series := Series{Name: s.Name, Color: FactorColor(i)}
		for _, one := range s.PerClass {
			series.Y = append(series.Y, one.F1)
		}
		chart.Series = append(chart.Series, series)
	}
	return chart
}
