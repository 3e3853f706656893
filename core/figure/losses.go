package figure

import (
	"slices"
	"strconv"

	"tidings/core/econ"
	"tidings/core/study"
)

// LossChart draws the losses of one fit by step. It leaves out a loss that the plugin does not report.
func LossChart(curve study.LossCurve) Chart {
	chart := Chart{
		ID: "losses", Title: "Loss during the fit", Kind: Curve, Unit: Number, YLabel: "Loss",
		Note: "By the plugin's own steps: batches, trees or penalties tried. A point of the training loss may be the mean of several steps, and the validation loss is that of the latest check.",
	}
	training, validation := Series{Name: "training", Color: FactorColor(0)}, Series{Name: "validation", Color: FactorColor(1), Dashed: true}
	for _, point := range curve.Points {
		chart.X = append(chart.X, strconv.Itoa(point.Step))
		training.Y, validation.Y = append(training.Y, econ.Number(point.Training)), append(validation.Y, econ.Number(point.Validation))
	}
	for _, series := range []Series{training, validation} {
		if slices.ContainsFunc(series.Y, func(y *float64) bool { return y != nil }) {
			chart.Series = append(chart.Series, series)
		}
	}
	return chart
}
