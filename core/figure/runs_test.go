package figure_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"

	"tidings/core/figure"
	"tidings/core/locale"
	"tidings/core/study"
)

func TestRunsDifferInTheirBinaryDataAndFirstUnlikeFoldAndAllOfItHasChinese(t *testing.T) {
	a := study.Record{Name: "a", DataHash: "1111", Identity: study.Identity{Binary: "0123456789abcdef", Params: json.RawMessage(`{"C":1,"N":"x"}`)}}
	a.Schedule = []study.Fold{{Number: 1, Fit: "f", Reused: true}, {Number: 2, Fit: "g", Train: 20, TestFrom: "2021-01-01", TestTo: "2021-01-31"}}
	b := a
	b.Name, b.Seconds, b.DataHash, b.Binary, b.Params = "b", 9, "2222", "fedcba9876543210", json.RawMessage(`{"C":1,"N":"y"}`)
	b.Schedule = []study.Fold{a.Schedule[0], {Number: 2, Fit: "h", Train: 21, TestFrom: "2021-01-01", TestTo: "2021-01-31"}, {Number: 3, Skipped: "no text to score"}}
	table := figure.RunDifferences("a", "b", a, b)
	assert.Equal(t, [][]string{
		{"Plugin", "Binary", "0123456789ab", "fedcba987654"},
		{"Parameters", "N", "x", "y"},
		{"Data", "Data hash", "1111", "2222"},
		{"Folds", "Number of folds", "2", "3"},
		{"Folds", "Training / validation / test samples, first apart in fold 2", "20 / 0 / 0", "21 / 0 / 0"},
		{"Folds", "Model, first apart in fold 2", "g", "h"},
	}, table.Rows)
	curve := study.LossCurve{Points: []study.LossPoint{{Step: 1, Training: 1, Validation: 2}}}
	assert.Empty(t, locale.Missing([]any{table, figure.NewFolds(b.Schedule, nil), figure.LossChart(curve)}, "a", "b", "N"))
}
