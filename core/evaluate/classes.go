package evaluate

import (
	"math"

	"tidings/core/econ"
	"tidings/core/factor"
)

// ClassMetrics say how well predictions match labels.
type ClassMetrics struct {
	Accuracy float64 `json:"accuracy"`
	Interval Range   `json:"interval" doc:"Wilson's 95% interval of the accuracy"`
	// AUC is the mean over the classes present of each one against the rest; nil if only one is.
	AUC *float64 `json:"auc"`
	// MacroF1 is the mean F1 of the classes that are present or predicted.
	MacroF1 float64 `json:"macro_f1"`
	// MCC is the Matthews correlation; 0 where either side is constant.
	MCC float64 `json:"mcc"`
	// Confusion counts by true class, then predicted class.
	Confusion [][]int    `json:"confusion"`
	PerClass  []OneClass `json:"per_class"`
}

// OneClass says how well one class is told from the rest. A figure that would divide by zero is nil.
type OneClass struct {
	Support   int      `json:"support" doc:"The samples truly of this class"`
	Precision *float64 `json:"precision"`
	Recall    *float64 `json:"recall"`
	F1        *float64 `json:"f1"`
	AUC       *float64 `json:"auc"`
}

// Classes compares at least one prediction with the truth. affinities[i][k]
// rises with the belief that sample i is of class k.
func Classes(truth, predicted []int, affinities [][]float64) ClassMetrics {
	classes, n := len(affinities[0]), float64(len(truth))
	m := ClassMetrics{Confusion: make([][]int, classes)}
	for k := range m.Confusion {
		m.Confusion[k] = make([]int, classes)
	}
	actual, claimed := make([]float64, classes), make([]float64, classes)
	for i, k := range truth {
		m.Confusion[k][predicted[i]]++
		actual[k]++
		claimed[predicted[i]]++
	}
	var correct, f1, f1Classes, auc, aucClasses, chance, actualSquares, claimedSquares float64
	for k := range classes {
		hits := float64(m.Confusion[k][k])
		correct += hits
		chance += actual[k] * claimed[k]
		actualSquares += actual[k] * actual[k]
		claimedSquares += claimed[k] * claimed[k]
		one := OneClass{
			Support: int(actual[k]), Precision: econ.Number(hits / claimed[k]), Recall: econ.Number(hits / actual[k]),
			F1: econ.Number(2 * hits / (actual[k] + claimed[k])), AUC: econ.Number(oneAgainstRest(k, truth, affinities, actual[k])),
		}
		if m.PerClass = append(m.PerClass, one); one.F1 != nil {
			f1, f1Classes = f1+*one.F1, f1Classes+1
		}
		if one.AUC != nil {
			auc, aucClasses = auc+*one.AUC, aucClasses+1
		}
	}
	m.Accuracy, m.MacroF1, m.AUC = correct/n, f1/f1Classes, econ.Number(auc/aucClasses)
	m.Interval = wilson(correct, n)
	if spread := (n*n - actualSquares) * (n*n - claimedSquares); spread > 0 {
		m.MCC = (correct*n - chance) / math.Sqrt(spread)
	}
	return m
}

// oneAgainstRest is the Mann-Whitney form of the area under the ROC curve. It is NaN if the class has all samples or none.
func oneAgainstRest(class int, truth []int, affinities [][]float64, members float64) float64 {
	beliefs := make([]float64, len(truth))
	for i := range beliefs {
		beliefs[i] = affinities[i][class]
	}
	rankSum := 0.0
	for i, rank := range factor.Ranks(beliefs) {
		if truth[i] == class {
			rankSum += rank
		}
	}
	return (rankSum - members*(members+1)/2) / (members * (float64(len(truth)) - members))
}
