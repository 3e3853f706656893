package figure

import (
	"fmt"

	"tidings/core/evaluate"
	"tidings/core/study"
)

func rocChart(c study.Classification) Chart {
	chart := Chart{
		ID: "roc", Title: "ROC curves", Kind: Curve, Unit: Percent, YLabel: "True positive rate",
		Note: "Each class against the rest, by the false positive rate.",
	}
	chance := Series{Name: "chance", Color: benchmarkColor, Dashed: true}
	for step := range evaluate.ROCSteps + 1 {
		chart.X, chance.Y = append(chart.X, fmt.Sprintf("%d%%", 100*step/evaluate.ROCSteps)), append(chance.Y, new(float64(step)/evaluate.ROCSteps))
	}
	for k, curve := range c.Test.ROC {
		if len(curve) > 0 {
			name := fmt.Sprintf("%s (AUC %s)", c.Classes[k].Name, Decimal(c.Test.PerClass[k].AUC, 3))
			chart.Series = append(chart.Series, Series{Name: name, Color: FactorColor(k), Y: points(curve)})
		}
	}
	if len(chart.Series) == 0 {
		chart.Empty = "The test texts are all of one class."
	}
	chart.Series = append(chart.Series, chance)
	return chart
}

func calibrationChart(c study.Classification) Chart {
	chart := Chart{ID: "calibration", Title: "Calibration", Kind: Curve, Unit: Percent, YLabel: "Share right"}
	calibration := c.Test.Calibration
	if calibration == nil {
		chart.Empty = c.Plugin + " gives no probabilities."
		return chart
	}
	chart.Note = fmt.Sprintf("Test texts by the probability of their predicted class, with 95%% intervals. Expected calibration error %s; Brier score %s.",
		share(calibration.Error), share(calibration.Brier))
	right, expected := Series{Name: "observed", Color: FactorColor(0)}, Series{Name: "expected by the model", Color: benchmarkColor, Dashed: true}
	for _, bin := range calibration.Bins {
		chart.X = append(chart.X, fmt.Sprintf("%.0f-%.0f%%", 100*bin.From, 100*bin.To))
		right.Y, right.Low, right.High = append(right.Y, &bin.Accuracy), append(right.Low, &bin.Interval.Low), append(right.High, &bin.Interval.High)
		expected.Y = append(expected.Y, &bin.Confidence)
	}
	chart.Series = []Series{right, expected}
	return chart
}

func classClouds(c study.Classification) (clouds []Chart) {
	for k, words := range c.Words {
		cloud := WordCloud(words.Words, words.Z)
		cloud.ID, cloud.Title = fmt.Sprint("words-", k+1), "Words of class "+c.Classes[k].Name
		cloud.Note = "From the training texts, without a model. Size shows the z of a word's share of this class's texts against its share of the others."
		cloud.Series = []Series{{Name: "z", Color: polarityColor(c.Classes[k].Value), Y: cloud.Series[0].Y}}
		if len(cloud.X) == 0 {
			cloud.Empty = "No word sets this class apart."
		}
		clouds = append(clouds, cloud)
	}
	return clouds
}
