package tone

import (
	"fmt"
	"os"

	"tidings/plugins/internal/sparse"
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

// Conclude keeps the model if the validation texts bear it out, stores it, and returns the findings
// on its words and its data.
func (*Plugin[M]) Conclude(job sdk.FitJob, d Data, l Learned[M]) ([]sdk.Finding, error) {
	a := artifact[M]{
		Dictionary: d.dictionary, Vocabulary: d.Vocabulary, Weighting: d.weighting,
		Calibration: classShares(len(job.Classes), d.Train.examples),
	}
	var evidence float64
	verdict := "No model did better on the validation texts than none, so every score is 0."
	var words []sdk.Finding
	if l.Model != nil {
		vocabulary, x, spread := d.Vocabulary, d.Validation.X, d.Train.X.Holding()
		if l.Columns != nil {
			vocabulary, x, spread = sparse.Pick(vocabulary, l.Columns), x.Select(l.Columns), sparse.Pick(spread, l.Columns)
		}
		scores := Scores(*l.Model, x)
		if evidence = d.Validation.evidence(scores); d.params.Evidence > 0 && evidence < d.params.Evidence {
			verdict = fmt.Sprintf("The best model's t of %.1f on the validation texts is under the %g that evidence asks for, so every score is 0.",
				evidence, d.params.Evidence)
		} else {
			a.Model, a.Vocabulary, verdict = l.Model, vocabulary, ""
			var scored []int
			for i, row := range x.Rows {
				if len(row) > 0 {
					scored = append(scored, i)
				}
			}
			a.Calibration = calibrate(a.Calibration, sparse.Pick(scores, scored), sparse.Pick(d.Validation.examples, scored))
			columns := append([]sdk.Column{{Name: "strength", Values: l.Strengths}}, l.Details...)
			words = wordFindings(vocabulary, append(columns, sdk.Column{Name: "training texts", Values: spread}), l.Note)
		}
	}
	if verdict != "" {
		fmt.Fprintln(os.Stderr, verdict)
	}
	return append(words, d.summary(job, evidence, verdict)), a.save(job.Artifact)
}

func (d Data) summary(job sdk.FitJob, evidence float64, verdict string) sdk.Finding {
	f := sdk.Finding{Title: "Texts and evidence", Columns: []sdk.Column{{Name: "value"}}, Note: verdict}
	add := func(label string, value float64) {
		f.Labels, f.Columns[0].Values = append(f.Labels, label), append(f.Columns[0].Values, value)
	}
	add("training texts used", float64(len(d.Train.Y)))
	add("training texts over the daily cap", float64(d.overCap))
	add("training texts without a known word", float64(len(job.Train)-d.overCap-len(d.Train.Y)))
	add("validation texts used", float64(len(d.Validation.Y)))
	add("validation texts without a known word", float64(len(job.Validation)-len(d.Validation.Y)))
	add("words in the vocabulary", float64(len(d.Vocabulary)))
	add("validation t", evidence)
	return f
}
