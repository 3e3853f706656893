package evaluate_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/evaluate"
)

// classCase is what scikit-learn and statsmodels make of one set of predictions.
type classCase struct {
	Truth, Predicted, Rival     []int
	Beliefs, ROC                [][]float64
	PerClass                    [][]float64 `json:"per_class"`
	MacroF1                     float64     `json:"macro_f1"`
	Interval, Bins, Confidences []float64
	Accuracy, AUC, MCC          float64
	Brier, McNemar              float64
	Confusion                   [][]int
}

func classCases(t *testing.T) []classCase {
	t.Helper()
	data, err := os.ReadFile("testdata/reference.json")
	require.NoError(t, err)
	var reference struct{ Classes []classCase }
	require.NoError(t, json.Unmarshal(data, &reference))
	require.Len(t, reference.Classes, 3)
	return reference.Classes
}

func TestClassMetricsMatchScikitLearn(t *testing.T) {
	for _, want := range classCases(t) {
		got := evaluate.Classes(want.Truth, want.Predicted, want.Beliefs)
		assert.InDeltaSlice(t, []float64{want.Accuracy, want.AUC, want.MacroF1, want.MCC}, []float64{got.Accuracy, *got.AUC, got.MacroF1, got.MCC}, 1e-12)
		assert.Equal(t, want.Confusion, got.Confusion)
		assert.InDeltaSlice(t, want.Interval, []float64{got.Interval.Low, got.Interval.High}, 1e-12)
		for k, one := range got.PerClass {
			assert.InDeltaSlice(t, want.PerClass[k], []float64{*one.Precision, *one.Recall, *one.F1, float64(one.Support)}, 1e-12)
			assert.InDeltaSlice(t, want.ROC[k], evaluate.ROC(k, want.Truth, want.Beliefs), 1e-7)
		}
	}
}

func TestCalibrationMatchesScikitLearn(t *testing.T) {
	for _, want := range classCases(t) {
		got := evaluate.Calibrate(want.Truth, want.Predicted, want.Beliefs)
		require.Len(t, got.Bins, len(want.Bins))
		var gap float64
		for i, bin := range got.Bins {
			assert.InDeltaSlice(t, []float64{want.Bins[i], want.Confidences[i]}, []float64{bin.Accuracy, bin.Confidence}, 1e-12)
			gap += math.Abs(want.Bins[i]-want.Confidences[i]) * float64(bin.Samples) / float64(len(want.Truth))
		}
		assert.InDeltaSlice(t, []float64{want.Brier, gap}, []float64{got.Brier, got.Error}, 1e-12)
	}
}

func TestMcNemarMatchesStatsmodels(t *testing.T) {
	for _, want := range classCases(t) {
		assert.InDelta(t, want.McNemar, evaluate.CompareAccuracy(want.Truth, want.Predicted, want.Rival).P, 1e-12)
		assert.Equal(t, 1.0, evaluate.CompareAccuracy(want.Truth, want.Rival, want.Rival).P)
	}
}

func TestTheIntervalOfAGapCoversAPlantedOne(t *testing.T) {
	const trials, samples, onlyFirst, onlySecond = 2000, 200, 0.12, 0.07
	random, covered := rand.New(rand.NewPCG(1, 0)), 0.0
	for range trials {
		truth, first, second := make([]int, samples), make([]int, samples), make([]int, samples)
		for i := range truth {
			if lot := random.Float64(); lot < onlyFirst {
				second[i] = 1
			} else if lot < onlyFirst+onlySecond {
				first[i] = 1
			}
		}
		if r := evaluate.CompareAccuracy(truth, first, second).Interval; r.Low <= onlyFirst-onlySecond && onlyFirst-onlySecond <= r.High {
			covered++
		}
	}
	assert.InDelta(t, 0.95, covered/trials, 0.015)
}

func TestAnyROCCurveRisesAndEnclosesItsAUC(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	for range 200 {
		truth, beliefs := []int{0, 1}, [][]float64{{0, 0}, {0, 1}}
		for range random.IntN(80) {
			truth, beliefs = append(truth, random.IntN(2)), append(beliefs, []float64{0, float64(random.IntN(6))})
		}
		curve, area := evaluate.ROC(1, truth, beliefs), 0.0
		require.Len(t, curve, evaluate.ROCSteps+1)
		assert.True(t, slices.IsSorted(curve))
		for i, rate := range curve[1:] {
			area += (curve[i] + rate) / 2 / evaluate.ROCSteps
		}
		assert.InDelta(t, *evaluate.Classes(truth, truth, beliefs).PerClass[1].AUC, area, 0.5/evaluate.ROCSteps+1e-12)
	}
}

func TestAClassThatIsAbsentHasNoFigures(t *testing.T) {
	truth, beliefs := []int{0, 0}, [][]float64{{1, 0}, {1, 0}}
	m := evaluate.Classes(truth, truth, beliefs)
	assert.Equal(t, evaluate.OneClass{}, m.PerClass[1])
	assert.Nil(t, m.AUC)
	assert.Empty(t, evaluate.ROC(0, truth, beliefs))
}
