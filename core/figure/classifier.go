package figure

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"tidings/core/evaluate"
	"tidings/core/study"
	"tidings/core/tally"
)

// ClassifierSheet shows how one classifier did on its test texts.
func ClassifierSheet(c study.Classification) Sheet {
	sheet := Sheet{
		Title: "Classifier " + c.Name, Synthetic: c.Synthetic, Warnings: append(classifierWarnings(c), attemptsWarning(c.Attempts)...),
		Subtitle:    fmt.Sprintf("%s · %s test texts of %s", c.Plugin, count(c.Test.Samples), c.Spec.TestCorpus()),
		Abstract:    classifierAbstract(c),
		Summary:     []Table{partsTable(c), confusionTable(c), perClassTable(c), groupTable("By length in characters", "Length", c.Test.ByLength)},
		Charts:      append([]Chart{rocChart(c), calibrationChart(c)}, classClouds(c)...),
		Conventions: classifierConventions(c),
		Appendix:    append([]Table{mistakesTable(c), classWordsTable(c)}, classifierAccounts([]study.Classification{c})...),
	}
	if sheet.Names = classifierNames(c); len(c.Test.BySource) > 0 {
		sheet.Summary = append(sheet.Summary, groupTable("By source", "Source", c.Test.BySource))
	}
	return sheet
}

// WithFindings adds what a classifier's model learned to its sheet.
func WithFindings(sheet Sheet, c study.Classification) Sheet {
	found := FindingsSheet("", "", c.Findings, c.Synthetic)
	sheet.Charts, sheet.Appendix = slices.Concat(sheet.Charts, found.Charts), slices.Concat(sheet.Appendix, found.Summary, found.Appendix)
	return sheet
}

func count(n int) string { return thousands(float64(n)) }

func share(v float64) string { return Decimal(&v, 3) }

func shareRange(r evaluate.Range) string { return share(r.Low) + " to " + share(r.High) }

func classifierWarnings(c study.Classification) []string {
	warnings := []string{}
	if corrected := c.Test.Corrected; corrected != nil {
		warnings = append(warnings, fmt.Sprintf("Test labels were corrected after a model's predictions were seen: %d of %s. The figures here keep to the imported labels. "+
			"With the corrections the accuracy would be %s, which is no fair test.", corrected.Labels, count(c.Test.Samples), share(corrected.Accuracy)))
	}
	if c.Pending > 0 && c.Fit != "" {
		warnings = append(warnings, fmt.Sprintf("Labels corrected since it trained: %d. Retrain to use them.", c.Pending))
	}
	return append(warnings, c.Warnings...)
}

// attemptsWarning speaks once more models have met a test than a planned comparison would explain.
func attemptsWarning(attempts int) []string {
	const few = 5
	if attempts <= few {
		return nil
	}
	return []string{fmt.Sprintf("%d models have been tested on these texts, so the best test figure flatters. Choose by the validation figures.", attempts)}
}

func classifierConventions(c study.Classification) []string {
	conventions := []string{
		"Every figure uses the imported labels. Corrections change only what a model trains and validates on, and never reach a run.",
		"A text counts once, whatever its case, spacing or character width, and so is on one side of the split only.",
		"AUC is the mean over the classes of each against the rest; MCC is the Matthews correlation; intervals of accuracy are Wilson's, at 95%.",
	}
	if !c.Probabilistic {
		conventions = append(conventions, c.Plugin+" gives no probabilities, so a text gets the class nearest its score, and the confidence is that class's lead over the next.")
	}
	if c.Test.Abstained > 0 {
		conventions = append(conventions, fmt.Sprintf("%s had no opinion on %s test texts, which were given the commonest training class.", c.Name, count(c.Test.Abstained)))
	}
	return conventions
}

func metricNames() []string { return []string{"Accuracy", "95% interval", "Macro F1", "AUC", "MCC"} }

func metricCells(m evaluate.ClassMetrics) []string {
	if m.Confusion == nil {
		return slices.Repeat([]string{Missing}, len(metricNames()))
	}
	return []string{share(m.Accuracy), shareRange(m.Interval), share(m.MacroF1), Decimal(m.AUC, 3), share(m.MCC)}
}

func partsTable(c study.Classification) Table {
	table := Table{
		Title: "Results", Columns: ledgerColumns(2, append([]string{"Part", "Period", "Texts"}, metricNames()...)...),
		Note: fmt.Sprintf("Always answering the commonest training class would score %s on the test.", share(c.Test.Majority)),
	}
	add := func(name string, part study.Part, m evaluate.ClassMetrics) {
		dates := Missing
		if part.From != "" {
			dates = part.From + " to " + part.To
		}
		table.Rows = append(table.Rows, append([]string{name, dates, count(part.Samples)}, metricCells(m)...))
	}
	add("train", c.Train, evaluate.ClassMetrics{})
	add("validation", c.Validation.Part, c.Validation.ClassMetrics)
	add("test", c.Test.Part, c.Test.ClassMetrics)
	return table
}

func confusionTable(c study.Classification) Table {
	table := Table{
		Title: "Confusion matrix", Note: "A row holds the test texts of one label, by the class that they were given.",
		Columns: ledgerColumns(1, append([]string{`Label \ predicted`}, c.ClassNames()...)...),
	}
	for k, class := range c.Classes {
		row := []string{class.Name}
		for _, n := range c.Test.Confusion[k] {
			row = append(row, count(n))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func perClassTable(c study.Classification) Table {
	table := Table{Title: "By class", Note: "The most negative class is first.", Columns: ledgerColumns(1, "Class", "Texts", "Precision", "Recall", "F1")}
	for k, one := range c.Test.PerClass {
		table.Rows = append(table.Rows, []string{c.Classes[k].Name, count(one.Support), Decimal(one.Precision, 3), Decimal(one.Recall, 3), Decimal(one.F1, 3)})
	}
	return table
}

func groupTable(title, by string, groups []study.TextGroup) Table {
	table := Table{Title: title, Columns: ledgerColumns(1, by, "Texts", "Accuracy", "95% interval", "Macro F1")}
	for _, g := range groups {
		table.Rows = append(table.Rows, []string{oneLine(g.Name), count(g.Samples), share(g.Accuracy), shareRange(g.Interval), share(g.MacroF1)})
	}
	return table
}

// oneLine makes a user's text fit for a cell, in a terminal too.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

func mistakesTable(c study.Classification) Table {
	table := Table{
		Title: "Most confident mistakes", Note: "Of the test texts. Either the model or the label is wrong.",
		Columns: []Column{{"Confidence", true}, {Name: "Label"}, {Name: "Predicted"}, {Name: "Text"}}, Rows: [][]string{}, Verbatim: []int{1, 2, 3},
	}
	for _, v := range c.Test.Mistakes {
		table.Rows = append(table.Rows, []string{Decimal(v.Confidence, 3), v.Label, v.Predicted, oneLine(v.Text)})
	}
	return table
}

// ReviewTable lists a page of texts to review.
func ReviewTable(r study.Review) Table {
	table := Table{Note: r.Note, Columns: []Column{{"Document", true}, {Name: "Part"}, {"Confidence", true}, {Name: "Predicted"}, {Name: "Imported"}, {Name: "Yours"}, {Name: "Text"}}}
	table.Verbatim = []int{3, 4, 5, 6}
	for _, v := range r.Texts {
		table.Rows = append(table.Rows, []string{fmt.Sprint(v.Document), v.Part, Decimal(v.Confidence, 3), v.Predicted, v.Label, v.Corrected, oneLine(v.Text)})
	}
	return table
}

func classWordsTable(c study.Classification) Table {
	const listed = 12
	table := Table{Title: "Words that set each class apart", Columns: ledgerColumns(2, "Class", "Words"), Verbatim: []int{0, 1}}
	for k, words := range c.Words {
		table.Rows = append(table.Rows, []string{c.Classes[k].Name, strings.Join(words.Words[:min(listed, len(words.Words))], ", ")})
	}
	return table
}

// classifierAccounts closes a sheet with what was left out of each classifier, and how it was made.
func classifierAccounts(classifiers []study.Classification) []Table {
	origins := make([]Origin, len(classifiers))
	leftOut := make([]tally.Counts, len(classifiers))
	made := Table{Title: ProvenanceTitle, Columns: ledgerColumns(3, "Classifier", "Item", "Value")}
	for i, c := range classifiers {
		origins[i], leftOut[i] = Origin{Name: c.Name}, c.LeftOut
		name := c.Name
		add := func(item, format string, args ...any) {
			made.Rows, name = append(made.Rows, []string{name, item, fmt.Sprintf(format, args...)}), ""
		}
		add("Plugin", "%s %s (binary %.12s), on %s in %s, seed %d", c.Plugin, c.Version, c.Binary, c.Device, c.Precision, c.Spec.Seed)
		add("Parameters", "%s", c.Params)
		add("Data", "%s, split %s, order: %s; %d corrected labels; tested on %s (digest %.12s)", c.Spec.Texts, c.Spec.Split, c.Spec.Order, c.Corrections, c.Spec.TestCorpus(), c.Test.Digest)
		for _, outside := range c.Outside {
			add("Outside knowledge", "%s", outside)
		}
		add("Made", "%s in %.1f s", c.Started.Format(time.DateTime+" UTC"), c.Seconds)
	}
	dropped := leftOutTable(origins, leftOut)
	dropped.Note = ""
	return []Table{dropped, made}
}
