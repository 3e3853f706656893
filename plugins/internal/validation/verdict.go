package validation

import "tidings/plugins/sdk"

// Judge takes a model's scores of the validation examples that it could read. It returns
// a finding that counts the fit's texts and warns if its evidence is weak.
func Judge(job sdk.FitJob, train, validation []sdk.Example, scores []float64) sdk.Finding {
	t := Evidence(scores, targets(validation), validation)
	return sdk.Finding{
		Title: "Texts and evidence", Note: Doubt(t), Warning: Doubt(t),
		Labels: []string{"training texts used", "training texts with nothing known", "validation texts used", "validation texts with nothing known", "validation t"},
		Columns: []sdk.Column{{Name: "value", Values: []float64{
			float64(len(train)), float64(len(job.Train) - len(train)), float64(len(validation)), float64(len(job.Validation) - len(validation)), t,
		}}},
	}
}

func targets(examples []sdk.Example) []float64 {
	targets := make([]float64, len(examples))
	for i, e := range examples {
		targets[i] = e.Target
	}
	return targets
}
