package tone

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"tidings/plugins/internal/sparse"
	"tidings/plugins/internal/validation"
	"tidings/plugins/sdk"
)

// Learned is the outcome of a plugin's own part of a fit.
type Learned[M Model] struct {
	// Model is nil if no model did better on the validation texts than none.
	Model *M
	// Columns are the words of the Data's vocabulary that the model reads, in its order; nil means all.
	Columns []int
	// Strengths say how much each of those words matters, and in which direction.
	Strengths []float64
	// Details are more columns for the tables of words, with a value for each of those words.
	Details []sdk.Column
	// Note explains Strengths.
	Note string
}

// Conclude weighs the model's evidence on the validation texts, stores it, and returns the findings
// on its words and its data.
func (*Plugin[M]) Conclude(job sdk.FitJob, d Data, l Learned[M]) ([]sdk.Finding, error) {
	a := artifact[M]{
		Dictionary: d.dictionary, Vocabulary: d.Vocabulary, Weighting: d.weighting,
		Calibration: validation.ClassShares(len(job.Classes), d.Train.examples),
	}
	if l.Model == nil {
		return d.conclusion(job, 0, "No model did better on the validation texts than none, so every score is 0."), a.save(job.Artifact)
	}
	vocabulary, x, spread := d.Vocabulary, d.Validation.X, d.Train.X.Holding()
	if l.Columns != nil {
		vocabulary, x, spread = sparse.Pick(vocabulary, l.Columns), x.Select(l.Columns), sparse.Pick(spread, l.Columns)
	}
	scores := Scores(*l.Model, x)
	t, warning := validation.Evidence(scores, d.Validation.Y, d.Validation.examples), ""
	if asked := d.params.Evidence; asked > 0 && t < asked {
		warning = fmt.Sprintf("The validation t is %.1f and evidence asks for %g, so every score is 0.", t, asked)
		return d.conclusion(job, t, warning), a.save(job.Artifact)
	}
	warning = validation.Doubt(t)

	var scored []int
	for i, row := range x.Rows {
		if len(row) > 0 {
			scored = append(scored, i)
		}
	}
	a.Model, a.Vocabulary = l.Model, vocabulary
	a.Calibration = validation.Calibrate(a.Calibration, sparse.Pick(scores, scored), sparse.Pick(d.Validation.examples, scored))
	columns := slices.Concat([]sdk.Column{{Name: "strength", Values: l.Strengths}}, l.Details, []sdk.Column{{Name: "training texts", Values: spread}})
	words := wordFindings(vocabulary, columns, strings.TrimSpace(warning+" "+l.Note))
	return append(words, d.conclusion(job, t, warning)...), a.save(job.Artifact)
}

// conclusion accounts for the fit's texts, and logs its warning if it has one.
func (d Data) conclusion(job sdk.FitJob, t float64, warning string) []sdk.Finding {
	if warning != "" {
		fmt.Fprintln(os.Stderr, warning)
	}
	f := sdk.Finding{Title: "Texts and evidence", Columns: []sdk.Column{{Name: "value"}}, Note: warning, Warning: warning}
	add := func(label string, value float64) {
		f.Labels, f.Columns[0].Values = append(f.Labels, label), append(f.Columns[0].Values, value)
	}
	add("training texts used", float64(len(d.Train.Y)))
	add("training texts over the daily cap", float64(d.overCap))
	add("training texts without a known word", float64(len(job.Train)-d.overCap-len(d.Train.Y)))
	add("validation texts used", float64(len(d.Validation.Y)))
	add("validation texts without a known word", float64(len(job.Validation)-len(d.Validation.Y)))
	add("words in the vocabulary", float64(len(d.Vocabulary)))
	add("validation t", t)
	return []sdk.Finding{f}
}
