package boost

import (
	"strconv"

	"gonum.org/v1/gonum/floats"

	"tidings/plugins/internal/tone"
	"tidings/plugins/internal/xgb"
	"tidings/plugins/sdk"
)

const featuresPerTable = 50

// effects says for each column how many training reports have it, and how far their mean label is from that of all.
type effects struct{ reports, shifts []float64 }

func effectsOf(x xgb.Matrix, labels []float32, mean float64) effects {
	e := effects{make([]float64, x.Width), make([]float64, x.Width)}
	for row, label := range labels {
		for _, column := range x.Columns[x.Starts[row]:x.Starts[row+1]] {
			e.reports[column]++
			e.shifts[column] += float64(label) - mean
		}
	}
	for column, count := range e.reports {
		e.shifts[column] /= max(count, 1)
	}
	return e
}

func importance(kind string, names []string, gains []float64, e effects) []sdk.Finding {
	total := floats.Sum(gains)
	if total == 0 {
		return nil
	}
	signed := make([]float64, len(gains))
	for column := range gains {
		if gains[column] /= total; e.shifts[column] < 0 {
			signed[column] = -gains[column]
		} else {
			signed[column] = gains[column]
		}
	}
	const note = "Importance is the share of the trees' total gain, with the sign of the effect. " +
		"The effect is the mean label of the training reports that hold it, less that of all."
	top := tone.Top(len(names), featuresPerTable, func(column int) float64 { return gains[column] })
	return []sdk.Finding{tone.Table("Important "+kind, sdk.ChartBars, note, names, top,
		sdk.Column{Name: "importance", Values: signed}, sdk.Column{Name: "effect", Values: e.shifts}, sdk.Column{Name: "training reports", Values: e.reports})}
}

// lossCurve has at most about 50 points, among them the last tree that was kept.
func lossCurve(fit xgb.Fit) sdk.Finding {
	f := sdk.Finding{
		Title: "Loss by trees", Chart: sdk.ChartLines, Mark: strconv.Itoa(fit.Trees), Columns: []sdk.Column{{Name: "training"}, {Name: "validation"}},
		Note: "The root mean squared error or, for classification, the log loss.",
	}
	for tree, loss := range fit.Losses {
		if tree%(1+len(fit.Losses)/50) == 0 || tree+1 == fit.Trees {
			f.Labels = append(f.Labels, strconv.Itoa(tree+1))
			f.Columns[0].Values, f.Columns[1].Values = append(f.Columns[0].Values, loss.Training), append(f.Columns[1].Values, loss.Validation)
		}
	}
	return f
}
